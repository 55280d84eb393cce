#include "game/view/far_view.hpp"

#include <functional>
#include <numeric>

namespace scree {
namespace {

bool isClear(const std::vector<Colour>& texels) {
  return std::accumulate(texels.begin(), texels.end(), Colour{}, std::bit_or()) == 0;
}

}  // namespace

FarView::Sample FarView::sampleAt(int pixel, double texelsInAPixel) {
  const double start = pixel * texelsInAPixel;
  const double texel = std::floor(start);
  return {static_cast<int>(texel), weightOf(1 - (texel + 1 - start) / texelsInAPixel)};
}

void FarView::invalidate(std::size_t tile) {
  if (tile < fresh_.size()) fresh_[tile] = false;
}

int FarView::levelFor(const Camera& camera) {
  int level = 0;
  while (level < levelCount && camera.zoom() * (1 << level) < 0.75) ++level;
  return level;
}

bool FarView::refresh(const Camera& camera, const Grid& grid, const CellPainter& painter,
                      const std::function<void(const Rect&)>& refreshed) {
  if (levelFor(camera) == 0) return true;
  const glm::ivec2 tiles =
      (glm::ivec2(grid.width(), grid.height()) + (Grid::tileSide - 1)) / Grid::tileSide;
  if (fresh_.empty()) {
    fresh_.resize(grid.tileCount());
    glm::ivec2 size = tiles * Grid::tileSide;
    for (Reduction& level : levels_) {
      size /= 2;
      level = {size,
               {static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), Use::Sparse}};
    }
  }
  const Rect seen = camera.cellsIn(Box{{}, camera.canvas()}.grown(3));
  int tilesLeft = 768;
  for (std::size_t looked = 0; looked < fresh_.size(); ++looked) {
    const std::size_t tile = nextTile_;
    if (!fresh_[tile] && !grid.tileRect(tile).clipped(seen).empty()) {
      if (tilesLeft-- == 0) return false;
      reduceTile(grid.tileRect(tile), painter);
      fresh_[tile] = true;
      refreshed(grid.tileRect(tile));
    }
    nextTile_ = (tile + 1) % fresh_.size();
  }
  return true;
}

void FarView::reduceTile(const Rect& tile, const CellPainter& painter) {
  std::array<Colour, std::size_t{Grid::tileSide} * Grid::tileSide> cells{};
  for (int y = 0; y < tile.height(); ++y)
    painter.shadeRow(tile.low.moved(0, y), tile.width(), 1, cells.data() + y * Grid::tileSide);
  const Colour* source = cells.data();
  int pitch = Grid::tileSide;
  int side = Grid::tileSide;
  glm::ivec2 corner(tile.low.column.value - 1, tile.low.height.value - 1);
  for (Reduction& level : levels_) {
    side /= 2;
    corner /= 2;
    for (int y = 0; y < side; ++y) {
      const Colour* const lower = source + 2 * y * pitch;
      Colour* const out = level.row(corner.y + y) + corner.x;
      for (int x = 0; x < side; ++x) {
        out[x] = average(average(lower[2 * x], lower[2 * x + 1]),
                         average(lower[pitch + 2 * x], lower[pitch + 2 * x + 1]));
      }
    }
    source = level.row(corner.y) + corner.x;
    pitch = level.size.x;
  }
}

/// Texels are counted from 0 at the bottom left; those beyond the world are transparent. Returns
/// whether any is not.
bool FarView::fetchRow(const Grid& grid, const CellPainter& painter, int level, glm::ivec2 first,
                       std::vector<Colour>& texels) {
  Reduction* const reduction = level == 0 ? nullptr : &levels_[static_cast<std::size_t>(level - 1)];
  const glm::ivec2 size =
      reduction == nullptr ? glm::ivec2(grid.width(), grid.height()) : reduction->size;
  const int count = std::min(static_cast<int>(texels.size()), size.x - first.x);
  const bool inside = first.y < size.y && count > 0;
  std::fill(texels.begin() + (inside ? count : 0), texels.end(), 0);
  if (!inside) return false;
  if (reduction == nullptr)
    return painter.shadeRow(pointAt(first.x + 1, first.y + 1), count, 1, texels.data());
  std::copy_n(reduction->row(first.y) + first.x, count, texels.data());
  return !isClear(texels);
}

void FarView::paint(Canvas& canvas, const Camera& camera, const Grid& grid,
                    const CellPainter& painter, const Box& box) {
  const Box inside = box.clipped(camera.boxOf(grid.bounds()));
  if (inside.empty()) return;
  const int level = levelFor(camera);
  const double texelsInAPixel = 1 / (camera.zoom() * (1 << level));

  const glm::ivec2 origin = camera.origin();
  std::vector<Sample> samples;
  for (int x = inside.low.x; x < inside.high.x; ++x)
    samples.push_back(sampleAt(x - origin.x, texelsInAPixel));
  const int left = samples.front().texel;
  std::vector<Colour> lower(static_cast<std::size_t>(samples.back().texel - left) + 2);
  std::vector<Colour> upper = lower;
  std::vector<Colour> blend = lower;
  int fetched = -2;
  std::array<bool, 2> clear{};
  for (int y = inside.high.y - 1; y >= inside.low.y; --y) {
    const Sample up = sampleAt(origin.y - 1 - y, texelsInAPixel);
    if (up.texel == fetched + 1) {
      lower.swap(upper);
      clear[0] = clear[1];
    }
    if (up.texel > fetched + 1) clear[0] = !fetchRow(grid, painter, level, {left, up.texel}, lower);
    if (up.texel > fetched) clear[1] = !fetchRow(grid, painter, level, {left, up.texel + 1}, upper);
    fetched = up.texel;
    if (clear[0] && clear[1]) continue;
    for (std::size_t texel = 0; texel < blend.size(); ++texel)
      blend[texel] = mixed(lower[texel], upper[texel], up.next);
    Colour* pixel = canvas.row(y) + inside.low.x;
    for (const Sample sample : samples) {
      const Colour* const pair = blend.data() + (sample.texel - left);
      if ((pair[0] | pair[1]) != 0) *pixel = over(mixed(pair[0], pair[1], sample.next), *pixel);
      ++pixel;
    }
  }
}

}  // namespace scree

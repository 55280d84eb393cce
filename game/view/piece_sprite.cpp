#include "game/view/piece_sprite.hpp"

#include <glm/vec4.hpp>

#include "game/view/far_view.hpp"

namespace scree {
namespace {

/// Some of a piece's cells, which it takes and gives by their places in the pattern.
class Excerpt {
 public:
  Excerpt(const TurningPiece& piece, const Rect& cells)
      : offset_(glm::ivec2(cells.low.column.value, cells.low.height.value) - (margin + 1)),
        grid_(Grid::withTracking(Grid({cells.width() + 2 * margin, cells.height() + 2 * margin},
                                      piece.cells->materials()))),
        looks_(looksOf(grid_.materials())),
        painter_(grid_, offset_) {
    const Grid& own = *piece.cells;
    const Rect from =
        cells.moved(-piece.pattern.x, -piece.pattern.y).grown(margin).clipped(own.bounds());
    for (Point first = from.low; first.height <= from.high.height; ++first.height) {
      grid_.copy(own, own.rowOf(from, first.height),
                 grid_.indexOf(inGrid(first.moved(piece.pattern.x, piece.pattern.y))));
    }
  }
  Excerpt(const Excerpt&) = delete;
  Excerpt& operator=(const Excerpt&) = delete;

  void paintRow(Canvas& canvas, const Camera& camera, const Rect& row) const {
    painter_.paintRow(canvas, camera, {inGrid(row.low), inGrid(row.high)}, 0, canvas.bounds());
    for (Point cell = row.low; cell.column <= row.high.column; ++cell.column) {
      if (const Cell liquid = grid_[inGrid(cell)]; isLiquid(liquid))
        canvas.fill(camera.boxOf({cell, cell}), looks_.toneOf(liquid)[0], looks_[liquid].opacity);
    }
  }
  /// As CellPainter::shadeRow(), with the liquids.
  bool shadeRow(Point first, int step, std::span<Colour> colours) const {
    if (!painter_.shadeRow(inGrid(first), static_cast<int>(colours.size()), step, colours.data()))
      return false;
    for (Index at = grid_.indexOf(inGrid(first)); Colour & colour : colours) {
      if (isLiquid(grid_[at]))
        colour = scaled(looks_.toneOf(grid_[at])[0], looks_[grid_[at]].opacity);
      at += step;
    }
    return true;
  }

 private:
  /// A cell's look depends on the cells this far away, which past the piece's grid must be empty.
  static constexpr int margin = 2;

  Point inGrid(Point cell) const { return cell.moved(-offset_.x, -offset_.y); }

  glm::ivec2 offset_;
  Grid grid_;
  const Looks& looks_;
  CellPainter painter_;
};

/// The mean colour of each square of 2^`level` cells in `texels`, lowest row first, from every
/// `step`th of the `cells` each way.
Canvas meansOf(const Excerpt& excerpt, const Rect& cells, const Box& texels, int level, int step) {
  const glm::ivec2 size = texels.size();
  std::vector<glm::uvec4> sums(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
  // Neighbouring parts of a sprite must pick the same cells.
  const auto toAStep = [&](int place) { return (1 - place) & (step - 1); };
  Point first = cells.low.moved(toAStep(cells.low.column.value), toAStep(cells.low.height.value));
  std::vector<Colour> row(
      static_cast<std::size_t>((cells.high.column - first.column + step) / step));
  for (; !row.empty() && first.height <= cells.high.height; first = first.moved(0, step)) {
    if (!excerpt.shadeRow(first, step, row)) continue;
    const int y = ((first.height.value - 1) >> level) - texels.low.y;
    for (int column = first.column.value - 1; const Colour colour : row) {
      const int texel = y * size.x + (column >> level) - texels.low.x;
      sums[static_cast<std::size_t>(texel)] += glm::uvec4(channelsOf(colour), colour >> 24);
      column += step;
    }
  }
  Canvas means(size);
  std::ranges::transform(sums, means.row(0), [&](glm::uvec4 sum) {
    sum = sum * static_cast<unsigned>(step * step) >> static_cast<unsigned>(2 * level);
    return sum.w << 24 | sum.x << 16 | sum.y << 8 | sum.z;
  });
  return means;
}

Rect cellsInThePattern(const TurningPiece& piece) {
  return piece.cells->bounds().moved(piece.pattern.x, piece.pattern.y);
}

void paintFromAfar(Canvas& sprite, const TurningPiece& piece, const Camera& camera) {
  const int level = FarView::levelFor(camera);
  const int side = 1 << level;
  const double texelsInAPixel = 1 / (camera.zoom() * side);
  const glm::ivec2 origin = camera.origin();
  const auto across = [&](int x) { return FarView::sampleAt(x - origin.x, texelsInAPixel); };
  const auto up = [&](int y) { return FarView::sampleAt(origin.y - 1 - y, texelsInAPixel); };
  const Box texels{{across(0).texel, up(sprite.size().y - 1).texel},
                   {across(sprite.size().x - 1).texel + 2, up(0).texel + 2}};
  const Rect cells = rectAt(texels.low.x * side + 1, texels.low.y * side + 1, texels.high.x * side,
                            texels.high.y * side)
                         .clipped(cellsInThePattern(piece));
  if (cells.empty()) return;
  // A frame has no time for each cell of a vast piece.
  constexpr Count mostShaded = 1 << 20;
  int step = 1;
  while (step < side && piece.cells->size().cells() > mostShaded * step * step) step *= 2;

  const Canvas means = meansOf(Excerpt(piece, cells), cells, texels, level, step);
  std::vector<FarView::Sample> columns(static_cast<std::size_t>(sprite.size().x));
  std::ranges::generate(columns, [&, x = 0]() mutable { return across(x++); });
  for (int y = 0; y < sprite.size().y; ++y) {
    const FarView::Sample row = up(y);
    const Colour* const lower = means.row(row.texel - texels.low.y);
    const Colour* const upper = lower + means.size().x;
    std::ranges::transform(columns, sprite.row(y), [&](FarView::Sample column) {
      const int x = column.texel - texels.low.x;
      return mixed(mixed(lower[x], upper[x], row.next), mixed(lower[x + 1], upper[x + 1], row.next),
                   column.next);
    });
  }
}

void paintFromNear(Canvas& sprite, const TurningPiece& piece, const Camera& camera) {
  const Rect cells = Rect::between(camera.cellAt({0, 0}), camera.cellAt(sprite.size()))
                         .grown(1)
                         .clipped(cellsInThePattern(piece));
  if (cells.empty()) return;
  const Excerpt excerpt(piece, cells);
  for (Height height = cells.low.height; height <= cells.high.height; ++height)
    excerpt.paintRow(sprite, camera, {{cells.low.column, height}, {cells.high.column, height}});
}

}  // namespace

Canvas paintSprite(const TurningPiece& piece, const Camera& view, const Box& box) {
  Canvas sprite(box.size());
  (view.zoom() < detailZoom ? paintFromAfar : paintFromNear)(sprite, piece,
                                                             view.withOrigin(-box.low));
  if (std::ranges::all_of(sprite.pixels(), [](Colour pixel) { return pixel == 0; })) return {};
  return sprite;
}

}  // namespace scree

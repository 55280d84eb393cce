#include "engine/world/grid.hpp"

#include <cstring>

#include "engine/world/random.hpp"
#include "engine/world/scan.hpp"

namespace scree {
namespace {

/// Wide rows take an odd number of cache lines, or a column would crowd into a few cache sets.
Index pitchFor(int width) {
  constexpr Index cacheLine = 64;
  return width < 4 * cacheLine - 8 ? width + 1 : ((width + cacheLine) & -cacheLine) | cacheLine;
}

}  // namespace

Grid::Grid(Size size, const MaterialTable& materials)
    : materials_(materials.shared()),
      size_(checkedSize(size.width, size.height)),
      pitch_(pitchFor(size.width)),
      tilesAcross_((size.width + tileSide - 1) / tileSide),
      pitchReciprocal_((std::uint64_t{1} << reciprocalBits) / static_cast<std::uint64_t>(pitch_) +
                       1),
      cells_(static_cast<std::size_t>(indexCount()) + 2 * std::size_t{margin}, Use::Dense) {
  Cell* const cell = cells();
  std::fill(cell - margin, cell + everything().begin, Cell::Outside);
  const int gap = pitch_ - size.width;
  for (Index end = pitch_ + size.width + 1; end < everything().end; end += pitch_) {
    cell[end] = Cell::Outside;
    if (gap > 1) std::fill_n(cell + end, gap, Cell::Outside);
  }
  std::fill(cell + everything().end, cell + indexCount() + margin, Cell::Outside);
}

void Grid::fill(Span span, Cell cell) {
  std::fill_n(cells() + span.begin, span.length(), cell);
  if (dyed()) std::fill_n(dyes_.data() + span.begin, span.length(), Dye::None);
  if (!tracked()) return;
  std::fill_n(tints() + span.begin, span.length(), Tint{});
  touch(span);
}

void Grid::fill(const Rect& rect, Cell cell) {
  const Rect inside = rect.clipped(bounds());
  if (inside.empty()) return;
  for (Height height = inside.low.height; height <= inside.high.height; ++height) {
    fill(rowOf(inside, height), cell);
  }
}

void Grid::copy(const Grid& from, Span span, Index to) {
  const Span target = span.shifted(to - span.begin);
  if (tracked() != from.tracked() || dyed() != from.dyed()) fill(target, Cell::Empty);
  if (from.dyed()) std::copy_n(from.dyes() + span.begin, span.length(), writableDyes() + to);
  if (from.tracked() && tracked())
    std::copy_n(from.tints() + span.begin, span.length(), tints() + to);
  std::copy_n(from.cells() + span.begin, span.length(), cells() + to);
  touch(target);
}

void Grid::lower(Span span, int rows) {
  copy(*this, span, span.begin - rows * pitch_);
  fill(span, Cell::Empty);
}

Dye* Grid::writableDyes() {
  if (!dyed()) dyes_ = ZeroedBuffer<Dye>(static_cast<std::size_t>(indexCount()), Use::Sparse);
  return dyes_.data();
}

Grid Grid::withTracking(Grid grid) {
  grid.tints_ = ZeroedBuffer<Tint>(static_cast<std::size_t>(grid.indexCount()), Use::Dense);
  grid.tileWrites_.assign(grid.tileOf(grid.bounds().high) + 1, 1);
  return grid;
}

Rect Grid::tileRect(std::size_t tile) const {
  const int number = static_cast<int>(tile);
  const Point low =
      pointAt(number % tilesAcross_ * tileSide + 1, number / tilesAcross_ * tileSide + 1);
  return Rect{low, low.moved(tileSide - 1, tileSide - 1)}.clipped(bounds());
}

void Grid::touch(Span span) {
  if (!tracked()) return;
  const Rect row = rectOf(span);
  for (std::size_t tile = tileOf(row.low); tile <= tileOf(row.high); ++tile) ++tileWrites_[tile];
}

Count Grid::count(Cell cell) const { return countIn(cells(), everything(), cell); }

std::uint64_t Grid::hash() const {
  std::uint64_t hash = scramble(static_cast<std::uint64_t>(Count{width()} << 32 | height()));
  for (Height height(1); height <= top(); ++height) {
    const Span row = rowOf(bounds(), height);
    for (Index at = row.begin; at < row.end; at += wordCells) {
      const int surplus = std::max(0, at + wordCells - row.end);
      hash = scramble(hash ^ (wordAt(cells() + at) << (8 * surplus)));
    }
  }
  return hash;
}

bool Grid::operator==(const Grid& other) const {
  return size_ == other.size_ &&
         std::memcmp(cells(), other.cells(), static_cast<std::size_t>(indexCount())) == 0;
}

}  // namespace scree

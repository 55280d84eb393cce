#include "engine/world/census.hpp"

#include "engine/world/scan.hpp"

namespace scree::detail {

MaterialSet laterMaterialsIn(const Grid& grid, Effort& effort) {
  constexpr Index piece = 256;
  const Cell* const cells = grid.cells();
  const Span all = grid.everything();
  CellSet found;
  for (Index begin = all.begin; begin < all.end; begin += piece) {
    const Span span{begin, std::min(begin + piece, all.end)};
    ByteVector bits{};
    for (Index at = span.begin; at < span.end; at += vectorBytes) bits |= loadBytes(cells + at);
    effort.spend(1);
    if (!anyByte((bits & ~classMask) != 0)) continue;
    for (Index at = span.begin; at < span.end; at += vectorBytes) {
      const ByteVector some = loadBytes(cells + at);
      if (!anyByte(((some & ~classMask) != 0) & ~found.among(some))) continue;
      for (const Cell cell : std::span(cells + at, vectorBytes)) {
        if (cell != cellOf(classOf(cell), 0)) found.add(cell);
      }
    }
  }
  MaterialSet set;
  for (const Material& row : grid.materials().rows())
    set[static_cast<std::size_t>(row.cell)] = found.has(row.cell);
  return set;
}

MaterialSet materialsIn(const Grid& grid) {
  Effort effort;
  MaterialSet set = laterMaterialsIn(grid, effort);
  for (const Cell cell : {Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock}) {
    set[static_cast<std::size_t>(cell)] =
        findRight(grid.cells(), grid.everything(), cell) < grid.everything().end;
  }
  return set;
}

}  // namespace scree::detail

#include "game/playback/stage/column_bits.hpp"

#include "engine/flow/liquid_view.hpp"

namespace scree {

bool holdsLiquid(const Grid& grid, const Rect& rect) {
  for (Height height = rect.low.height; height <= rect.high.height; ++height) {
    if (detail::holdsLiquid(grid.cells(), grid.rowOf(rect, height))) return true;
  }
  return false;
}

bool readLiquids(std::vector<ColumnBits>& bits, const Grid& grid, const Rect& tile,
                 std::vector<bool>& changed) {
  const std::span<const Cell> liquids = grid.materials().liquids();
  const bool wet = holdsLiquid(grid, tile);
  const auto holds = [&](Cell liquid) {
    for (Height height = tile.low.height; wet && height <= tile.high.height; ++height) {
      const Span row = grid.rowOf(tile, height);
      if (findRight(grid.cells(), row, liquid) < row.end) return true;
    }
    return false;
  };
  if (wet && bits.empty()) bits.assign(liquids.size(), ColumnBits(grid.size()));
  const auto mark = [&](int column) { changed[static_cast<std::size_t>(column)] = true; };
  for (std::size_t number = 0; number < bits.size(); ++number) {
    const auto matches = [liquid = liquids[number]](Cell cell) { return cell == liquid; };
    const bool there = holds(liquids[number]);
    if (there) bits[number].read(grid, tile, matches, mark);
    if (there || !bits[number].used()) continue;
    for (Column column = tile.low.column; column <= tile.high.column; ++column) {
      if (bits[number].set(column.value, tile.low.height.value - 1, 0)) mark(column.value);
    }
  }
  return wet;
}

}  // namespace scree

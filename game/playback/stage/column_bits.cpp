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
  if (wet && bits.empty()) bits.assign(liquids.size(), ColumnBits(grid.size()));
  const auto mark = [&](int column) { changed[static_cast<std::size_t>(column)] = true; };
  for (std::size_t number = 0; number < bits.size(); ++number) {
    const auto matches = [liquid = liquids[number]](Cell cell) { return cell == liquid; };
    if (wet) bits[number].read(grid, tile, matches, mark);
    for (Column column = tile.low.column; !wet && column <= tile.high.column; ++column) {
      if (bits[number].set(column.value, tile.low.height.value - 1, 0)) mark(column.value);
    }
  }
  return wet;
}

}  // namespace scree

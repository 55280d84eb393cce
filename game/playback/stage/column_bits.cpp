#include "game/playback/stage/column_bits.hpp"

#include "engine/flow/sight.hpp"

namespace scree {

bool holdsLiquid(const Grid& grid, const Rect& rect) {
  for (Height height = rect.low.height; height <= rect.high.height; ++height) {
    if (detail::holdsLiquid(grid.cells(), grid.rowOf(rect, height))) return true;
  }
  return false;
}

}  // namespace scree

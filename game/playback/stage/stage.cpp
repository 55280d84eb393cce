#include "game/playback/stage/stage.hpp"

#include <cmath>
#include <map>

namespace scree {

Grid Stage::withoutWhatIsInTheAir() const {
  Grid grid = resting;
  for (const Piece& piece : pieces) {
    for (const Span span : piece.spans) grid.fill(span, Cell::Empty);
  }
  // Rounding carries over from column to column, so that a pool keeps its number of cells.
  std::map<Cell, float> carried;
  for (const Layer& layer : layers) {
    if (layer.falling) continue;
    float& left = carried[layer.liquid] += layer.high - layer.low;
    const Height top = std::min(grid.top(), Height(static_cast<int>(std::ceil(layer.high))));
    for (Point cell = pointAt(layer.column, static_cast<int>(layer.low) + 1);
         cell.height <= top && left >= 0.5F; ++cell.height) {
      if (grid[cell] != Cell::Empty) continue;
      grid.set(cell, layer.liquid);
      left -= 1;
    }
  }
  return grid;
}

}  // namespace scree

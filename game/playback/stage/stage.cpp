#include "game/playback/stage/stage.hpp"

#include <cmath>
#include <map>

namespace scree {

Grid Stage::withoutWhatIsInTheAir() const {
  Grid still = resting;
  for (const Piece& piece : pieces) {
    for (const Span span : piece.spans) still.fill(span, Cell::Empty);
  }
  // Rounding carries over from column to column, so that a pool keeps its number of cells.
  std::map<Cell, float> owed;
  for (const Layer& layer : layers) {
    if (layer.falling) continue;
    float& left = owed[layer.liquid] += layer.high - layer.low;
    const Height top = std::min(still.top(), Height(static_cast<int>(std::ceil(layer.high))));
    for (Point cell = pointAt(layer.column, static_cast<int>(layer.low) + 1);
         cell.height <= top && left >= 0.5F; ++cell.height) {
      if (still[cell] != Cell::Empty) continue;
      still.set(cell, layer.liquid);
      left -= 1;
    }
  }
  return still;
}

}  // namespace scree

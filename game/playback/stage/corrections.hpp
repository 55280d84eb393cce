// How true the picture has been. A correction is a change that the picture's own laws did not make,
// and that it needed in order to end on the engine's result.
#pragma once

#include "engine/world/coordinates.hpp"

namespace scree {

/// Running totals, in cells, since the world was opened. A grain that rests in the wrong place
/// counts twice: where it goes, and where it appears.
struct Corrections {
  /// What the others are a share of: the grains, drops and cells of pieces that the engine poured
  /// or moved, the cells that burnt or reacted, and the liquid that had to change its place.
  Count cellsMoved = 0;

  /// Grains that were taken round an opening which they could not reach.
  Count seeped = 0;
  /// Cells that reacted, and fires that began, with no liquid there to cause it.
  Count forced = 0;
  /// Liquid that faded out of one place or into another, and that did so all at once.
  double eased = 0;
  Count liquidJumped = 0;
  /// Solids that came or went a few at a time, and all at once.
  Count faded = 0;
  Count jumped = 0;

  /// Cells in which the replay of a gesture differed from what the player's had left.
  Count reenacted = 0;
  /// Cells that had the right material, and took the engine's tint or dye.
  Count recoloured = 0;

  /// Leaves out the last two, which say nothing of how well the motion was steered.
  Count total() const {
    return seeped + forced + static_cast<Count>(eased) + liquidJumped + faded + jumped;
  }
};

}  // namespace scree

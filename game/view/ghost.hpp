// The final state, as a ghost over the world as it is shown.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

/// What is yet to come is a pale, outlined wash, and what will be gone is dimmed. `strength` is out
/// of 256. The work is bounded by the canvas, whatever the world.
void paintEnding(Canvas& canvas, const Camera& camera, const Stage& shown, const Grid& ending,
                 unsigned strength);

}  // namespace scree

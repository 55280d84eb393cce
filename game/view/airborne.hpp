// Draws what is in the air: pieces, rocks and sticks.
#pragma once

#include "game/playback/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

void paintAirborne(Canvas& canvas, const Camera& camera, const Stage& stage);

/// A stick, of a size that can be seen at any zoom. `centre` is in pixels.
void paintStick(Canvas& canvas, const Camera& camera, glm::vec2 centre, float angle,
                unsigned weight = 256);
float stickLength(const Camera& camera);

}  // namespace scree

// Draws what is in the air: pieces, rocks and sticks.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

void paintFalling(Canvas& canvas, const Camera& camera, const Stage& stage);
void paintTapsAndSticks(Canvas& canvas, const Camera& camera, const Stage& stage);

/// A stick or a club, of a size that can be seen at any zoom. `centre` is in pixels.
void paintStick(Canvas& canvas, const Camera& camera, glm::vec2 centre, float angle,
                const Stick::Kind& kind, unsigned weight = 256);
float stickLength(const Camera& camera);

/// The flame of a torch or the ball of a bomb, at the tip of its stick.
void paintStickHead(Canvas& canvas, const Camera& camera, glm::vec2 tip, const Stick::Kind& kind);

}  // namespace scree

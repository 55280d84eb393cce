// The glow of cells that burn, and the tongues of flame over them.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

void paintFlames(Canvas& canvas, const Camera& camera, const Stage& stage);

}  // namespace scree

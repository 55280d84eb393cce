// Paints a turning piece as its cells look at rest.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

/// The pixels in `box` of the piece's sprite, at the zoom of `view`, with their channels scaled by
/// their alpha. It has no pixels if all would be clear.
Canvas paintSprite(const TurningPiece& piece, const Camera& view, const Box& box);

}  // namespace scree

// Draws the grains and drops that have been thrown.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"
#include "game/view/looks.hpp"

namespace scree {

void paintSpecks(Canvas& canvas, const Camera& camera, std::span<const Speck> specks,
                 const Looks& looks);

}  // namespace scree

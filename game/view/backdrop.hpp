// The cave behind the world, and the ground under it.
#pragma once

#include "game/view/canvas.hpp"

namespace scree {

void paintHaze(Canvas& cave);

/// Layers of far rock over the haze, which slide slowly as the camera moves. One pixel of the
/// result stands for `coarseness` pixels of the camera's canvas each way.
void paintCave(Canvas& cave, const Camera& camera, int coarseness);

/// Paints the part of `box` that lies below the world's floor.
void paintGround(Canvas& canvas, const Camera& camera, const Box& box);

}  // namespace scree

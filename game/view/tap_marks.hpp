// How a tap looks: a hopper over its mouth, large enough to take hold of at any zoom.
#pragma once

#include "engine/world/move.hpp"
#include "game/view/canvas.hpp"
#include "game/view/looks.hpp"

namespace scree {

Box boxOf(const Tap& tap, const Camera& camera);
/// `weight` is out of 256.
void paintTap(Canvas& canvas, const Camera& camera, const Looks& looks, const Tap& tap,
              unsigned weight = 256);

}  // namespace scree

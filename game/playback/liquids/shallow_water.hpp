// One tick of one liquid, as shallow water. A segment's head is the height of its surface. Each gap
// has a speed, driven by the difference in head, and passes the depth that stands upstream of it.
// Heavier liquids count as floor.
//
// Full segments have no surface. Those that touch are treated as one vessel, such as a pipe, whose
// head is that at which as much leaves by its mouths as enters.
#pragma once

#include "game/playback/liquids/liquid_state.hpp"
#include "game/playback/motion/picture_state.hpp"

namespace scree {

/// Returns whether anything is still in motion.
bool flowAsShallowWater(LiquidState& state, PictureState& picture, std::size_t liquid,
                        float extraDrag, float seconds);

}  // namespace scree

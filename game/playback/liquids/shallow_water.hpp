// One tick of one liquid, as shallow water. A segment's head is the height of its surface. Each gap
// has a speed, driven by the difference in head, and passes the depth that stands upstream of it.
// Heavier liquids count as floor.
//
// Full segments have no surface. Those that touch are treated as one vessel, such as a pipe, whose
// head is that at which as much leaves by its mouths as enters.
//
// Inside a pool of the result, liquid sloshes as it will. Any other gap passes only what is due at
// it, and hurries that along, so that no film is left behind and no tank takes minutes to drain.
#pragma once

#include "game/playback/liquids/liquid_state.hpp"
#include "game/playback/motion/picture_state.hpp"

namespace scree {

struct ShallowWaterSettings {
  float extraDrag = 0;
  float seconds = 0;
  /// Whether the gaps keep to their flux.
  bool metered = true;
  /// Whether a tap or a pour adds to it.
  bool fed = false;
  /// Whether deep pools hurry too, and so keep level.
  bool level = false;
};

/// Returns whether there are still waves.
bool flowAsShallowWater(LiquidState& state, PictureState& picture, std::size_t liquid,
                        ShallowWaterSettings settings);

}  // namespace scree

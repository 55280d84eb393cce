// How fast things are seen to fall. Distances are in cells, and times in seconds of playback.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/world/coordinates.hpp"

namespace scree {

/// Scaled to the world, so that a fall from top to bottom takes about as long in any of them.
class Gravity {
 public:
  explicit Gravity(Size world)
      : scale_(static_cast<float>(std::clamp(world.height, 24, std::max(2 * world.width, 96)))),
        topSpeed_(std::max(0.85F * scale_, static_cast<float>(world.height) / 3)) {}

  /// The height of the world, or of a screenful of a very tall one.
  float scale() const { return scale_; }
  float acceleration() const { return topSpeed_ / 0.45F; }
  float topSpeed() const { return topSpeed_; }
  float slidingSpeed() const { return 0.7F * scale_; }

 private:
  float scale_;
  float topSpeed_;
};

/// Things move by whole cells, but are drawn smoothly: `lag` of a cell short of the one that they
/// occupy.
struct Stride {
  int steps = 0;
  float lag = 0;

  static Stride after(float lag, float distance) {
    const float beyond = distance - lag;
    const int steps = beyond > 0 ? static_cast<int>(beyond) + 1 : 0;
    return {steps, static_cast<float>(steps) - beyond};
  }
};

}  // namespace scree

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
      : scale_(static_cast<float>(std::clamp(world.height, 24, std::max(2 * world.width, 96)))) {}

  /// The height of the world, or of a screenful of a very tall one.
  float scale() const { return scale_; }
  float acceleration() const { return topSpeed() / secondsToTopSpeed; }
  float topSpeed() const { return 0.85F * scale_; }

  float rowsAfter(float seconds) const {
    return seconds < secondsToTopSpeed ? 0.5F * acceleration() * seconds * seconds
                                       : topSpeed() * (seconds - 0.5F * secondsToTopSpeed);
  }
  float secondsFor(float rows) const {
    return rows < rowsAfter(secondsToTopSpeed) ? std::sqrt(2 * rows / acceleration())
                                               : rows / topSpeed() + 0.5F * secondsToTopSpeed;
  }

  /// A path of many screenfuls is rushed through in the middle, so that both ends can be watched.
  /// These turn a row along a path of `length` into the row that is timed, and back.
  float shortened(float row, float length) const {
    return remap(row, length, std::min(length, 3 * scale_));
  }
  float lengthened(float row, float length) const {
    return remap(row, std::min(length, 3 * scale_), length);
  }

 private:
  static constexpr float secondsToTopSpeed = 0.45F;

  float remap(float row, float from, float to) const {
    if (from == to || row <= scale_) return row;
    return row >= from - scale_ ? row - from + to
                                : scale_ + (row - scale_) * (to - 2 * scale_) / (from - 2 * scale_);
  }

  float scale_;
};

}  // namespace scree

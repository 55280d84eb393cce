// How fast things are seen to fall, flow and burn. Distances are in cells, and times in seconds.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/world/coordinates.hpp"
#include "engine/world/material.hpp"
#include "engine/world/tumble_record.hpp"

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
  /// How many seconds of a tumble pass in one. It falls a little more slowly than all else, which
  /// makes it look heavy.
  float tumblingRate() const {
    return 0.8F * std::sqrt(acceleration() / static_cast<float>(TumbleRecord::gravity));
  }
  /// The most rows that a floating piece moves in a second.
  float floatingSpeed() const { return 0.3F * topSpeed_; }
  /// How many cells deep a face is eaten back, or grows, in a second.
  float reactionsASecond() const { return 14 + scale_ / 10; }
  /// How far liquid may stand above its level under a stream, and still look like one.
  float highestMound() const { return 3 + scale() / 24; }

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

/// As a multiple of water's. What is hot enough to light fuel is taken to be thick, as lava is.
/// So is one that weighs what a slurry does.
inline float flowSpeed(const Material& liquid) {
  const bool slurry = liquid.weight > 160 && liquid.weight < 400;
  return liquid.lights ? 0.36F : slurry ? 0.5F : liquid.burns ? 0.8F : 1;
}
inline float dragOf(const Material& liquid) { return flowSpeed(liquid) <= 0.5F ? 2.2F : 0.5F; }

/// As a multiple of wood's.
constexpr float burnSpeed(Cell fuel) { return isOpen(fuel) ? 2.4F : isGrain(fuel) ? 1.9F : 1; }

}  // namespace scree

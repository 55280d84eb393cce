// A whole frame of the world. The game and scree-cli both draw with this.
#pragma once

#include "game/view/effects.hpp"
#include "game/view/liquid_layer.hpp"
#include "game/view/resting_layer.hpp"
#include "game/view/turning_layer.hpp"

namespace scree {

/// It caches what it has seen, so it must be given the same stage every time.
class Scene {
 public:
  /// Marks may be drawn on the result until the next call.
  Canvas& paint(const Stage& stage, const Camera& camera);
  /// Whether the last picture was out of date in parts, and another is needed.
  bool behind() const { return resting_.behind(); }

  Effects& effects() { return effects_; }
  const Effects& effects() const { return effects_; }

 private:
  RestingLayer resting_;
  TurningLayer turning_;
  LiquidLayer liquids_;
  Effects effects_;
  Canvas frame_;
};

}  // namespace scree

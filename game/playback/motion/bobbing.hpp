// A floating piece moves by whole rows. It is drawn on a spring to its cells, so that it bobs.
#pragma once

#include "game/playback/motion/picture_state.hpp"

namespace scree {

class Bobbing {
 public:
  /// Must follow when the solids of `before` have gone `up` rows, to `after`.
  void noteMove(std::span<const Span> before, std::vector<Span> after, int up) {
    const auto same = std::ranges::find_if(bobs_, [&](const Bob& bob) {
      return std::ranges::any_of(before, [&](Span span) { return span == bob.spans.front(); });
    });
    Bob& bob = same != bobs_.end() ? *same : bobs_.emplace_back();
    bob.spans = std::move(after);
    bob.lag = std::clamp(bob.lag - static_cast<float>(up), -1.5F, 1.5F);
  }

  /// Returns whether any is still bobbing.
  bool tick(float seconds) {
    constexpr float stiffness = 70;
    constexpr float damping = 4.5F;
    seconds = std::min(seconds, 0.05F);
    std::erase_if(bobs_, [&](Bob& bob) {
      bob.speed -= (stiffness * bob.lag + damping * bob.speed) * seconds;
      bob.lag += bob.speed * seconds;
      return std::abs(bob.lag) < 0.05F && std::abs(bob.speed) < 0.4F;
    });
    return !bobs_.empty();
  }

  void clear() { bobs_.clear(); }
  void show(Air& air) const {
    for (const Bob& bob : bobs_) air.pieces.push_back({bob.spans, bob.lag});
  }

 private:
  struct Bob {
    std::vector<Span> spans;
    /// How far above its cells it is drawn.
    float lag = 0;
    float speed = 0;
  };

  std::vector<Bob> bobs_;
};

}  // namespace scree

// Chooses a scene's goals, by playing it out and asking for what is hard to come by.
#pragma once

#include <optional>

#include "engine/daily/wish.hpp"

namespace scree::daily {

struct Riddle {
  Wish wish;
  std::vector<Move> solution;
  /// A hasty player wins at par once in this many tries.
  Count odds = 0;
  /// Points for long odds, and for goals that are good to look at.
  int merit = 0;

  int par() const { return static_cast<int>(solution.size()); }
  int actionsAllowed() const { return par() + 1; }
};

struct Demand {
  int par;
  /// Shorter odds are too easy for the day, and longer ones unfair.
  Count shortestOdds, longestOdds;
};

/// The riddle of most merit that meets `demand`. It adds to `work` about one for each stick thrown.
std::optional<Riddle> findRiddle(const Scene& scene, const Demand& demand, Count& work);

}  // namespace scree::daily

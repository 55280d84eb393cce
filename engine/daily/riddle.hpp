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

/// The riddle of most merit with `par` actions, and odds of at most `longestOdds`. It adds to
/// `work` about one for each action played.
std::optional<Riddle> findRiddle(const Scene& scene, int par, Count longestOdds, Count& work);

}  // namespace scree::daily

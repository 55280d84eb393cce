// Chooses a scene's goals, by playing it out and asking for what is hard to come by.
#pragma once

#include <optional>

#include "engine/daily/board.hpp"
#include "engine/world/puzzle.hpp"
#include "engine/world/random.hpp"

namespace scree::daily {

/// Five bits for each piece and then each cup: how far it has fallen, or how full it is.
using Outcome = std::uint64_t;

/// Some fields of an outcome, and what they must hold.
struct Wish {
  Outcome fields = 0;
  Outcome values = 0;
  /// The field, if any, that must stay as it began.
  Outcome staying = 0;
  auto operator<=>(const Wish&) const = default;
};

struct Riddle {
  Wish wish;
  std::vector<Move> solution;
  /// A hasty player wins at par once in this many tries.
  Count odds = 0;
  /// The odds, with a bonus for a rarer kind of goal: a cup to fill, or else a piece to keep.
  Count merit = 0;
};

/// What a day of the week asks for.
struct Demand {
  int par;
  /// The longest odds that are fair.
  Count odds;
  /// How many actions may be tried before the best so far will do.
  Count patience;
};

/// The riddle of most merit whose odds are within the demand's. A unit of `work` is one action.
std::optional<Riddle> findRiddle(const Scene& scene, const Demand& demand, Count& work);

/// Whether no fewer actions win, of all that there are, and random play seldom does.
bool isSound(const Scene& scene, const Riddle& riddle, Count& work);

Puzzle puzzleOf(const Scene& scene, const Riddle& riddle);

}  // namespace scree::daily

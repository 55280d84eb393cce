// Chooses a scene's goals, by playing it out and asking for what is hard to come by.
#pragma once

#include <optional>

#include "engine/daily/board.hpp"
#include "engine/world/effort.hpp"
#include "engine/world/puzzle.hpp"
#include "engine/world/random.hpp"

namespace scree::daily {

/// Five bits for each piece and then each cup: how far it has fallen, or how full it is.
using Outcome = std::uint64_t;

/// Some fields of an outcome, and what they must hold.
struct Wish {
  Outcome fields = 0;
  Outcome values = 0;
  auto operator<=>(const Wish&) const = default;
};

struct Riddle {
  Wish wish;
  std::vector<Move> solution;
  /// A hasty player wins at par once in this many tries.
  Count odds = 0;
};

/// What a day of the week asks for.
struct Demand {
  int par;
  /// The odds that are aimed at.
  Count odds;
  /// How many actions may be tried before the best so far will do.
  Count patience;
};

/// The riddle whose odds come nearest to the demand's from below. A unit of `effort` is one action.
std::optional<Riddle> findRiddle(const Scene& scene, const Demand& demand, Effort& effort);

/// Whether no fewer actions win, of all that there are, and random play seldom does.
bool isSound(const Scene& scene, const Riddle& riddle, Effort& effort);

Puzzle puzzleOf(const Scene& scene, const Riddle& riddle);

}  // namespace scree::daily

// Searches a puzzle's actions for the shortest win.
#pragma once

#include <functional>
#include <span>

#include "engine/world/level.hpp"

namespace scree {

struct SolverLimits {
  /// Shared by the level, the worlds that are tried, and the table of states already seen.
  std::size_t memoryBytes = std::size_t{1} << 30;
  /// Asked often, since the engine has no clock.
  std::function<bool()> outOfTime;
};

struct SolverResult {
  enum class Outcome : std::uint8_t { Solved, Impossible, OutOfTime, OutOfMemory };
  Outcome outcome = Outcome::Impossible;
  /// If solved: no shorter list of actions wins.
  std::vector<Move> solution;
  /// No list of up to this many actions wins; -1 if nothing has been ruled out.
  int ruledOut = -1;
  Count actionsTried = 0;
  /// If a limit ran out: the shortest win that had been found, if any. A shorter one may exist.
  std::vector<Move> bestKnown{};
  /// What `bestKnown` takes, if it is a drawing.
  Count leastInk = 0;
};

/// Solves from the state after `played`, within what is left of the budget. Throws InputError if
/// the level is no puzzle. A puzzle with ink is searched from its start until the time runs out, so
/// it needs a limit, and gets no more than a `bestKnown`.
SolverResult solve(const Level& level, std::span<const Move> played, const SolverLimits& limits);

struct Hint {
  /// How many actions to take back; if none, `next` is the one to play.
  int undo = 0;
  std::optional<Move> next;
  /// False if a limit ran out, so that a win with fewer undos is not ruled out.
  bool proven = true;
};

/// Nothing if the puzzle is won, or no way to win is known. With ink, it is a whole drawing.
std::optional<Hint> findHint(const Level& level, std::span<const Move> played,
                             const SolverLimits& limits);

/// How many of `games` are won by choosing at random among the actions that do something, or
/// by a few random strokes.
Count randomWins(const Level& level, Count games, std::uint64_t seed);

namespace detail {

struct RandomPlay {
  /// Fewer than were asked for, if a limit ran out.
  Count games = 0;
  Count wins = 0;
};
RandomPlay playAtRandom(const Level& level, Count games, std::uint64_t seed,
                        const SolverLimits& limits);

}  // namespace detail
}  // namespace scree

#include "engine/daily/proof.hpp"

#include <bit>

#include "engine/daily/composer.hpp"
#include "engine/puzzle/referee.hpp"
#include "engine/puzzle/solver.hpp"

namespace scree::daily {
namespace {

/// Whether one action wins by being repeated, or two do if the par is over 3. `used` has a bit for
/// each that has been made so far.
bool winsByHammering(const Scene& scene, const Riddle& riddle, const Board& from, int left,
                     unsigned used, Count& work) {
  for (unsigned action = 0; left > 0 && action < scene.actions.size(); ++action) {
    const unsigned nowUsed = used | 1U << action;
    if (std::popcount(nowUsed) > (riddle.par() > 3 ? 2 : 1)) continue;
    Board board = from;
    if (play(scene, scene.actions[action], board) == Effect::None) continue;
    ++work;
    if (grants(scene, board, riddle.wish) ||
        winsByHammering(scene, riddle, board, left - 1, nowUsed, work))
      return true;
  }
  return false;
}

/// Not by randomWins(), whose games would change with the order of the referee's options.
bool winsByLuck(const Scene& scene, const Riddle& riddle, Random& random, Count& work) {
  Board board = scene.start;
  // A draw that does nothing is made again, but not for ever: all may be so.
  for (int spent = 0, draws = 0; spent < riddle.actionsAllowed() && draws < 100; ++draws) {
    if (play(scene, anyOf(scene.actions, random), board) == Effect::None) continue;
    ++work;
    ++spent;
    if (grants(scene, board, riddle.wish)) return true;
  }
  return false;
}

}  // namespace

bool needsThought(const Scene& scene, const Riddle& riddle, Count& work) {
  if (winsByHammering(scene, riddle, scene.start, riddle.par(), 0, work)) return false;
  // A puzzle that luck wins 1 time in 20 passes this less than once in 100,000.
  constexpr int games = 600;
  constexpr int mostWins = 9;
  Random random(scene.start.hash());
  for (int game = 0, wins = 0; game < games; ++game) {
    if (winsByLuck(scene, riddle, random, work) && ++wins > mostWins) return false;
  }
  return true;
}

bool hasTruePar(Level level, const Pulse& pulse) {
  if (!level.puzzle || faultInSolution(level, pulse)) return false;
  level.puzzle->budget.actions = static_cast<int>(level.puzzle->solution.size()) - 1;
  const auto neverOutOfTime = [&] {
    if (pulse) pulse();
    return false;
  };
  // Only the verdict is used, so the solver may change how it searches.
  return solve(level, {}, {.outOfTime = neverOutOfTime}).outcome ==
         SolverResult::Outcome::Impossible;
}

}  // namespace scree::daily

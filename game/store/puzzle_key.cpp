#include "game/store/puzzle_key.hpp"

#include <fmt/core.h>

#include "engine/formats/move_text.hpp"
#include "engine/world/random.hpp"

namespace scree {

std::string puzzleKey(const Level& level) {
  std::uint64_t hash = level.grid.hash();
  const auto add = [&](auto... numbers) {
    ((hash = scramble(hash ^ static_cast<std::uint64_t>(numbers))), ...);
  };
  const auto addPoint = [&](Point point) { add(point.column.value, point.height.value); };
  for (const char letter : formatMoves(level.opening(), level.grid.size())) add(letter);
  const Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  for (const Goal& goal : puzzle.goals) {
    add(goal.kind, goal.count.value_or(0));
    if (goal.material) add(*goal.material);
    for (const Rect& rect : goal.cells) {
      addPoint(rect.low);
      addPoint(rect.high);
    }
  }
  add(puzzle.budget.sides, puzzle.budget.pour);
  const Budget& budget = puzzle.budget;
  // Fields that format 1 lacks count only when they are used, so that old keys stay the same.
  if (budget.material != Cell::Rock || budget.sticks != maxActions ||
      budget.torches + budget.bombs > 0)
    add(budget.material, budget.sticks, budget.torches, budget.bombs, budget.blast);
  std::ranges::for_each(puzzle.budget.spouts, addPoint);
  return fmt::format("{:016x}", hash);
}

}  // namespace scree

#include "game/play/rock_lesson.hpp"

#include "engine/session/foresight.hpp"

namespace scree {
namespace {

/// How many cells of `path` the remembered one shares, which has these turning points.
std::size_t cellsInCommon(const Grid& grid, const std::vector<Index>& turns,
                          const std::vector<Point>& path) {
  std::size_t shared = 1;
  for (std::size_t turn = 1; turn < turns.size(); ++turn) {
    Point at = grid.pointOf(turns[turn - 1]);
    const Point to = grid.pointOf(turns[turn]);
    for (const int heading = std::clamp(to.column - at.column, -1, 1); at.height > to.height;
         ++shared) {
      at = at.moved(heading, -1);
      if (shared == path.size() || path[shared] != at) return shared;
    }
  }
  return shared;
}

}  // namespace

Point sourceOfStack(const Simulation& simulation, Column column) {
  const std::vector<Index> stack = simulation.pourPaths().stackOf(column).checkpoints;
  const Grid& grid = simulation.grid();
  return stack.empty() ? Point{column, grid.top()} : grid.pointOf(stack.front());
}

RockLesson learnFrom(const Simulation& simulation, Column column,
                     const std::function<void()>& drop) {
  const Grid& grid = simulation.grid();
  const std::vector<Index> before = simulation.pourPaths().stackOf(column).checkpoints;
  std::vector<Index> turns;
  simulation.pourPaths().trace(column, turns);
  const std::vector<Point> path = pathOfRock(grid, sourceOfStack(simulation, column));
  const std::size_t skipped = cellsInCommon(grid, turns, path) - 1;
  RockLesson lesson{column, {}, {}, path[skipped], path.back(), static_cast<int>(skipped)};

  drop();
  const std::vector<Index> after = simulation.pourPaths().stackOf(column).checkpoints;
  const auto [firstPopped, firstPushed] = std::ranges::mismatch(before, after);
  const auto pointOf = [&](Index at) { return grid.pointOf(at); };
  std::transform(firstPopped, before.end(), std::back_inserter(lesson.popped), pointOf);
  std::transform(firstPushed, after.end(), std::back_inserter(lesson.pushed), pointOf);
  return lesson;
}

}  // namespace scree

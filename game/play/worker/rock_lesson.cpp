#include "game/play/worker/rock_lesson.hpp"

#include "engine/session/foresight.hpp"

namespace scree {
namespace {

/// For how many cells `path` follows the remembered path, which is given by its `turns`.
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

StackChain chainOf(const Simulation& simulation, Column column) {
  const Grid& grid = simulation.grid();
  StackChain chain{column, {}, {}};
  Index joinedAt = grid.indexCount();
  for (std::optional<Column> owner = column; owner;) {
    const CheckpointStack stack = simulation.pourPaths().stackOf(*owner);
    for (const Index at : stack.checkpoints) {
      if (at <= joinedAt) chain.links.push_back({grid.pointOf(at), *owner});
    }
    joinedAt = std::min(joinedAt, stack.tip);
    owner = stack.joins;
  }
  chain.tip = grid.pointOf(joinedAt);
  return chain;
}

std::optional<Point> sourceAbove(const Simulation& simulation, Point cell) {
  const Grid& grid = simulation.grid();
  const std::vector<Index> stack = simulation.pourPaths().stackOf(cell.column).checkpoints;
  while (isSolid(grid[cell])) ++cell.height;
  if (!isOpen(grid[cell])) return std::nullopt;
  while (isOpen(grid[cell.moved(0, -1)])) cell = cell.moved(0, -1);
  while (isOpen(grid[cell.moved(0, 1)]) && (stack.empty() || grid.indexOf(cell) != stack.front()))
    ++cell.height;
  return cell;
}

RockLesson learnFrom(const Simulation& simulation, Point source,
                     const std::function<void()>& drop) {
  const Column column = source.column;
  const Grid& grid = simulation.grid();
  const auto checkpoints = [&] {
    std::vector<Point> all;
    for (const StackChain::Link& link : chainOf(simulation, column).links)
      all.push_back(link.checkpoint);
    return all;
  };
  const std::vector<Point> before = checkpoints();
  std::vector<Index> turns;
  simulation.pourPaths().trace(column, turns);
  const std::vector<Point> path = pathOfRock(grid, source);
  if (!turns.empty() && turns.front() != grid.indexOf(source)) turns.clear();
  const std::size_t skipped = cellsInCommon(grid, turns, path) - 1;
  RockLesson lesson{source, {}, {}, path[skipped], path.back(), static_cast<int>(skipped)};

  drop();
  const std::vector<Point> after = checkpoints();
  const auto [firstPopped, firstPushed] = std::ranges::mismatch(before, after);
  lesson.popped.assign(firstPopped, before.end());
  lesson.pushed.assign(firstPushed, after.end());
  return lesson;
}

}  // namespace scree

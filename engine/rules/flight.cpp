// How the pieces that a catch put down in mid-fall go on.
#include <algorithm>
#include <set>

#include "engine/rules/rules.hpp"

namespace scree::rules {

std::vector<Span> finishFlights(Grid& grid, const Block& block, const Pulse& pulse) {
  // The cells in flight, lowest first, with their pieces.
  std::vector<std::pair<Index, int>> flying;
  for (const Block::Run& run : block.runs) {
    const Span span = spanOf(run, grid);
    for (Index at = span.begin; block.fallsStraight(run) && at < span.end; ++at)
      flying.emplace_back(at, run.piece);
  }
  const auto underTheGrains = [&](Index at) {
    do {
      at -= grid.pitch();
    } while (isGrain(grid[at]));
    return at;
  };

  std::vector<Span> moved;
  for (bool fallen = false; !flying.empty();) {
    if (pulse) pulse();
    std::set<int> landed;
    for (const auto& [at, piece] : flying) {
      const Index under = underTheGrains(at);
      const bool makesWay =
          grid[under] == Cell::Empty ||
          std::ranges::binary_search(flying, under, {}, &std::pair<Index, int>::first);
      if (!makesWay) landed.insert(piece);
    }
    for (const auto& [at, piece] : flying) {
      if (fallen && landed.contains(piece)) moved.push_back({at, at + 1});
    }
    if (std::erase_if(flying, [&](const auto& cell) { return landed.contains(cell.second); }) > 0)
      continue;

    for (auto& [at, piece] : flying) {
      for (Index to = underTheGrains(at); to < at; to += grid.pitch())
        grid.put(to, grid.contents(to + grid.pitch()));
      grid.set(at, Cell::Empty);
      at -= grid.pitch();
    }
    fallen = true;
  }
  return moved;
}

}  // namespace scree::rules

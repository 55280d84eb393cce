#include "engine/skip/flight_plan.hpp"

#include <algorithm>

namespace scree::detail {

FlightPlan::FlightPlan(Grid& grid, const Block& block, Effort& effort)
    : grid_(grid), effort_(effort) {
  std::ranges::copy_if(block.runs, std::back_inserter(runs_),
                       [&](const Block::Run& run) { return block.fallsStraight(run); });
  if (runs_.empty()) return;
  for (const Block::Run& run : runs_) probeUnder(run);
  findDrops();
  for (const Block::Run& run : runs_) {
    if (const int drop = drops_[static_cast<std::size_t>(run.piece)]; drop > 0)
      falling_.push_back({spanOf(run, grid_), drop});
  }
}

int FlightPlan::pieceAt(Index at) const {
  const auto run = std::ranges::upper_bound(
      runs_, at, {}, [&](const Block::Run& other) { return spanOf(other, grid_).end; });
  return run != runs_.end() && spanOf(*run, grid_).begin <= at ? run->piece : 0;
}

void FlightPlan::probeUnder(const Block::Run& run) {
  const Span span = spanOf(run, grid_);
  for (Index at = span.begin; at < span.end; ++at) {
    Gap gap{at, at - grid_.pitch(), 0, run.piece};
    for (; grid_[gap.floor] == Cell::Empty || isGrain(grid_[gap.floor]); gap.floor -= grid_.pitch())
      gap.empties += grid_[gap.floor] == Cell::Empty ? 1 : 0;
    gap.lower = pieceAt(gap.floor);
    if (gap.lower != gap.upper || gap.floor + grid_.pitch() < at) gaps_.push_back(gap);
    effort_.spend(1 + (at - gap.floor) / grid_.pitch() / 4);
  }
}

/// Shortest paths by Bellman-Ford. Pieces mostly lie on lower ones, so few passes are needed.
void FlightPlan::findDrops() {
  const int pieces = std::ranges::max(runs_, {}, &Block::Run::piece).piece;
  drops_.assign(static_cast<std::size_t>(pieces) + 1, grid_.height());
  drops_.front() = 0;
  for (bool again = true; std::exchange(again, false);) {
    for (const Gap& gap : gaps_) {
      const int room = gap.empties + drops_[static_cast<std::size_t>(gap.lower)];
      int& drop = drops_[static_cast<std::size_t>(gap.upper)];
      again = again || room < drop;
      drop = std::min(drop, room);
      effort_.spend(1);
    }
  }
}

/// Pushes the grains in the piece's way down, to just under the place where it lands.
void FlightPlan::push(const Gap& gap, std::vector<Span>& changed) {
  const Index pitch = grid_.pitch();
  std::vector<CellContents> pushed;
  const Index landing = gap.top - drops_[static_cast<std::size_t>(gap.upper)] * pitch;
  Index lowest = landing;
  for (Index at = gap.top - pitch; at > gap.floor && at >= lowest; at -= pitch) {
    if (grid_[at] == Cell::Empty) continue;
    pushed.push_back(grid_.contents(at));
    grid_.set(at, Cell::Empty);
    changed.push_back({at, at + 1});
    lowest -= pitch;
  }
  Index to = landing;
  for (const CellContents grain : pushed) {
    to -= pitch;
    grid_.put(to, grain);
    changed.push_back({to, to + 1});
  }
  effort_.spend(1 + (gap.top - lowest) / pitch / 4);
}

void FlightPlan::carryOut(std::vector<Span>& changed) {
  // Lowest first, so that all which was under a span has gone down before it does.
  auto gap = gaps_.begin();
  for (const FallingSpan& span : falling_) {
    for (; gap != gaps_.end() && gap->top < span.from.end; ++gap) push(*gap, changed);
    grid_.lower(span.from, span.drop);
    changed.push_back(span.from.shifted(-span.drop * grid_.pitch()));
  }
}

}  // namespace scree::detail

// What each move does, and settling.
#include "engine/rules/rules.hpp"

namespace scree::rules {
namespace {

void perform(Grid& grid, const Stick& stick, Tally& tally, const Pulse& pulse) {
  const bool fromLeft = stick.side == Side::Left;
  Point at{Column(fromLeft ? 1 : grid.width()), stick.height};
  while (grid[at] == Cell::Empty) at = at.moved(fromLeft ? 1 : -1, 0);
  ++tally.sticks;
  if (!isRigid(grid[at])) return;
  ++tally.mineralsBroken;
  grid.set(at, Cell::Empty);
  settle(grid, pulse);
}

void perform(Grid& grid, const Pour& pour, Tally& tally, const Pulse& pulse) {
  Count placed = 0;
  // Once every column in turn has been blocked, all later rocks are.
  for (Count rock = 0, blockedInARow = 0; rock < pour.count && blockedInARow < pour.width();
       ++rock) {
    const Point source = pour.source(rock);
    if (grid[source] != Cell::Empty) {
      ++blockedInARow;
      continue;
    }
    blockedInARow = 0;
    ++placed;
    grid.set(source, pour.material);
    roll(grid, source);
    if (pulse) pulse();
  }
  tally.rocksPlaced += placed;
  tally.rocksBlocked += pour.count - placed;
}

void perform(Grid& grid, const Paint& paint, Tally& /*tally*/, const Pulse& pulse) {
  Effort effort(pulse);
  for (const Shape& shape : paint.shapes) {
    for (const Span span : detail::spansOf(shape, grid, effort)) grid.fill(span, shape.material);
  }
  settle(grid, pulse);
}

}  // namespace

void settle(Grid& grid, const Pulse& pulse) {
  for (bool moved = true; moved;) {
    const bool collapsed = collapse(grid, pulse);
    moved = avalanche(grid, pulse) || collapsed;
  }
}

void apply(Grid& grid, const Move& move, Tally& tally, const Pulse& pulse) {
  std::visit([&](const auto& kind) { perform(grid, kind, tally, pulse); }, move);
}

Grid play(Grid grid, std::span<const Move> moves, const Pulse& pulse) {
  Tally tally;
  settle(grid, pulse);
  for (const Move& move : moves) apply(grid, move, tally, pulse);
  return grid;
}

}  // namespace scree::rules

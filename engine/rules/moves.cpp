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

/// Returns whether the tap had an open column.
bool giveOne(Grid& grid, Tap& tap) {
  for (int turn = 0; turn < tap.width(); ++turn) {
    const Point source{tap.first + (tap.start - tap.first + turn) % tap.width(), tap.height};
    if (grid[source] != Cell::Empty) continue;
    grid.set(source, tap.material);
    roll(grid, source);
    tap.gave(1, source.column);
    return true;
  }
  return false;
}

void runTaps(Grid& grid, Taps taps, Count rounds, Tally& tally, const Pulse& pulse) {
  for (Count before = -1; rounds > 0 && tally.rocksPlaced > before; --rounds) {
    before = tally.rocksPlaced;
    for (Tap& tap : taps) {
      for (Count due = tap.due(); due > 0 && giveOne(grid, tap); --due) {
        ++tally.rocksPlaced;
        if (pulse) pulse();
      }
    }
  }
}

void perform(Grid& grid, const Pour& pour, Tally& tally, const Pulse& pulse) {
  if (pour.taps) return runTaps(grid, *pour.taps, pour.count, tally, pulse);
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

void putDown(Grid& grid, const Block& block, const Pulse& pulse) {
  for (const Block::Run& run : block.runs) {
    for (int cell = 0; cell < run.length; ++cell)
      grid.put(grid.indexOf(run.first) + cell, run.contents);
  }
  finishFlights(grid, block, pulse);
}

void perform(Grid& grid, const Paint& paint, Tally& /*tally*/, const Pulse& pulse) {
  Effort effort(pulse);
  for (const Shape& shape : paint.shapes) {
    if (shape.block) {
      putDown(grid, *shape.block, pulse);
      continue;
    }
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

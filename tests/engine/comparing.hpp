// Checks on the fast paths: against the plain rules, and against what they tell a watcher.
#pragma once

#include "tests/support/property.hpp"

namespace scree {

inline void assertFastEqualsPlain(const Level& level, bool tracked) {
  RC_LOG() << level;
  Grid plain = level.grid;
  Tally tally;
  Simulation fast(tracked ? Grid::withTracking(level.grid) : level.grid);
  const Pulse everyMoveEnds = [pulses = 0]() mutable { RC_ASSERT(++pulses < 3'000'000); };
  rules::settle(plain, everyMoveEnds);
  fast.settle();
  RC_ASSERT(fast.grid() == plain);
  for (const Move& move : level.moves) {
    rules::apply(plain, move, tally, everyMoveEnds);
    fast.apply(move);
    RC_LOG() << formatMove(move, plain.size(), plain.materials()) << ", ";
    RC_ASSERT(fast.grid() == plain);
    RC_ASSERT(sameWithDyes(fast.grid(), plain));
  }
  RC_ASSERT(fast.tally() == tally);
}

/// Rebuilds the world from the events alone, and checks each path against the rules.
class Reenactor : public Watcher {
 public:
  explicit Reenactor(Grid start) : grid(std::move(start)) {}
  Grid grid;

  void stickFlew(const Stick& stick, Point stop, Cell struck) override {
    RC_ASSERT(grid[stop] == struck);
    if (!isRigid(struck) || std::holds_alternative<Stick::Bomb>(stick.kind)) return;
    for (const Span span : detail::biteOf(stick, stop, grid)) grid.fill(span, Cell::Empty);
  }
  void piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) override {
    for (const FallingSpan& span : spans) grid.lower(span.from, span.drop);
  }
  void grainPoured(std::span<const Index> path, CellContents grain) override {
    Point at = grid.pointOf(path.front());
    for (const Index turn : path.subspan(1)) {
      const Point first = rules::step(grid, at).value_or(at);
      const int sideways = first.column - at.column;
      while (grid.indexOf(at) > turn) {
        RC_ASSERT(rules::step(grid, at) == std::optional(at.moved(sideways, -1)));
        at = at.moved(sideways, -1);
      }
      RC_ASSERT(grid.indexOf(at) == turn);
    }
    RC_ASSERT(!rules::step(grid, at));
    if (!grid.materials()[grid[at.moved(0, -1)]].swallows) grid.put(path.back(), grain);
  }
  void grainSlid(std::span<const Index> path, CellContents grain) override {
    RC_ASSERT(grid.contents(path.front()) == grain);
    grid.set(path.front(), Cell::Empty);
    grainPoured(path, grain);
  }
  void painted(const Grid& after, std::span<const Span> spans) override {
    for (const Span span : spans) {
      for (Index at = span.begin; at < span.end; ++at) grid.put(at, after.contents(at));
    }
  }
  void cellsChanged(const Grid& after, Span span, Cause /*cause*/) override {
    painted(after, std::span(&span, 1));
  }
};

}  // namespace scree

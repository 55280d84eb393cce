// The rules for liquids and fire, as the other files of this folder call them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/world/material.hpp"
#include "engine/world/motion.hpp"

namespace scree::rules::detail {

/// What became of one grain or drop of a pour.
enum class Fate : std::uint8_t {
  Blocked,
  /// It went down a drain, and the world is as it was.
  Gone,
  Kept,
};

/// In the order in which a drop looks for something to react with.
constexpr std::array<Point, 4> cellsBeside(Point at) {
  return {at.moved(0, -1), at.moved(-1, 0), at.moved(1, 0), at.moved(0, 1)};
}

// grains.cpp

Point restOfGrain(const Grid& grid, Point from);

// liquids.cpp

/// Puts what has come from `origin` in an open cell, and pushes any liquid there aside. Returns
/// false, with nothing changed, if that has nowhere to go.
bool putIn(Grid& grid, Point at, CellContents contents, Point origin);

struct Stop {
  enum class Why : std::uint8_t { Rest, Drain, Reaction };
  Point at;
  Why why = Why::Rest;
};
/// Where a drop ends, from a cell that is open to it.
Stop stopOfDrop(const Grid& grid, Point from, Cell liquid, Side lean);
/// Ends the way of a drop or grain that is not in the grid. Returns as putIn() does.
bool arrive(Grid& grid, Stop stop, CellContents contents, Point origin);

/// The side that the first drop of a flow leans to, if no pour has said.
constexpr Side leanAt(Column column) { return leanAfter(Side::Right, column.value); }
/// Returns whether any drop of `liquid` could get lower.
bool flow(Grid& grid, Cell liquid, std::optional<Side> firstLean, const Pulse& pulse);

// reactions.cpp

/// Whether a drop reacts with such a cell, unless that is wet fuel.
constexpr bool mayReact(Cell liquid, Cell other) {
  const auto meetsLava = [](Cell cell) { return traitOf(cell) == Trait::Wets || burns(cell); };
  if (traitOf(liquid) == Trait::Corrodes) return isRigid(other) || isGrain(other);
  if (traitOf(liquid) == Trait::Molten) return meetsLava(other);
  return meetsLava(liquid) && traitOf(other) == Trait::Molten;
}
/// Whether the cell burns and is not wet.
bool canCatch(const Grid& grid, Point at);
/// Whether a stick that is no bomb lights the cell that stops it.
bool lights(const Grid& grid, const Stick& stick, Point hit);
/// What a drop at `at` would react with: the liquid in that cell, or a cell beside it.
std::optional<Point> partnerOf(const Grid& grid, Point at, Cell liquid);
/// What lava at `at` would harden to.
Cell crustAt(const Grid& grid, Point at);
/// Lets a drop that is not in the grid react at `at`, where it has a partner.
void react(Grid& grid, Point at, Cell liquid, Point origin);
/// Whether the cell is acid or lava that has a partner.
bool isReady(const Grid& grid, Point at);
/// Returns whether anything lay beside what it reacts with.
bool reactAll(Grid& grid, const Pulse& pulse);

// fire.cpp

constexpr Count squaredDistance(Point a, Point b) {
  const Count across = a.column - b.column;
  const Count up = a.height - b.height;
  return across * across + up * up;
}

/// How far each cell at the edge of a charge reaches.
inline constexpr int reachOfOneCell = 3;
/// How far a charge of `cells` reaches from its middle.
int reachOfCharge(Count cells);
/// Lights those of `cells` that can catch, and lets the fire run its course.
void light(Grid& grid, std::vector<Point> cells, const Pulse& pulse = {});
void blast(Grid& grid, Point middle, int radius, const Pulse& pulse = {});

}  // namespace scree::rules::detail

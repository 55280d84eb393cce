// The rules for liquids and fire, as the other files of this folder call them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/world/disturbance.hpp"
#include "engine/world/motion.hpp"

namespace scree::weight {
class Rises;
}  // namespace scree::weight

namespace scree::rules::detail {

using scree::detail::Allowance;
using scree::detail::Disturbance;

/// What became of one grain or drop of a pour.
enum class Fate : std::uint8_t {
  Blocked,
  /// It has left the world as it was, as by going down a drain.
  Gone,
  Kept,
};

/// In the order in which a drop looks for something to react with.
constexpr std::array<Point, 4> cellsBeside(Point at) {
  return {at.moved(0, -1), at.moved(-1, 0), at.moved(1, 0), at.moved(0, 1)};
}

// moves.cpp

/// What `stick` does to the cell of `grid` that stops it.
scree::detail::Impact impactIn(const Grid& grid, const Stick& stick, Point stop);

// rigid.cpp

/// A collapse in a world whose pieces have weight. It takes the `events`. Returns whether anything
/// has moved.
bool collapseOrTumble(Grid& grid, Disturbance& events, Allowance& allowance, const Pulse& pulse);
/// The clusters that may float, in the order of their first cells.
std::vector<std::vector<Span>> floatersOf(const Grid& grid, const Pulse& pulse);
/// Moves the first floater that is out of balance. Returns whether there was one.
bool floatOne(Grid& grid, weight::Rises& rises, const Pulse& pulse);

// grains.cpp

Point restOfGrain(const Grid& grid, Point from);
/// The last cell of a grain's straight falls that holds a liquid in which it dissolves.
std::optional<Point> solventOnTheWay(const Grid& grid, Point from, Cell grain);
inline bool isOnADrain(const Grid& grid, Point at) {
  return grid.materials()[grid[at.moved(0, -1)]].swallows;
}

// liquids.cpp

/// Whether `liquid` that is pushed aside may take the cell which the thing that pushed it has left.
bool mayGoBackTo(const Grid& grid, Point origin, Cell liquid);
/// Puts what has come from `origin` in an open cell, and pushes any liquid there aside. Returns
/// false, with nothing changed, if that liquid has nowhere to go.
bool putIn(Grid& grid, Point at, CellContents contents, Point origin);

struct Stop {
  enum class Why : std::uint8_t { Rest, Drain, Reaction };
  Point at;
  Why why = Why::Rest;
};
/// Where a drop ends, from a cell that is open to it.
Stop stopOfDrop(const Grid& grid, Point from, Cell liquid, Side lean);
/// Lets a drop or grain that is not in the grid rest, react or drain. Returns as putIn() does.
bool arrive(Grid& grid, Stop stop, CellContents contents, Point origin, Disturbance& events);

/// The side that the first drop of a flow leans to, if no pour has said.
constexpr Side leanAt(Column column) { return leanAfter(Side::Right, column.value); }
/// Whether any drop could get lower, and whether a floater then ended the flow.
enum class Flowed : std::uint8_t { Nothing, All, UpToAFloater };
Flowed flow(Grid& grid, Cell liquid, std::optional<Side> firstLean, Disturbance& events,
            const Pulse& pulse);

// reactions.cpp

/// Whether the cell burns and is not wet.
bool canCatch(const Grid& grid, Point at);
/// Whether a fixed or rigid cell is beside it.
bool isSupported(const Grid& grid, Point at);
/// What a drop at `at` would react with: the liquid in that cell, or a cell beside it. For a solid
/// that lies there, a solid beside it.
std::optional<Point> partnerOf(const Grid& grid, Point at, Cell material);
/// Lets a drop that is not in the grid react at `at`, where it has a partner.
void react(Grid& grid, Point at, Cell liquid, Point origin, Disturbance& events);
/// Lets a grain that is not in the grid dissolve in the liquid at `at`.
void dissolve(Grid& grid, Point at, Cell grain, Point origin, Disturbance& events);
/// Whether the cell has a partner, of a pair that it leads.
bool isReady(const Grid& grid, Point at);
/// Returns whether anything lay beside what it reacts with.
bool reactAll(Grid& grid, Disturbance& events, const Pulse& pulse);

// fire.cpp

constexpr Count squaredDistance(Point a, Point b) {
  const Count across = a.column - b.column;
  const Count up = a.height - b.height;
  return across * across + up * up;
}

/// How many empty cells over a burning one its flame fills. At each side it fills one.
inline constexpr int heightOfAFlame = 2;
/// Calls `visit(Point)` with each cell of the flame of one that burns.
template <class IsEmpty, class Visit>
void forEachOfAFlame(Point burning, IsEmpty isEmpty, Visit visit) {
  for (const int side : {-1, 1}) {
    if (isEmpty(burning.moved(side, 0))) visit(burning.moved(side, 0));
  }
  for (int up = 1; up <= heightOfAFlame && isEmpty(burning.moved(0, up)); ++up)
    visit(burning.moved(0, up));
}

/// How far each cell at the edge of a charge reaches.
inline constexpr int reachOfOneCell = 3;
/// How far a charge of `cells` reaches from its middle.
int reachOfCharge(Count cells);
/// Lights those of `cells` that can catch, and lets the fire run its course.
void light(Grid& grid, std::vector<Point> cells, Disturbance& events, const Pulse& pulse = {});
void blast(Grid& grid, Point middle, int radius, Disturbance& events, const Pulse& pulse = {});

}  // namespace scree::rules::detail

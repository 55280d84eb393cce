// The tree of hollows against flood fills, as cells change under it.
#include "engine/flow/hollows.hpp"

#include <set>

#include "tests/support/property.hpp"

namespace scree::detail {
namespace {

/// The cells that are open to water and joined to `top` without going above it.
std::set<Index> flooded(const Grid& grid, Index top) {
  std::set<Index> cells{top};
  for (std::vector<Index> pending{top}; !pending.empty();) {
    const Index at = pending.back();
    pending.pop_back();
    for (const Index side : sidesOf(at, grid.pitch())) {
      if (grid.heightOf(side) <= grid.heightOf(top) && isOpen(grid[side]) &&
          cells.insert(side).second)
        pending.push_back(side);
    }
  }
  return cells;
}

void assertHollowIsItsFlood(const Grid& grid, Hollows& hollows, Index top) {
  std::set<Index> topRow;
  bool free = false;
  bool roomBelow = false;
  for (const Index at : flooded(grid, top)) {
    const bool inTopRow = grid.heightOf(at) == grid.heightOf(top);
    if (inTopRow) topRow.insert(at);
    (inTopRow ? free : roomBelow) |= grid[at] == Cell::Empty;
    roomBelow |= grid[at - grid.pitch()] == Cell::Drain;
  }
  const HollowId id = hollows.at(top);
  std::set<Index> listed;
  hollows.forEachRunOf(id, [&](Span run) {
    for (Index at = run.begin; at < run.end; ++at) listed.insert(at);
  });
  RC_ASSERT(listed == topRow);
  RC_ASSERT(hollows.tree().hasRoomBelow(id) == roomBelow);
  RC_ASSERT(hollows.tree().hasRoom(id) == (roomBelow || free));
}

void assertFindsEveryLooseDrop(const Grid& grid, Hollows& hollows) {
  std::vector<HollowId> found;
  std::vector<HollowTree::Stem> stems;
  hollows.findLoose(found, stems);
  for (const HollowTree::Stem& stem : stems) {
    for (HollowId id = stem.lowest; id.row <= stem.highest.row; id = hollows.tree().parentOf(id))
      found.push_back(id);
  }
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
    if (grid[at] != Cell::Water) continue;
    const HollowId id = hollows.at(at);
    RC_ASSERT(std::ranges::count(found, id) == (hollows.tree().hasRoomBelow(id) ? 1 : 0));
  }
}

TEST(Hollows, StayThoseOfTheGridAsCellsOpenCloseFillAndEmpty) {
  forSeeds(150, [](Random& random) {
    // Some rows cross from one word of bits to the next, and some lakes are deep enough for trunks.
    const Size size = random.chance(1, 4) ? Size{random.between(60, 140), random.between(2, 8)}
                                          : Size{random.between(1, 14), random.between(2, 60)};
    const int walls = random.between(0, 50);
    const auto anyCell = [&](int emptyInAHundred) {
      if (random.chance(walls, 100)) return random.chance(1, 200) ? Cell::Drain : Cell::Wall;
      return random.chance(emptyInAHundred, 100) ? Cell::Empty : Cell::Water;
    };
    Grid grid(size);
    for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
      if (grid[at] != Cell::Outside) grid.set(at, anyCell(0));
    }
    Effort effort;
    Hollows hollows(grid, LiquidView(grid, Cell::Water), effort);
    const auto paint = [&](const Rect& row, Cell cell) {
      grid.fill(row, cell);
      const Span span = grid.rowOf(row, row.low.height);
      hollows.update(span);
      if (row.low.height < grid.top()) hollows.update(span.shifted(grid.pitch()));
    };
    std::vector<Rect> bubbles;
    for (int change = 0; change < 200; ++change) {
      const Point at = randomPoint(random, size);
      const Rect row =
          Rect{at, at.moved(random.chance(1, 8) ? random.between(1, 70) : 0, 0)}.clipped(
              size.bounds());
      const Cell cell = anyCell(30);
      paint(row, cell);
      if (cell == Cell::Empty) bubbles.push_back(row);
      for (; !bubbles.empty() && random.chance(1, 3); bubbles.pop_back())
        paint(bubbles.back(), Cell::Water);
      if (random.chance(9, 10)) hollows.noteUse();
      const Index asked = grid.indexOf(randomPoint(random, size));
      if (isOpen(grid[asked])) assertHollowIsItsFlood(grid, hollows, asked);
      if (random.chance(1, 8)) assertFindsEveryLooseDrop(grid, hollows);
    }
  });
}

}  // namespace
}  // namespace scree::detail

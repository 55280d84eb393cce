// A *bubble* is a few empty cells inside a body of liquid, or one cell of a lighter liquid.
//
// The highest drops flow first. If the bubble is the only place that they can sink to, and nothing
// on their way reacts, each ends in it. So the rows between it and the surface need not be read.
#pragma once

#include <vector>

#include "engine/flow/backlog.hpp"
#include "engine/flow/pools.hpp"

namespace scree::detail {

class Bubble {
 public:
  Bubble(const Grid& grid, Cell liquid, Pools& pools, Effort& effort)
      : grid_(grid), view_(grid, liquid), pools_(pools), effort_(effort) {}

  /// Looks for a bubble among the changed cells.
  bool find(std::span<const Backlog::Entry> changes);
  /// From the lowest.
  std::span<const Index> cells() const { return cells_; }

  /// Lists, from the highest, the drops that would fill the bubble; false if only a full flow can
  /// tell. The bubble must already be filled in the grid. `loose` are all the drops that can then
  /// get lower, and `room` is a free cell that the liquid joins to the bubble.
  bool findDrops(Index room, std::span<const Span> loose, std::vector<Span>& drops);

 private:
  void keepThoseJoinedToTheLowest();
  bool isInertAndSubmerged() const;
  Index surfaceUnder(Index room);
  bool fallsToTheSurface(Index drop) const;

  const Grid& grid_;
  LiquidView view_;
  Pools& pools_;
  Effort& effort_;
  std::vector<Index> cells_;
  /// The runs of the lowest level that has room, from the left.
  std::vector<Span> surface_;
};

}  // namespace scree::detail

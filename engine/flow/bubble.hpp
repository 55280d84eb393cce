// A few empty cells inside a body of liquid, or one of a lighter liquid, and the drops that fill
// them.
//
// The highest drops flow first. If the bubble is all the room that they have, and they can meet
// nothing to react with, each ends in it. So no row between it and the surface needs a look.
#pragma once

#include <vector>

#include "engine/flow/backlog.hpp"
#include "engine/flow/pools.hpp"

namespace scree::detail {

class Bubble {
 public:
  Bubble(const Grid& grid, Cell liquid, Pools& pools, Effort& effort)
      : grid_(grid), sight_(grid, liquid), pools_(pools), effort_(effort) {}

  /// Looks for one among the changes.
  bool find(std::span<const Backlog::Entry> changes);
  /// From the lowest.
  std::span<const Index> cells() const { return cells_; }

  /// For the world with the bubble filled, in which `loose` are all the loose drops and the liquid
  /// leads from the bubble to a free cell, `room`. Lists the drops that filled it, from the
  /// highest; unless that takes the full rules.
  bool findDrops(Index room, std::span<const Span> loose, std::vector<Span>& drops);

 private:
  void keepThoseJoinedToTheLowest();
  bool isInertAndSubmerged() const;
  Index surfaceUnder(Index room);
  bool fallsToTheSurface(Index drop) const;

  const Grid& grid_;
  Sight sight_;
  Pools& pools_;
  Effort& effort_;
  std::vector<Index> cells_;
  /// The runs of the lowest level that has room, from the left.
  std::vector<Span> surface_;
};

}  // namespace scree::detail

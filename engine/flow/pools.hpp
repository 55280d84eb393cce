// What a drop finds in its own row: an edge to fall from, or a free cell to rest in.
//
// A *run* is a row's stretch of cells that are open to the liquid. The runs of one row that hollows
// join are a *level*, and a level with no edge is a *basin*.
#pragma once

#include <span>

#include "engine/flow/hollows.hpp"

namespace scree::detail {

/// Every cell that is passed in must be open to the liquid.
class Pools {
 public:
  /// The cell from which a drop gets lower; nowhere in a basin.
  struct Edge {
    Index at = nowhere;
    /// Where the drop sets out along the edge's run: its own cell, or the mouth at which it comes
    /// up in a joined run. Nowhere, under format 2's rules, if that is another run.
    Index from = nowhere;
  };

  Pools(const Grid& grid, const LiquidView& view, Hollows& hollows, Effort& effort);

  /// Whether a free cell or a drain can be reached from `at` without going higher.
  bool hasRoom(Index at) { return view_.free(at) || tree_.hasRoom(hollows_.at(at)); }
  bool canGetLower(Index at) {
    return view_.free(at - grid_.pitch()) || tree_.hasRoomBelow(hollows_.at(at));
  }
  Edge firstEdge(Index at, Side lean) {
    return view_.free(at - grid_.pitch()) ? Edge{at, at} : findEdge(at, lean);
  }
  /// The first edge in part of a run, going towards `side`; or nowhere.
  Index edgeIn(Span part, Side side);
  /// The same, from `at` to the end of its run, whose row must have been read.
  Index edgeFrom(Index at, Side side) {
    const Index end = runs_.nearest(Runs::closed, at, side);
    return edgeIn(side == Side::Right ? Span{at, end} : Span{end + 1, at + 1}, side);
  }
  /// Where a drop at `at` in a basin comes to rest; nowhere if the basin is full.
  Index freeCell(Index at, Side lean) { return view_.free(at) ? at : findFreeCell(at, lean); }
  /// `at`, or the lowest cell under it such that a drop would find nothing but its own liquid in
  /// the levels on its way there.
  Index downThroughFullLevels(Index at) {
    const HollowId id = hollows_.at(at);
    return at - (id.row - tree_.lowestFullRow(id)) * grid_.pitch();
  }

  bool levelIsFull(Index at) { return tree_[hollows_.at(at)].free == 0; }
  /// The one cell in which a drop at `at` must end, whatever its way; nowhere if none is known.
  Index onlyRoomUnder(Index at) { return hollows_.onlyRoomOf(hollows_.at(at)); }

  Span spanOfRun(Index at) const {
    return hollows_.hasRead(at) ? runs_.runAround(at) : view_.runAround(at);
  }
  /// The nearest cell from `at` that does not hold the liquid.
  Index pastTheLiquid(Index at, Side side) {
    hollows_.readUpTo(at);
    return runs_.nearest(Runs::notWet, at, side);
  }
  /// The same, within `most` cells, and in a row that has been read; or nowhere.
  Index pastTheLiquid(Index at, Side side, int most) const {
    return runs_.first(Runs::notWet,
                       side == Side::Right ? Span{at, at + most} : Span{at - most, at}, side);
  }
  Span wetAround(Index at) {
    return {pastTheLiquid(at, Side::Left) + 1, pastTheLiquid(at, Side::Right)};
  }
  /// As much of that as lies in `within`.
  Span wetAround(Index at, Span within) const {
    const Index left = runs_.first(Runs::notWet, {within.begin, at}, Side::Left);
    const Index right = runs_.first(Runs::notWet, {at, within.end});
    return {left == nowhere ? within.begin : left + 1, right == nowhere ? within.end : right};
  }
  /// The runs of the level that holds `at`, from the left. The next call reuses the list.
  const std::vector<Span>& levelOf(Index at);

  std::size_t bytes() const { return roomFor(level_, runMarks_, hollowMarks_); }

 private:
  Edge findEdge(Index at, Side lean);
  Edge edgeInJoinedRuns(Index at, Side lean);
  Index nearestEdge(std::span<const Span> runs, Index at, Side lean);
  void addRunsJoinedTo(Span run);
  Index findFreeCell(Index at, Side lean);

  const Grid& grid_;
  LiquidView view_;
  Hollows& hollows_;
  const Runs& runs_;
  const HollowTree& tree_;
  Effort& effort_;
  std::vector<Span> level_;
  /// The latest search for joined runs that reached each run, by its first column, and each hollow
  /// under them.
  std::vector<Count> runMarks_;
  std::vector<Count> hollowMarks_;
  Count searches_ = 0;
};

}  // namespace scree::detail

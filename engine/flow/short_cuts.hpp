// Skips the stretch of a drop's way that an earlier drop has taken, as among scattered walls.
//
// Rows are grouped in bands of 4, of 16, and so on; each size is a *rank*. A *short cut* leads from
// the first edge that a way takes in a band to the first that it takes under that band. A way fills
// from its end, so a short cut holds while it leads to an edge, and nothing but filling has changed
// the rows that it crosses.
#pragma once

#include <array>
#include <vector>

#include "engine/flow/pools.hpp"

namespace scree::detail {

class ShortCuts {
 public:
  ShortCuts(const Grid& grid, Pools& pools) : grid_(grid), pools_(pools) {}

  /// Begins to follow a way, somewhere under `edge`.
  void startAt(Index edge, Side lean);
  /// Call this with each edge that the way takes, including those that it returns. Returns a later
  /// edge of the way, or nowhere if no short cut is known.
  Index onFrom(Index edge);

  void noteChange(Height lowest, Height highest) {
    constexpr int manyRows = 64;
    cuts_.empty() || highest - lowest > manyRows ? forget() : noteRows(lowest, highest);
  }
  void forget() { forgotten_ = ++changes_; }
  void release() { cuts_ = std::vector<Cut>(); }

  std::size_t bytes() const { return roomFor(cuts_); }

 private:
  static constexpr int ranks = 6;

  struct Cut {
    Index from = nowhere;
    Index to = nowhere;
    Count changesBefore = -1;
  };

  static std::size_t bandOf(Height height, int rank) {
    return static_cast<std::size_t>(height.value) >> (2 * rank + 2);
  }
  void noteRows(Height lowest, Height highest);
  Cut& cutFrom(Index edge, int rank);
  bool holds(const Cut& cut, int rank);

  const Grid& grid_;
  Pools& pools_;
  /// A hash table by edge, rank and lean; a new entry replaces an old. Empty until ways prove long.
  std::vector<Cut> cuts_;
  Count edgesTaken_ = 0;
  Count changes_ = 0;
  Count forgotten_ = 0;
  /// The latest change in each band of each rank.
  std::array<std::vector<Count>, ranks> changed_;

  Side lean_ = Side::Left;
  Height latest_;
  /// The edge by which the way came into its present band of each rank, if that is known.
  std::array<Index, ranks> entries_{};
};

}  // namespace scree::detail

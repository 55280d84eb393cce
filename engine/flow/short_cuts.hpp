// Where the ways of drops from different edges have run together, among scattered walls.
//
// Rows are grouped in bands of 4, of 16, and so on. The first edge that a way takes in a band
// remembers the first that it takes under that band. Filling only takes the tail off a way, so a
// short cut holds while its end is an edge and nothing else has changed in the rows that it
// crosses.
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
  /// Must be told of each edge that the way takes from there, or is sent to. Returns a later edge
  /// of it, or nowhere.
  Index onFrom(Index edge);

  void noteChange(Height lowest, Height highest);
  void forget() { forgotten_ = ++changes_; }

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
  Cut& cutFrom(Index edge, int rank);
  bool holds(const Cut& cut, int rank);

  const Grid& grid_;
  Pools& pools_;
  /// The latest for each hash of an edge, rank and lean. Empty until ways have proved long.
  std::vector<Cut> cuts_;
  Count edgesTaken_ = 0;
  Count changes_ = 0;
  Count forgotten_ = 0;
  /// The latest change in each band of each rank.
  std::array<std::vector<Count>, ranks> changed_;

  Side lean_ = Side::Left;
  Height latest_;
  /// The edge by which the way came into its present band of each rank, if that is known.
  std::array<Index, ranks> gates_{};
};

}  // namespace scree::detail

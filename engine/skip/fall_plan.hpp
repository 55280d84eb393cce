// How far each body of a collapse falls, without lowering it row by row.
//
// A body falls as far as the gap under it, plus the fall of whatever is at the bottom of that gap.
// The least such sum is a shortest path to something that stands still.
#pragma once

#include <vector>

#include "engine/skip/clusters.hpp"

namespace scree {

class FallPlan {
 public:
  FallPlan(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  /// The spans that move, lowest first: in that order none lands on one that has yet to leave.
  const std::vector<FallingSpan>& plan(const Clusters& clusters);
  int dropOf(Clusters::Body body) const { return drops_[body]; }
  /// The gaps count twice, to allow for the heap of Dijkstra's algorithm, which is no larger.
  std::size_t bytes() const {
    return detail::roomFor(drops_, gaps_, gaps_, probes_, deeperProbes_, falling_);
  }

 private:
  using Body = Clusters::Body;

  struct Gap {
    Body lower;
    Body upper;
    int rows;
  };

  int probeBelow(const Clusters& clusters, Body body);
  bool probeRow(const Clusters& clusters, Body body, Span row, int gap);
  void shortenThroughGaps();

  const Grid& grid_;
  Effort& effort_;
  std::vector<int> drops_;
  std::vector<Gap> gaps_;
  std::vector<Span> probes_;
  std::vector<Span> deeperProbes_;
  std::vector<FallingSpan> falling_;
};

}  // namespace scree

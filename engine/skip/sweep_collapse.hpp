// A collapse of very many small pieces, in sweeps over the whole world.
//
// It finds the same shortest paths as FallPlan. But it meets the cells in their order, so it has
// nothing to sort, and the rocks that ride need no entry in any list.
#pragma once

#include <vector>

#include "engine/world/motion.hpp"

namespace scree::detail {

class SweepCollapse {
 public:
  SweepCollapse(Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  /// Finds how far each cluster falls. Returns whether any does.
  bool plan();
  /// How many runs of rigid cells fall.
  std::size_t fallingRuns() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(runs_, [&](Node root) { return drops_[root] > 0; }));
  }
  /// As FallPlan::plan() gives them.
  std::vector<FallingSpan> fallingSpans();
  /// These return the rows that have changed. The first is for a world with no liquid.
  Rect carryOut();
  Rect carryOutAmongLiquids();

  std::size_t bytes() const { return roomFor(runs_, parents_, drops_, gaps_, gaps_) + queued_; }

 private:
  /// A set of the union-find that joins runs into clusters. Node 0 is everything that stands still.
  using Node = std::uint32_t;
  using Rows = std::uint16_t;

  struct Gap {
    Node lower;
    Node upper;
    Rows rows;
  };

  Node rootOf(Node node);
  Node join(Node a, Node b);
  void scanRun(Span run, Height height);
  void scanRows();
  void shortenThroughGaps();
  template <class Visit>
  void forEachRowThatFalls(Visit visit);

  Grid& grid_;
  Effort& effort_;
  /// The node of each run of rigid cells, in the grid's order. After plan(), its cluster's root.
  std::vector<Node> runs_;
  std::vector<Node> parents_;
  std::vector<Rows> drops_;
  std::vector<Gap> gaps_;
  std::size_t queued_ = 0;
  /// For each column, the height of the highest solid so far, and the node that it falls with.
  std::vector<Rows> tops_;
  std::vector<Node> carriers_;
};

}  // namespace scree::detail

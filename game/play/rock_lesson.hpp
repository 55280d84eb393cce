// What one rock did to its column's stack of checkpoints, for the debug panel.
#pragma once

#include "engine/skip/simulation.hpp"

namespace scree {

/// A column's stack, and then those that it joins, from where it does.
struct StackChain {
  struct Link {
    Point checkpoint;
    Column owner;
  };
  std::vector<Link> links;
  Point tip;
};

StackChain chainOf(const Simulation& simulation, Column column);

struct RockLesson {
  Column column;
  std::vector<Point> popped;
  std::vector<Point> pushed;
  /// The last cell of its path that was remembered, and where it stopped.
  Point resumed;
  Point rest;
  int rowsSkipped = 0;
};

/// Where the next rock down a column's stack would come from: that of the last, or else the top.
Point sourceOfStack(const Simulation& simulation, Column column);

/// `drop` must drop one rock from that source, which must be open.
RockLesson learnFrom(const Simulation& simulation, Column column,
                     const std::function<void()>& drop);

}  // namespace scree

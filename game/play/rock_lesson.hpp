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
  Point source;
  std::vector<Point> popped;
  std::vector<Point> pushed;
  /// The last cell of its path that was remembered, and where it stopped.
  Point resumed;
  Point rest;
  int rowsSkipped = 0;
};

/// The top of the open shaft at `cell`, or above it; or the source of that column's stack, if that
/// is in the shaft. None if the column is solid from there up.
std::optional<Point> sourceAbove(const Simulation& simulation, Point cell);

/// `drop` must drop one rock from `source`, which must be open.
RockLesson learnFrom(const Simulation& simulation, Point source, const std::function<void()>& drop);

}  // namespace scree

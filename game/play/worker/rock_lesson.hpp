// What one rock did to its column's stack of checkpoints, for the debug panel.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/world/coordinates.hpp"

namespace scree {

class Simulation;

/// The checkpoints on a column's path. Where that joins another column's path, they go on with
/// those of the other column.
struct StackChain {
  struct Link {
    Point checkpoint;
    Column owner;
  };
  Column column;
  std::vector<Link> links;
  Point tip;
};

StackChain chainOf(const Simulation& simulation, Column column);

struct RockLesson {
  Point source;
  std::vector<Point> popped;
  std::vector<Point> pushed;
  /// The cell from which it had to be rolled, as the stack knew its path up to there; and its end.
  Point resumed;
  Point rest;
  int rowsSkipped = 0;
  /// The session's, just after the rock was dropped.
  Count revision = 0;
};

/// The top of the open shaft at `cell`, or above it; or the source of that column's stack, if that
/// is in the shaft. None if the column is solid from there up.
std::optional<Point> sourceAbove(const Simulation& simulation, Point cell);

/// `drop` must drop one rock from `source`, which must be open.
RockLesson learnFrom(const Simulation& simulation, Point source, const std::function<void()>& drop);

}  // namespace scree

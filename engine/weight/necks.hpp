// Where a disturbed cluster snaps: across a row, if the weight above overhangs all that bears it.
#pragma once

#include "engine/weight/spans.hpp"
#include "engine/world/effort.hpp"
#include "engine/world/vec.hpp"

namespace scree::weight {

struct Snap {
  Spans cells;
  /// -1 or 1 columns, and the edge that it tips over.
  int tips = 0;
  Vec edge;
};

/// The parts that snap off the clusters with a cell in `disturbed`, which is sorted. Each part has
/// such a cell itself.
std::vector<Snap> findSnaps(const Grid& grid, SpanView disturbed, Effort& effort);

/// Tells which clusters a chip might topple. One that only hangs, as on a thread, can but be cut.
class Snappable {
 public:
  Snappable(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort), finder_(grid) {}

  /// False only if no part of the rigid cell's cluster can snap, whichever cells are taken from it.
  bool has(Index cell);

 private:
  const Grid& grid_;
  Effort& effort_;
  ClusterFinder finder_;
  /// The runs of the clusters that only hang.
  IndexMap hanging_;
};

/// The part of a cluster that rises from something much wider, as a turret does from a wall, and is
/// taller than it is wide. It is empty unless the rigid `cell` is in such a part, and that is not
/// held.
Spans towerAt(const Grid& grid, Index cell, Effort& effort);

}  // namespace scree::weight

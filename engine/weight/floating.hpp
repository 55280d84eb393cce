// How a piece floats: it moves a row up or down if that, with the drops that it trades with the
// pool around it, lowers the sum of weight × height. So it has no clock.
#pragma once

#include <functional>

#include "engine/weight/spans.hpp"
#include "engine/world/motion.hpp"

namespace scree::weight {

/// Finds *floaters*: the clusters that liquid may bear up. Each is found at most once.
class FloaterFinder {
 public:
  FloaterFinder(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort), clusters_(grid) {}

  /// The cluster of a rigid cell, if that is a floater; or else none.
  Spans at(Index cell);
  /// In the order of their first cells.
  std::vector<Spans> all();

 private:
  const Grid& grid_;
  Effort& effort_;
  ClusterFinder clusters_;
};

/// Whether a material is rigid, and lighter than stone.
inline bool isLight(const MaterialTable& materials, Cell material) {
  return isRigid(material) && materials.weightOf(material) < weightOfStone;
}
/// Whether a rigid material that is not light counts as such while `beside` touches it.
inline bool isLifted(const MaterialTable& materials, Cell material, Cell beside) {
  return isRigid(material) && isLiquid(beside) && !isLight(materials, material) &&
         materials.weightOf(material) < materials.weightOf(beside);
}
/// Whether a liquid under a floater bears it, so that it does not fall in a collapse.
bool isAfloat(const Grid& grid, SpanView floater);

/// Why a floater has stayed where it is.
struct Calm {
  /// Its hull. A change in this or beside it may move it, as may any other in `pool`...
  Rect hull;
  Rect pool;
  /// ...but for new drops of `liquid`: any number up to this height, and `spareDrops` above it.
  Cell liquid = Cell::Empty;
  Height uselessUpTo{0};
  Count spareDrops = 0;
  /// Nor, if there is no other liquid, does it miss this many drops that leave.
  Count spareHoles = maxSide;
  /// It would have risen, and may in the next settling.
  bool refused = false;
};

/// The rises of one settling. A flow may push a lighter liquid up, and so give back the weight ×
/// height that a floater has spent. It would then bob for ever, if no rise were refused.
class Rises {
 public:
  /// Counts a rise of the hull that begins at `place`, unless the world has been seen to go round.
  bool allows(const Grid& grid, Index place, Effort& effort);

 private:
  IndexMap madeFrom_;
  std::vector<std::uint64_t> worlds_;
};

/// Follows each change to a row, with what a single open cell held before; or else the outside.
using OnChange = std::function<void(Span, Cell before)>;

/// Lets a floater move until it is in balance, and returns nothing; or else says why it did not
/// move.
std::optional<Calm> floatOnce(Grid& grid, SpanView floater, Rises& rises, Watcher* watcher,
                              Effort& effort, const OnChange& changed);

}  // namespace scree::weight

// Long falls. The empty air is scanned once for a whole strip of columns.
//
// Rocks fill an empty column from its bottom, so a binary search finds the top of what has filled.
#pragma once

#include <vector>

#include "engine/world/grid.hpp"

namespace scree {

class OpenAir {
 public:
  explicit OpenAir(const Grid& grid)
      : grid_(grid), strips_(static_cast<std::size_t>(grid.width()) / stripWidth + 1) {}

  /// Where a rock that falls from `from` first has something under it. Adds the rows looked at to
  /// `work`.
  Index fall(Index from, Count& work);

  /// Must follow any change in `zone` other than a rock placed where it stops.
  void forget(const Rect& zone);
  void forgetAll() { ++era_; }

 private:
  static constexpr int stripWidth = 32;

  /// The rows from `bottom` to `top` were empty right across the strip.
  struct Strip {
    Count era = 0;
    int bottom = 0;
    int top = 0;
  };

  static std::size_t stripOf(Column column) {
    return static_cast<std::size_t>(column.value - 1) / stripWidth;
  }
  Index crossStrip(Index from, Count& work);
  int lowestClearRow(Point from) const;

  const Grid& grid_;
  std::vector<Strip> strips_;
  Count era_ = 1;
};

}  // namespace scree

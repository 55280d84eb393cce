// What is known of each column: a stretch of clear air, and a stretch of liquid.
#pragma once

#include <vector>

#include "engine/flow/liquid_view.hpp"

namespace scree::detail {

class Shafts {
 public:
  Shafts(const Grid& grid, Effort& effort)
      : grid_(grid),
        effort_(effort),
        air_(static_cast<std::size_t>(grid.width()) + 2),
        liquid_(air_.size()) {}

  /// The cell to which a drop at `at` falls through clear air, past nothing that could react.
  Index fallThroughAir(Index at);
  /// The first cell above `at` that holds no liquid. `at` must hold one.
  Index aboveLiquid(Index at) {
    const Point bottom = grid_.pointOf(at);
    const Stretch known = liquid_[static_cast<std::size_t>(bottom.column.value)];
    if (!known.holds(bottom.height.value)) return climb(at);
    const Index end = grid_.indexOf({bottom.column, Height(known.end)});
    return isLiquid(grid_[end]) ? climb(at) : end;
  }

  /// `at`, or a cell under it with nothing but liquid between.
  Index downThroughLiquid(Index at) const {
    const Point top = grid_.pointOf(at);
    const Stretch known = liquid_[static_cast<std::size_t>(top.column.value)];
    return known.holds(top.height.value) ? grid_.indexOf({top.column, Height(known.low)}) : at;
  }

  /// Must follow every change.
  [[gnu::always_inline]] void noteChange(Index at) {
    const Point point = grid_.pointOf(at);
    const auto column = static_cast<std::size_t>(point.column.value);
    for (const std::size_t near : {column - 1, column, column + 1})
      cutAir(near, point.height.value);
    if (!isLiquid(grid_[at])) cutLiquid(column, point.height.value);
  }
  void noteChange(Span span);

  std::size_t bytes() const { return roomFor(air_); }

 private:
  /// The heights from `low` up to, but without, `end`.
  struct Stretch {
    int low = 0;
    int end = 0;
    bool holds(int height) const { return height >= low && height < end; }
  };

  Index climb(Index at);
  void cutAir(std::size_t column, int height) {
    if (air_[column].holds(height)) air_[column].low = height + 1;
  }
  void cutLiquid(std::size_t column, int height) {
    Stretch& known = liquid_[column];
    if (!known.holds(height)) return;
    known = height - known.low > known.end - height ? Stretch{known.low, height}
                                                    : Stretch{height + 1, known.end};
  }

  const Grid& grid_;
  Effort& effort_;
  /// Empty cells, with nothing on either side but air or what is fixed.
  std::vector<Stretch> air_;
  std::vector<Stretch> liquid_;
};

}  // namespace scree::detail

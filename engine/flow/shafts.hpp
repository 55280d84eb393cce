// How far a column goes on unchanged, so that what falls or rises in it can cross that in one step.
#pragma once

#include <vector>

#include "engine/flow/liquid_view.hpp"

namespace scree::detail {

/// Each column remembers one stretch of air, one of each liquid, one of some solid, and one of any
/// liquids.
class Shafts {
 public:
  Shafts(const Grid& grid, Effort& effort);

  /// The lowest cell, but none under `limit`, down to which the column holds what `at` does.
  Index downThroughAlike(Index at, Index limit) {
    return at <= limit || grid_[at - grid_.pitch()] != grid_[at] ? at : descend(at, limit);
  }
  /// The first cell above `at` that holds no liquid. `at` must hold one.
  Index aboveLiquid(Index at) {
    const Point bottom = grid_.pointOf(at);
    const Stretch known = liquid_[static_cast<std::size_t>(bottom.column.value)];
    if (!known.holds(bottom.height.value)) return climb(at);
    const Index end = grid_.indexOf({bottom.column, Height(known.end)});
    return isLiquid(grid_[end]) ? climb(at) : end;
  }

  /// Must follow every change.
  [[gnu::always_inline]] void noteChange(Index at, Cell before) {
    const Point point = grid_.pointOf(at);
    const auto column = static_cast<std::size_t>(point.column.value);
    if (std::vector<Stretch>& alike = alikeOf(before); !alike.empty())
      alike[column].cut(point.height.value);
    if (!isLiquid(grid_[at])) liquid_[column].cut(point.height.value);
  }
  void noteChange(Span span);
  void forget();

  std::size_t bytes() const { return (alike_.size() + 1) * roomFor(liquid_); }

 private:
  /// The heights from `low` up to, but without, `end`.
  struct Stretch {
    int low = 0;
    int end = 0;
    bool holds(int height) const { return height >= low && height < end; }
    /// Keeps the longer side.
    void cut(int height) {
      if (holds(height))
        *this = height - low > end - height ? Stretch{low, height} : Stretch{height + 1, end};
    }
  };

  std::vector<Stretch>& alikeOf(Cell cell) {
    return alike_[std::min(static_cast<std::size_t>(grid_.materials().rankOf(cell)),
                           alike_.size() - 1)];
  }
  Index descend(Index at, Index limit);
  Index climb(Index at);

  const Grid& grid_;
  Effort& effort_;
  /// By rank and then by column, with the solids last. Each is empty until it is needed.
  std::vector<std::vector<Stretch>> alike_;
  std::vector<Stretch> liquid_;
};

}  // namespace scree::detail

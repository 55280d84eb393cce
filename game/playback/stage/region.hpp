// A set of cells, kept as stretches of columns.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/world/coordinates.hpp"

namespace scree {

/// Cells of one column, from `low` to `high`.
struct Stretch {
  Height low;
  Height high;
  bool has(Height height) const { return low <= height && height <= high; }
  bool overlaps(Stretch other) const { return low <= other.high && other.low <= high; }
};

class Region {
 public:
  Region() = default;
  static Region all(Size size) {
    Region region;
    for (Column column(1); column.value <= size.width; ++column)
      region.add(column, {Height(1), Height(size.height)});
    return region;
  }

  bool empty() const { return columns_.empty(); }
  /// Lowest first, and apart.
  std::span<const Stretch> in(Column column) const {
    const auto number = static_cast<std::size_t>(column.value);
    return number < columns_.size() ? columns_[number] : std::span<const Stretch>();
  }
  bool has(Point cell) const { return overlaps(cell.column, {cell.height, cell.height}); }
  bool overlaps(Column column, Stretch stretch) const {
    for (const Stretch own : in(column)) {
      if (own.high >= stretch.low) return own.low <= stretch.high;
    }
    return false;
  }
  bool covers(Column column, Stretch stretch) const {
    for (const Stretch own : in(column)) {
      if (own.high >= stretch.high) return own.low <= stretch.low;
    }
    return false;
  }

  void add(Column column, Stretch stretch) {
    const auto number = static_cast<std::size_t>(column.value);
    if (number >= columns_.size()) columns_.resize(number + 1);
    std::vector<Stretch>& own = columns_[number];
    const auto first = std::ranges::lower_bound(own, stretch.low - 1, {}, &Stretch::high);
    const auto end = std::ranges::upper_bound(own, stretch.high + 1, {}, &Stretch::low);
    if (first >= end) {
      own.insert(first, stretch);
      return;
    }
    *first = {std::min(first->low, stretch.low), std::max((end - 1)->high, stretch.high)};
    own.erase(first + 1, end);
  }

 private:
  std::vector<std::vector<Stretch>> columns_;
};

}  // namespace scree

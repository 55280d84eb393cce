// What a collapse does to the liquids in one column.
#pragma once

#include <utility>
#include <vector>

#include "engine/weight/collapse.hpp"

namespace scree::rules::detail {

/// How far a cell falls in a collapse, and the cluster that it is part of or rides on.
struct Fall {
  int rows = 0;
  std::size_t cluster = 0;
  bool operator==(const Fall&) const = default;
};

/// `plan` must have listed its parts before the grid changes.
inline Fall fallIn(weight::Collapse& plan, Index at) {
  const weight::Collapse::Part* const part = plan.partAt(at);
  return part != nullptr ? Fall{plan.pieces()[part->piece].drop, part->piece} : Fall{};
}

/// Carries out a collapse from `lowest` up to `highest`. `fallAt(Index)` tells of the solids as
/// they were before it, and `put(Index, CellContents)` sets a cell of `grid`. Returns the highest
/// cell that it has set.
template <class FallAt, class Put>
Index sinkColumn(const Grid& grid, Index lowest, Index highest, FallAt fallAt, Put put) {
  const Index pitch = grid.pitch();
  std::vector<Cell> displaced;
  Index top = lowest;
  for (Index bottom = lowest; bottom <= highest; bottom += pitch) {
    const Fall fall = isSolid(grid[bottom]) ? fallAt(bottom) : Fall{};
    if (fall.rows == 0) continue;

    // All that is between two cells of the piece goes with it, so that a hollow keeps what it
    // holds.
    top = bottom;
    for (Index at = bottom + pitch; at <= highest; at += pitch) {
      if (isOpen(grid[at])) continue;
      const Fall other = fallAt(at);
      if (other.rows != fall.rows) break;
      if (other == fall) top = at;
    }
    while (isLiquid(grid[top + pitch])) top += pitch;

    Index to = bottom - fall.rows * pitch;
    displaced.clear();
    for (Index at = to; at < bottom; at += pitch) {
      if (isLiquid(grid[at])) displaced.push_back(grid[at]);
    }
    for (Index at = bottom; at <= top; at += pitch, to += pitch) {
      if (!isOpen(grid[at]) || grid[at] != grid[to]) put(to, grid.contents(at));
    }
    displaced.resize(static_cast<std::size_t>(fall.rows), Cell::Empty);
    for (const Cell cell : displaced) put(std::exchange(to, to + pitch), CellContents{cell});
    bottom = top;
  }
  return top;
}

}  // namespace scree::rules::detail

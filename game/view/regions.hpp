// Marks on sets of cells: washes and outlines.
#pragma once

#include <span>

#include "engine/world/grid.hpp"
#include "game/view/canvas.hpp"

namespace scree {

struct RegionStyle {
  Colour colour = 0;
  unsigned wash = 0;
  unsigned outline = 0;
  bool hatched = false;
};

/// `spans` are sorted and disjoint cells of `grid`, each in one row.
void paintRegion(Canvas& canvas, const Camera& camera, const Grid& grid,
                 std::span<const Span> spans, const RegionStyle& style);

/// The width of a thin line that is still clear on this canvas.
inline int hairline(const Camera& camera) { return std::max(1, (camera.canvas().y + 100) / 500); }

}  // namespace scree

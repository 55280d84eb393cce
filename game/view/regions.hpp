// Marks on sets of cells: washes, outlines, and a puzzle's goals.
#pragma once

#include <span>

#include "engine/puzzle/referee.hpp"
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

/// In the order of GoalKind.
inline constexpr std::array goalCaptions{"Fill with rock", "Land mineral", "Clear", "Keep intact"};

Colour colourOf(GoalKind kind);
Colour colourOf(Cell material);

void paintSpout(Canvas& canvas, const Camera& camera, Point spout);
/// The goals as they stand in `shown`, and the spouts.
void paintPuzzle(Canvas& canvas, const Camera& camera, const Referee& referee, const Grid& shown);

/// The width of a thin line that is still clear on this canvas.
inline int hairline(const Camera& camera) { return std::max(1, (camera.canvas().y + 100) / 500); }

}  // namespace scree

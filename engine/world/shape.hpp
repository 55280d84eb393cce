// What a brush or a fill covers.
#pragma once

#include <variant>
#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree {

inline constexpr int maxBrushSize = 512;

/// A round brush, `size` cells across, drawn in straight lines from point to point.
struct Stroke {
  int size = 1;
  std::vector<Point> points;
  bool operator==(const Stroke&) const = default;
};

/// The cells that are like `seed` and joined to it by their sides.
struct Flood {
  Point seed;
  bool operator==(const Flood&) const = default;
};

struct Shape {
  Cell material = Cell::Empty;
  std::variant<Rect, Stroke, Flood> area;
  bool operator==(const Shape&) const = default;
};

/// The cells of `grid` that `shape` covers: sorted, disjoint spans, each within one row.
std::vector<Span> spansOf(const Shape& shape, const Grid& grid);

/// Sorts spans, and joins those that overlap or touch.
void mergeSpans(std::vector<Span>& spans);

namespace detail {

// The same, for work that must be heard from.
std::vector<Span> spansOf(const Shape& shape, const Grid& grid, Effort& effort);
void mergeSpans(std::vector<Span>& spans, Effort& effort);

}  // namespace detail
}  // namespace scree

// What a brush or a fill covers.
#pragma once

#include <variant>
#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"
#include "engine/world/shared.hpp"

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

/// Cells given one by one, as a catch puts down what was moving.
struct Block {
  /// Like cells in one row. A tint here has no grain.
  struct Run {
    Point first;
    int length = 1;
    CellContents contents;
    /// The piece in mid-fall that these rigid cells are part of, from 1; or 0.
    int piece = 0;
    bool operator==(const Run&) const = default;
  };
  /// Disjoint; lowest first, and then from the left.
  std::vector<Run> runs;
  /// How many of its grains are new. The strata of later ones go on from there.
  Count newGrains = 0;

  bool operator==(const Block&) const = default;
  /// Adds a cell that comes after all the others.
  void append(Point cell, CellContents contents, int piece = 0);
  Rect bounds() const;
};

struct Shape {
  Cell material = Cell::Empty;
  std::variant<Rect, Stroke, Flood> area;
  /// If set, this is what is painted, and `area` is a Rect that holds it.
  Shared<Block> block{};
  /// If set, the shape lights what can burn in its area, and paints nothing.
  bool fire = false;
  /// If not 0, the shape is a blast of this radius, and `area` is a Rect of its middle cell alone.
  int blast = 0;
  /// Of a solid material.
  Dye dye = Dye::None;
  /// If set, it covers only the empty cells of its area.
  bool behind = false;
  /// If set, the shape turns the cells of `area`, a Rect, upside down.
  bool flip = false;

  static Shape fireIn(std::variant<Rect, Stroke, Flood> area) {
    return {.area = std::move(area), .fire = true};
  }
  static Shape blastAt(Point middle, int radius) {
    return {.area = Rect{middle, middle}, .blast = radius};
  }
  static Shape flipOf(const Rect& rect) { return {.area = rect, .flip = true}; }
  static Shape of(Block block) {
    const Rect bounds = block.bounds();
    return {Cell::Empty, bounds, Shared(std::move(block))};
  }
  bool operator==(const Shape&) const = default;
  bool paints() const { return !fire && blast == 0; }
};

inline Span spanOf(const Block::Run& run, const Grid& grid) {
  return {grid.indexOf(run.first), grid.indexOf(run.first) + run.length};
}

/// The cells of `grid` that `shape` covers: sorted, disjoint spans, each within one row.
std::vector<Span> spansOf(const Shape& shape, const Grid& grid);

/// Sorts spans, and joins those that overlap or touch.
void mergeSpans(std::vector<Span>& spans);

namespace detail {

// The same, for work that must be heard from.
std::vector<Span> spansOf(const Shape& shape, const Grid& grid, Effort& effort);
void mergeSpans(std::vector<Span>& spans, Effort& effort);

void turnOver(Grid& grid, const Rect& rect, Effort& effort);

}  // namespace detail
}  // namespace scree

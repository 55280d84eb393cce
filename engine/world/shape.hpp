// The shapes of an edit: what each does, and which cells it covers.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/world/dye_list.hpp"
#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"
#include "engine/world/shared.hpp"

namespace scree {

inline constexpr int maxBrushSize = 512;

/// A round brush, `size` cells across, drawn in straight lines from point to point.
struct Stroke {
  int size = 1;
  std::vector<Point> points;
  /// A pen's line, of size 1. It steps diagonally too, so its cells may meet only at their corners.
  bool thin = false;
  bool operator==(const Stroke&) const = default;
};

/// The cells that are like `seed` and joined to it by their sides.
struct Flood {
  Point seed;
  bool operator==(const Flood&) const = default;
};

/// A heavy stick's push on what is left behind its bite.
struct Blow {
  Point at;
  /// -1 or 1 columns.
  int onward = 1;
  int size = 1;
  bool operator==(const Blow&) const = default;
};

/// Cells given one by one, as a catch puts down what was moving.
struct Block {
  /// Equal cells side by side. Of a tint, only the stratum is kept.
  struct Run {
    Point first;
    int length = 1;
    CellContents contents;
    /// The piece in mid-air that these cells are part of, from 1; or 0. Unless it has a speed, it
    /// is rigid and falls straight.
    int piece = 0;
    /// Whether a solid has just been knocked or rubbed out here, which disturbs what is beside it.
    bool struck = false;
    bool operator==(const Run&) const = default;
  };
  /// Of something that tumbles or has been thrown: cells a second, and its spin anticlockwise.
  struct Speed {
    static constexpr double spinsInARadian = 1000;
    static constexpr int most = 1'000'000;

    int across = 0;
    int up = 0;
    int spin = 0;
    auto operator<=>(const Speed&) const = default;
  };
  /// Disjoint; lowest first, and then from the left.
  std::vector<Run> runs;
  /// How many of its grains were newly poured. The tints of later grains go on from there.
  Count newGrains = 0;
  /// Of the first pieces, by their numbers.
  std::vector<Speed> speeds{};
  std::optional<Blow> blow{};

  bool operator==(const Block&) const = default;
  /// Adds a cell that comes after all the others.
  void append(Point cell, CellContents contents, int piece = 0, bool struck = false);
  bool hasSpeed(const Run& run) const { return run.piece > 0 && run.piece <= std::ssize(speeds); }
  bool fallsStraight(const Run& run) const { return run.piece > std::ssize(speeds); }
  /// Whether it says anything that only a tumble has a use for.
  bool upsets() const { return !speeds.empty() || blow || std::ranges::any_of(runs, &Run::struck); }
  Rect bounds() const;
};

using Area = std::variant<Rect, Stroke, Flood>;

/// An area painted with one material.
struct Shape {
  Cell material = Cell::Empty;
  Area area;
  /// Of a solid material.
  Dye dye = Dye::None;
  /// If set, it covers only the empty cells of its area.
  bool behind = false;
  /// Of the cells that it covers, lowest first and then from the left.
  DyeList dyes{};
  bool operator==(const Shape&) const = default;
};

/// Lights what can burn in an area.
struct Fire {
  Area area;
  bool operator==(const Fire&) const = default;
};

struct Blast {
  Point middle;
  int radius = 1;
  bool operator==(const Blast&) const = default;
};

/// Turns the cells of a rectangle upside down.
struct Flip {
  Rect rect;
  bool operator==(const Flip&) const = default;
};

/// Puts down a block, which lies within `bounds`.
struct Cells {
  Rect bounds;
  Shared<Block> block;

  static Cells of(Block block) {
    const Rect bounds = block.bounds();
    return {bounds, Shared(std::move(block))};
  }
  bool operator==(const Cells&) const = default;
};

/// One step of an edit.
struct AnyShape : std::variant<Shape, Fire, Blast, Flip, Cells> {
  using variant::variant;
  AnyShape(Cell material, Area area) : variant(Shape{material, std::move(area)}) {}
  bool operator==(const AnyShape&) const = default;
};

/// The area of a variant that holds a `Shape` or a `Fire`; or else null.
template <class Variant>
auto* areaOf(Variant& act) {
  if (auto* const shape = std::get_if<Shape>(&act)) return &shape->area;
  auto* const fire = std::get_if<Fire>(&act);
  return fire != nullptr ? &fire->area : nullptr;
}

inline Span spanOf(const Block::Run& run, const Grid& grid) {
  return {grid.indexOf(run.first), grid.indexOf(run.first) + run.length};
}

/// The cells of `grid` that `shape` covers: sorted, disjoint spans, each within one row. A blast
/// covers only its middle.
std::vector<Span> spansOf(const AnyShape& shape, const Grid& grid);

/// Sorts spans, and joins those that overlap or touch.
void mergeSpans(std::vector<Span>& spans);

namespace detail {

// The same, for long work that must call a pulse.
std::vector<Span> spansOf(const AnyShape& shape, const Grid& grid, Effort& effort);
void mergeSpans(std::vector<Span>& spans, Effort& effort);

void turnOver(Grid& grid, const Rect& rect, Effort& effort);
/// Fills `span` as `shape` says. It has covered `covered` cells before these.
void fillSpan(Grid& grid, const Shape& shape, Span span, Count covered);

}  // namespace detail
}  // namespace scree

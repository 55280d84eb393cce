// The shape and weight of a piece that is out of the grid. Its places are those that its cells had.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/world/material.hpp"
#include "engine/world/tumble_record.hpp"

namespace scree::weight {

/// Which of the 5 × 5 cells around one are solid.
struct Surroundings {
  static constexpr int reach = 2;
  static constexpr int side = 2 * reach + 1;

  /// Rows from the lowest, each from the left.
  std::uint32_t bits = 0;

  constexpr bool has(int right, int up) const {
    return (bits >> ((up + reach) * side + right + reach) & 1U) != 0;
  }
  /// Whether the middle cell is solid, with nothing on two sides that meet. Of two shapes that
  /// touch, one always does so with such a corner.
  constexpr bool isCorner() const {
    return has(0, 0) && !(has(-1, 0) && has(1, 0)) && !(has(0, -1) && has(0, 1));
  }
};

class Form {
 public:
  /// What a piece is lifted with.
  struct Cells {
    /// Rigid cells, and what is sealed in among them.
    std::vector<PieceCell> own;
    /// The grains and liquid that it spills when it tilts.
    std::vector<PieceCell> load{};
    /// The empty cells of its hold.
    std::vector<Point> air{};
  };
  /// A point that stands for some cells of the volume.
  struct Sample {
    Vec at;
    double volume = 0;
    bool air = false;
  };

  Form(Cells lifted, const MaterialTable& materials);

  Surroundings around(Point cell) const {
    const auto x = static_cast<unsigned>(cell.column - padded_.low.column);
    const auto y = static_cast<unsigned>(cell.height - padded_.low.height);
    const auto width = static_cast<unsigned>(padded_.width());
    return {x < width && y < static_cast<unsigned>(padded_.height()) ? around_[y * width + x] : 0};
  }
  bool covers(Vec own) const { return around(cellAt(own)).has(0, 0); }
  Count cellCount() const { return std::ssize(cells.own) + std::ssize(cells.load); }

  Cells cells;
  Rect bounds;
  double mass = 0;
  double inertia = 0;
  Vec centre;
  /// From the centre to its furthest point.
  double radius = 0;
  /// The rigid cell nearest to the centre.
  PieceCell heart;
  bool brittle = false;
  /// The middles of its corner cells.
  std::vector<Vec> corners;
  std::vector<Sample> samples;

 private:
  template <class Visit>
  void forEachPart(Visit visit) const {
    for (const PieceCell& cell : cells.own) visit(cell);
    for (const PieceCell& cell : cells.load) visit(cell);
  }
  void weigh(const MaterialTable& materials);
  void findSurroundings();
  void takeSamples();

  Rect padded_;
  std::vector<std::uint32_t> around_;
};

}  // namespace scree::weight

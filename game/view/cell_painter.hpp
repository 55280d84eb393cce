// How a cell looks: one colour from afar, and a shaded, textured shape from near.
#pragma once

#include "engine/world/grid.hpp"
#include "game/view/canvas.hpp"
#include "game/view/textures.hpp"

namespace scree {

/// From this many pixels to a cell, cells are drawn with their shapes.
inline constexpr double detailZoom = 3;

class CellPainter {
 public:
  /// The tint of a rigid cell in `grid` is as in Stage::resting. Each cell is patterned and placed
  /// as if it were `offset` from where it is.
  explicit CellPainter(const Grid& grid, glm::ivec2 offset = {})
      : looks_(looksOf(grid.materials())), grid_(grid), offset_(offset) {}

  /// The colours of every `step`th cell of a row, from `first`. Open cells are transparent.
  /// Returns false if the cells are all empty.
  bool shadeRow(Point first, int count, int step, Colour* colours) const;

  /// Draws cells of one row with their shapes, `lowered` pixels below their place, within `clip`.
  void paintRow(Canvas& canvas, const Camera& camera, const Rect& row, int lowered,
                const Box& clip) const;

 private:
  enum class Distance : std::uint8_t { Near, Middle, Far };

  struct Shade {
    Tone tone;
    int brightness = 0;
    /// The cell's place in its material's pattern.
    glm::ivec2 texel{};
  };

  Shade shadeOf(Index index, glm::ivec2 cell, Distance distance) const;
  Finish finishOf(Index index) const;
  unsigned edgesOf(Index index) const;

  const Textures& textures_ = textures();
  const Looks& looks_;
  const Grid& grid_;
  glm::ivec2 offset_;
};

/// A grain in `box`. It fills the corners between the sides that are not among its `edges`.
void paintGrain(Canvas& canvas, const Box& box, const Box& clip, const MaterialLook& look,
                Tone tone, Tint tint, int brightness, unsigned edges);

}  // namespace scree

// The world when a cell is too small to have a shape. Each pixel is the average of the cells that
// it covers, so fine patterns do not shimmer.
#pragma once

#include <functional>

#include "game/view/cell_painter.hpp"

namespace scree {

class FarView {
 public:
  void paint(Canvas& canvas, const Camera& camera, const Grid& grid, const CellPainter& painter,
             const Box& box);

  /// Notes that a tile's cells have changed.
  void invalidate(std::size_t tile);
  /// Must come before paint(). Works on as many of the tiles in view as a frame has time for, tells
  /// `refreshed` of each, and returns whether that was all.
  bool refresh(const Camera& camera, const Grid& grid, const CellPainter& painter,
               const std::function<void(const Rect&)>& refreshed);

  /// The texel under the start of a pixel, and how much of the pixel lies over the next one.
  struct Sample {
    int texel;
    unsigned next;
  };
  static Sample sampleAt(int pixel, double texelsInAPixel);
  /// A texel is 2 to this power cells across.
  static int levelFor(const Camera& camera);

 private:
  /// Each level halves the one before, down to one texel for a tile. The cells are level 0.
  static constexpr int levelCount = 6;

  struct Reduction {
    glm::ivec2 size{};
    ZeroedBuffer<Colour> texels;
    Colour* row(int y) { return texels.data() + std::ptrdiff_t{y} * size.x; }
  };

  void reduceTile(const Rect& tile, const CellPainter& painter);
  bool fetchRow(const Grid& grid, const CellPainter& painter, int level, glm::ivec2 first,
                std::vector<Colour>& texels);

  std::array<Reduction, levelCount> levels_;
  std::vector<bool> fresh_;
  /// Where refresh() left off, so that no tile waits for ever.
  std::size_t nextTile_ = 0;
};

}  // namespace scree

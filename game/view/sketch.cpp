#include "game/view/sketch.hpp"

#include "game/view/looks.hpp"

namespace scree {
namespace {

template <class MaterialAt>
Canvas sketchWith(const Grid& grid, glm::ivec2 size, MaterialAt materialAt) {
  const Looks& looks = looksOf(grid.materials());
  Canvas sketch(size);
  for (int y = 0; y < size.y; ++y) {
    // The lowest row of each band, where a thin pile is sure to show.
    const int height = (size.y - 1 - y) * grid.height() / size.y + 1;
    for (int x = 0; x < size.x; ++x) {
      const Point at = pointAt((2 * x + 1) * grid.width() / (2 * size.x) + 1, height);
      const Cell cell = materialAt(at);
      sketch.row(y)[x] =
          cell == Cell::Empty ? 0x1C2444 : looks.colourOf(cell, grid.dye(grid.indexOf(at)));
    }
  }
  return sketch;
}

}  // namespace

Canvas sketchOf(const Stage& stage, glm::ivec2 size) {
  return sketchWith(stage.resting, size, [&](Point at) { return stage.materialAt(at); });
}

Canvas sketchOf(const Grid& grid, glm::ivec2 size) {
  return sketchWith(grid, size, [&](Point at) { return grid[at]; });
}

void paintGhost(Canvas& canvas, const Camera& camera, const Grid& cells, Point corner) {
  const Looks& looks = looksOf(cells.materials());
  const Rect place{corner, corner.moved(cells.width() - 1, cells.height() - 1)};
  const Box box = camera.boxOf(place);
  const Box seen = box.clipped(canvas.bounds());
  const auto cellOfPixel = [](int pixel, int pixels, int count) {
    return static_cast<int>((2 * Count{pixel} + 1) * count / (2 * Count{pixels}));
  };
  for (int y = seen.low.y; y < seen.high.y; ++y) {
    const int height = cells.height() - cellOfPixel(y - box.low.y, box.size().y, cells.height());
    for (int x = seen.low.x; x < seen.high.x; ++x) {
      const Index at = cells.indexOf(
          pointAt(1 + cellOfPixel(x - box.low.x, box.size().x, cells.width()), height));
      if (cells[at] != Cell::Empty)
        canvas.row(y)[x] = mixed(canvas.row(y)[x], looks.colourOf(cells[at], cells.dye(at)), 190);
    }
  }
}

}  // namespace scree

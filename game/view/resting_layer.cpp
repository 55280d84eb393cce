#include "game/view/resting_layer.hpp"

#include <utility>

#include "game/view/backdrop.hpp"

namespace scree {

void RestingLayer::markDirty(const Box& box) {
  const Box inside = box.clipped(canvas_.bounds());
  if (!inside.empty())
    dirty_.fill({inside.low / blockSide, (inside.high + (blockSide - 1)) / blockSide}, 1);
}

void RestingLayer::paintOn(Canvas& frame, const Stage& stage, const Camera& camera,
                           std::span<const Layer> layers) {
  const bool moved = !camera_ || !camera_->sameViewAs(camera);
  camera_ = camera;
  if (canvas_.size() != camera.canvas()) canvas_ = Canvas(camera.canvas());
  dirty_ = Canvas((camera.canvas() + (blockSide - 1)) / blockSide);

  const Grid& grid = stage.resting;
  tileWrites_.resize(grid.tileCount());
  bool changed =
      std::exchange(hadPieces_, !stage.pieces.empty() || !stage.turning.empty()) || hadPieces_;
  // A cell's look depends on the cells up to two away.
  const auto markTile = [&](const Rect& tile) { markDirty(camera.boxOf(tile.grown(2)).grown(2)); };
  for (std::size_t tile = 0; tile < tileWrites_.size(); ++tile) {
    if (std::exchange(tileWrites_[tile], grid.tileWrites(tile)) == grid.tileWrites(tile)) continue;
    changed = true;
    farView_.invalidate(tile);
    markTile(grid.tileRect(tile));
  }
  behind_ = !farView_.refresh(camera, grid, CellPainter(grid), markTile);
  if (moved || changed) markDirty(ambience_.update(stage, camera, moved));
  markDirty(ambience_.updateHeat(stage, camera, layers));
  if (spent_ || moved) {
    // Wide bands are quicker than rows of blocks.
    constexpr int band = 4 * blockSide;
    for (int y = 0; y < canvas_.size().y; y += band)
      paint(stage, camera, Box{{0, y}, {canvas_.size().x, y + band}}.clipped(canvas_.bounds()));
    dirty_ = {};
  }

  for (int y = 0; y < dirty_.size().y; ++y) {
    const Colour* const blocks = dirty_.row(y);
    for (int x = 0; x < dirty_.size().x; ++x) {
      const int first = x;
      while (x < dirty_.size().x && blocks[x] != 0) ++x;
      if (x > first)
        paint(stage, camera,
              Box{glm::ivec2(first, y) * blockSide, glm::ivec2(x, y + 1) * blockSide}.clipped(
                  canvas_.bounds()));
    }
  }
  // While the camera moves, nothing is worth keeping.
  spent_ = moved;
  if (moved) return std::swap(frame, canvas_);
  frame = canvas_;
}

void RestingLayer::paint(const Stage& stage, const Camera& camera, const Box& box) {
  ambience_.paint(canvas_, box);
  paintGround(canvas_, camera, box);
  const CellPainter painter(stage.resting);
  if (camera.zoom() < detailZoom) {
    farView_.paint(canvas_, camera, stage.resting, painter, box);
    return;
  }
  const Rect cells = camera.cellsIn(box);
  for (Height height = cells.low.height; height <= cells.high.height && !cells.empty(); ++height) {
    painter.paintRow(canvas_, camera, {{cells.low.column, height}, {cells.high.column, height}}, 0,
                     box);
  }
}

}  // namespace scree

// Liquids, drawn over all else, since they are translucent. At rest or in motion, they are layers
// in columns, whose tops are joined into a smooth surface.
#pragma once

#include <span>

#include "game/playback/stage/column_bits.hpp"
#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

/// It caches what it has seen, so it must be given the same stage every time.
class LiquidLayer {
 public:
  /// All the stage's layers, by columns and then from the lowest.
  const std::vector<Layer>& update(const Stage& stage);
  void paint(Canvas& canvas, const Camera& camera, const Stage& stage) const;

 private:
  void readColumn(const Grid& grid, int column);
  void levelPools(const Grid& grid);
  std::span<const Layer> layersOf(int column) const;
  std::vector<float> surfacesOver(const Grid& grid) const;

  TileWatch watch_;
  /// The cells of each liquid that are at rest in the grid.
  std::vector<ColumnBits> resting_;
  std::vector<std::vector<Layer>> byColumn_;
  /// The same, with the top row of each pool made level.
  std::vector<Layer> level_;
  std::vector<Layer> all_;
  /// Where each column begins in `all_`.
  std::vector<std::size_t> starts_;
  bool showedMotion_ = false;
};

}  // namespace scree

// Copies of a grid that share every tile in which they do not differ.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree {

struct Tile {
  static constexpr std::size_t area = std::size_t{Grid::tileSide} * Grid::tileSide;
  /// Rows of `Grid::tileSide`, lowest first.
  std::array<Cell, area> cells{};
  /// Empty if the tile holds no grain, and all its tints are 0.
  std::vector<Tint> tints;
  /// Empty if it holds no dye.
  std::vector<Dye> dyes{};

  std::size_t bytes() const { return sizeof(Tile) + tints.size() + dyes.size() * sizeof(Dye); }
};

/// One entry for each of a grid's tiles; null for a tile with nothing in it. Safe to share between
/// threads.
using Tiles = std::vector<std::shared_ptr<const Tile>>;

/// Follows one tracked grid, so that capturing and restoring cost only the tiles that changed.
class TileMirror {
 public:
  /// A whole world takes a tenth of a second. If the pulse throws, the next call goes on from
  /// there.
  const Tiles& capture(const Grid& grid, const Pulse& pulse = {});
  void restore(Grid& grid, const Tiles& tiles);
  /// Copies at most `most` tiles, and returns whether that was all.
  bool restoreSome(Grid& grid, const Tiles& tiles, std::size_t most);

  /// Whether the grid's tile has been written to since the last capture or restore.
  bool changed(const Grid& grid, std::size_t tile) const {
    return writes_[tile] != grid.tileWrites(tile);
  }

 private:
  void fit(const Grid& grid);

  Tiles tiles_;
  std::vector<std::uint32_t> writes_;
};

namespace detail {
/// The cells and dyes of `tiles`, in a grid that is not tracked.
Grid gridFrom(Size size, const MaterialTable& materials, const Tiles& tiles, const Pulse& pulse);
}  // namespace detail

}  // namespace scree

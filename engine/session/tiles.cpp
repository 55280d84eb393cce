#include "engine/session/tiles.hpp"

#include "engine/world/scan.hpp"

namespace scree {
namespace {

constexpr Count effortOfATile = 256;

/// Calls `visit(Span, offset)` with each row of a tile and where that row starts in a Tile.
template <class Visit>
void forEachRow(const Grid& grid, std::size_t tile, Visit visit) {
  const Rect rect = grid.tileRect(tile);
  Span row = grid.rowOf(rect, rect.low.height);
  for (int offset = 0; offset < rect.height() * Grid::tileSide; offset += Grid::tileSide) {
    visit(row, offset);
    row = row.shifted(grid.pitch());
  }
}

std::shared_ptr<const Tile> copyOut(const Grid& grid, std::size_t number) {
  bool empty = true;
  forEachRow(grid, number, [&](Span row, int) {
    empty = empty && skipRight(grid.cells(), row, Cell::Empty) == row.end;
  });
  if (empty) return nullptr;
  auto tile = std::make_shared<Tile>();
  forEachRow(grid, number, [&](Span row, int offset) {
    std::copy_n(grid.cells() + row.begin, row.length(), tile->cells.data() + offset);
  });
  const auto keep = [&](auto& plane, const auto* source) {
    plane.resize(Tile::area);
    forEachRow(grid, number, [&](Span row, int offset) {
      std::copy_n(source + row.begin, row.length(), plane.data() + offset);
    });
  };
  bool tinted =
      findRight(tile->cells.data(), {0, Tile::area}, MaterialClass::Grain) < Index{Tile::area};
  forEachRow(grid, number, [&](Span row, int) {
    tinted = tinted ||
             std::count(grid.tints() + row.begin, grid.tints() + row.end, Tint{}) < row.length();
  });
  if (tinted) keep(tile->tints, grid.tints());
  if (grid.dyed()) keep(tile->dyes, grid.dyes());
  if (std::ranges::all_of(tile->dyes, [](Dye dye) { return dye == Dye::None; }))
    tile->dyes = std::vector<Dye>();
  return tile;
}

void copyIn(Grid& grid, std::size_t number, const Tile* tile) {
  static const Tile blank;
  if (tile == nullptr) tile = &blank;
  forEachRow(grid, number, [&](Span row, int offset) {
    if (!tile->dyes.empty()) {
      std::copy_n(tile->dyes.data() + offset, row.length(), grid.writableDyes() + row.begin);
    } else if (grid.dyed()) {
      std::fill_n(grid.writableDyes() + row.begin, row.length(), Dye::None);
    }
    std::copy_n(tile->cells.data() + offset, row.length(), grid.cells() + row.begin);
    if (!tile->tints.empty() && grid.tracked()) {
      std::copy_n(tile->tints.data() + offset, row.length(), grid.tints() + row.begin);
    } else if (grid.tracked()) {
      std::fill_n(grid.tints() + row.begin, row.length(), Tint{});
    }
    if (offset == 0) grid.touch(row);
  });
}

}  // namespace

void TileMirror::fit(const Grid& grid) {
  tiles_.resize(grid.tileCount());
  writes_.resize(grid.tileCount());
}

const Tiles& TileMirror::capture(const Grid& grid, const Pulse& pulse) {
  fit(grid);
  Effort effort(pulse);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    if (!changed(grid, tile)) continue;
    tiles_[tile] = copyOut(grid, tile);
    writes_[tile] = grid.tileWrites(tile);
    effort.spend(effortOfATile);
  }
  return tiles_;
}

void TileMirror::restore(Grid& grid, const Tiles& tiles) {
  restoreSome(grid, tiles, grid.tileCount());
}

bool TileMirror::restoreSome(Grid& grid, const Tiles& tiles, std::size_t most) {
  fit(grid);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    if (!changed(grid, tile) && tiles_[tile] == tiles[tile]) continue;
    if (most-- == 0) return false;
    copyIn(grid, tile, tiles[tile].get());
    tiles_[tile] = tiles[tile];
    writes_[tile] = grid.tileWrites(tile);
  }
  return true;
}

Grid detail::gridFrom(Size size, const MaterialTable& materials, const Tiles& tiles,
                      const Pulse& pulse) {
  Grid grid(size, materials);
  Effort effort(pulse);
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    if (!tiles[tile]) continue;
    copyIn(grid, tile, tiles[tile].get());
    effort.spend(effortOfATile);
  }
  return grid;
}

}  // namespace scree

#include "engine/session/tiles.hpp"

#include "engine/world/scan.hpp"

namespace scree {
namespace {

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
  if (findRight(tile->cells.data(), {0, Tile::area}, Cell::Rock) == Tile::area) return tile;
  tile->tints.resize(Tile::area);
  forEachRow(grid, number, [&](Span row, int offset) {
    std::copy_n(grid.tints() + row.begin, row.length(), tile->tints.data() + offset);
  });
  return tile;
}

void copyIn(Grid& grid, std::size_t number, const Tile* tile) {
  static const Tile blank;
  if (tile == nullptr) tile = &blank;
  forEachRow(grid, number, [&](Span row, int offset) {
    std::copy_n(tile->cells.data() + offset, row.length(), grid.cells() + row.begin);
    if (!tile->tints.empty())
      std::copy_n(tile->tints.data() + offset, row.length(), grid.tints() + row.begin);
    if (offset == 0) grid.touch(row);
  });
}

}  // namespace

void TileMirror::fit(const Grid& grid) {
  tiles_.resize(grid.tileCount());
  writes_.resize(grid.tileCount());
}

const Tiles& TileMirror::capture(const Grid& grid) {
  fit(grid);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    if (!changed(grid, tile)) continue;
    tiles_[tile] = copyOut(grid, tile);
    writes_[tile] = grid.tileWrites(tile);
  }
  return tiles_;
}

void TileMirror::restore(Grid& grid, const Tiles& tiles) {
  fit(grid);
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    if (!changed(grid, tile) && tiles_[tile] == tiles[tile]) continue;
    copyIn(grid, tile, tiles[tile].get());
    tiles_[tile] = tiles[tile];
    writes_[tile] = grid.tileWrites(tile);
  }
}

}  // namespace scree

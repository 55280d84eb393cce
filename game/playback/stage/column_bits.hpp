// One bit for each cell of a grid, by columns, kept up with the tiles that change.
#pragma once

#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "engine/world/grid.hpp"

namespace scree {

bool holdsLiquid(const Grid& grid, const Rect& rect);

/// Rows are counted from 0 at the floor, and columns as in a Point.
class ColumnBits {
 public:
  static_assert(Grid::tileSide == 64, "a word holds one column of a tile");

  explicit ColumnBits(Size size)
      : words_((size.height + 63) / 64),
        bits_(static_cast<std::size_t>(size.width + 2) * static_cast<std::size_t>(words_),
              Use::Sparse) {}

  /// False if no bit has ever been set.
  bool used() const { return used_; }
  /// The first row from `row` on whose bit is as `wanted`, or else `end`.
  int next(int column, int row, int end, bool wanted) const {
    for (; row < end; row = (row | 63) + 1) {
      const std::uint64_t word = bits_[column * words_ + row / 64];
      if (const std::uint64_t found = (wanted ? word : ~word) >> row % 64)
        return std::min(end, row + std::countr_zero(found));
    }
    return end;
  }
  int count(int column, int row, int end) const {
    int total = 0;
    for (; row < end; row = (row | 63) + 1) {
      const std::uint64_t word = bits_[column * words_ + row / 64] >> row % 64;
      total +=
          std::popcount(end - row < 64 ? word & ((std::uint64_t{1} << (end - row)) - 1) : word);
    }
    return total;
  }
  /// Whether a bit from `row` up to `end` is set in both this column and the next.
  bool meetsNext(int column, int row, int end) const {
    while ((row = next(column, row, end, true)) < end) {
      const int beside = next(column + 1, row, end, true);
      if (beside == std::exchange(row, beside)) return true;
    }
    return false;
  }

  /// Sets the 64 rows from `row`, which is a multiple of 64. Returns whether any has changed.
  bool set(int column, int row, std::uint64_t word) {
    std::uint64_t& kept = bits_[column * words_ + row / 64];
    if (kept == word) return false;
    kept = word;
    used_ = true;
    return true;
  }
  void setOne(int column, int row, bool on) {
    const std::uint64_t bit = std::uint64_t{1} << row % 64;
    const std::uint64_t word = bits_[column * words_ + row / 64];
    set(column, row, on ? word | bit : word & ~bit);
  }
  /// Sets the cells of a tile by `test(Cell)`, and calls `changed(int column)`.
  template <class Test, class Changed>
  void read(const Grid& grid, const Rect& tile, Test test, Changed changed) {
    std::array<std::uint64_t, Grid::tileSide> words{};
    for (int row = 0; row < tile.height(); ++row) {
      const Cell* const cells = grid.cells() + grid.indexOf(tile.low.moved(0, row));
      for (std::size_t across = 0; across < static_cast<std::size_t>(tile.width()); ++across)
        words[across] |= std::uint64_t{test(cells[across])} << row;
    }
    for (int across = 0; across < tile.width(); ++across) {
      const int column = tile.low.column.value + across;
      if (set(column, tile.low.height.value - 1, words[static_cast<std::size_t>(across)]))
        changed(column);
    }
  }

 private:
  int words_ = 0;
  bool used_ = false;
  ZeroedBuffer<std::uint64_t> bits_;
};

/// Reads a tile's liquids into `bits`, which has an entry for each liquid of the table once any has
/// been seen. Marks the columns that have `changed`, and returns whether the tile holds liquid.
bool readLiquids(std::vector<ColumnBits>& bits, const Grid& grid, const Rect& tile,
                 std::vector<bool>& changed);

/// Tells which tiles of a grid have been written to.
class TileWatch {
 public:
  /// Calls `use(Rect)` with each, the first time with all.
  template <class Use>
  void forEachChanged(const Grid& grid, Use use) {
    const bool first = writes_.empty();
    writes_.resize(grid.tileCount());
    for (std::size_t tile = 0; tile < writes_.size(); ++tile) {
      if (!first && writes_[tile] == grid.tileWrites(tile)) continue;
      use(grid.tileRect(tile));
      writes_[tile] = grid.tileWrites(tile);
    }
  }

 private:
  std::vector<std::uint32_t> writes_;
};

}  // namespace scree

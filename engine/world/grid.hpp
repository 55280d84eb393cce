// The rectangle of cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/world/coordinates.hpp"
#include "engine/world/material.hpp"
#include "engine/world/zeroed_buffer.hpp"

namespace scree {

/// Cells by point or by index. The ring of cells around the world may be read too.
///
/// A *tracked* grid also keeps each grain's tint, and counts the writes to each square tile, so
/// that snapshots and pictures can follow it at the cost of what changed. Dyes take no memory or
/// time until the first is put in.
class Grid {
 public:
  static constexpr int tileSide = 64;

  Grid() : Grid(Size{}) {}
  /// An empty world. Throws InputError past the limits.
  explicit Grid(Size size, const MaterialTable& materials = builtInMaterials());

  /// What its cells are, and the rules that they follow.
  const MaterialTable& materials() const { return *materials_; }
  /// The new table must give each number the same material.
  void setMaterials(const MaterialTable& materials) { materials_ = materials.shared(); }
  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  Rect bounds() const { return size_.bounds(); }
  Height top() const { return Height(size_.height); }

  /// The difference in index between a cell and the one above it.
  Index pitch() const { return pitch_; }
  Index indexOf(Point point) const { return point.height.value * pitch_ + point.column.value; }
  Height heightOf(Index index) const {
    return Height(
        static_cast<int>((static_cast<std::uint64_t>(index) * pitchReciprocal_) >> reciprocalBits));
  }
  Point pointOf(Index index) const {
    const Height height = heightOf(index);
    return {Column(index - height.value * pitch_), height};
  }
  /// One past the highest index that may be read.
  Index indexCount() const { return (size_.height + 2) * pitch_ + 1; }
  /// Every cell of the world, with the outside between its rows.
  Span everything() const { return {pitch_ + 1, size_.height * pitch_ + size_.width + 1}; }
  Span rowOf(const Rect& rect, Height height) const {
    return {indexOf({rect.low.column, height}), indexOf({rect.high.column, height}) + 1};
  }
  /// The rectangle of a span that lies in one row.
  Rect rectOf(Span span) const {
    const Point first = pointOf(span.begin);
    return {first, first.moved(span.length() - 1, 0)};
  }

  Cell operator[](Index index) const { return cells()[index]; }
  Cell operator[](Point point) const { return cells()[indexOf(point)]; }
  const Cell* cells() const { return cells_.data() + margin; }
  /// For bulk writes, which must be followed by touch().
  Cell* cells() { return cells_.data() + margin; }

  CellContents contents(Index index) const { return {cells()[index], tint(index), dye(index)}; }
  void put(Index index, CellContents contents) {
    if (dyed() || contents.dye != Dye::None) [[unlikely]]
      writableDyes()[index] = contents.dye;
    setUndyed(index, contents.material, contents.tint);
  }
  /// As set(), and quicker, for a cell that has no dye: any in an undyed grid, and any empty one.
  void setUndyed(Index index, Cell cell, Tint tint) {
    cells()[index] = cell;
    if (!tracked()) return;
    tints_[index] = tint;
    ++tileWrites_[tileOf(pointOf(index))];
  }
  void set(Index index, Cell cell, Tint tint = {}) { put(index, {cell, tint}); }
  void set(Point point, Cell cell) { set(indexOf(point), cell); }
  /// Sets a span that lies in one row.
  void fill(Span span, Cell cell);
  void fill(const Rect& rect, Cell cell);
  /// Dyes a span of solid cells that has just been filled.
  void dyeSpan(Span span, Dye dye) {
    if (dye != Dye::None) std::fill_n(writableDyes() + span.begin, span.length(), dye);
  }
  /// Copies a span in one row of `from`, with its tints and dyes, to the cells from `to` on.
  void copy(const Grid& from, Span span, Index to);
  /// Moves a span in one row down, and leaves it empty.
  void lower(Span span, int rows);

  static Grid withTracking(Grid grid);
  bool tracked() const { return !tints_.empty(); }
  Tint tint(Index index) const { return tracked() ? tints_[index] : Tint{}; }
  const Tint* tints() const { return tints_.data(); }
  Tint* tints() { return tints_.data(); }

  bool dyed() const { return !dyes_.empty(); }
  Dye dye(Index index) const { return dyed() ? dyes_[index] : Dye::None; }
  /// Null unless dyed().
  const Dye* dyes() const { return dyes_.data(); }
  /// For bulk writes, as cells(). An empty cell must be left with no dye.
  Dye* writableDyes();

  std::size_t tileCount() const { return tileWrites_.size(); }
  Rect tileRect(std::size_t tile) const;
  /// Differs from its last value whenever the tile has been written to.
  std::uint32_t tileWrites(std::size_t tile) const { return tileWrites_[tile]; }
  /// Records a write to a span in one row.
  void touch(Span span);

  Count count(Cell cell) const;
  /// A hash of the size and the cells, without tints and dyes. It is the same on every platform.
  std::uint64_t hash() const;
  std::size_t bytes() const { return cells_.size() + tints_.size() + dyes_.size() * sizeof(Dye); }
  /// Compares cells, not tints, dyes or tables.
  bool operator==(const Grid& other) const;

 private:
  /// Lets word-wide scans read a little past either end.
  static constexpr Index margin = 64;
  static constexpr int reciprocalBits = 43;

  std::size_t tileOf(Point point) const {
    return static_cast<unsigned>(point.height.value - 1) / tileSide *
               static_cast<unsigned>(tilesAcross_) +
           static_cast<unsigned>(point.column.value - 1) / tileSide;
  }

  std::shared_ptr<const MaterialTable> materials_;
  Size size_;
  Index pitch_;
  int tilesAcross_;
  std::uint64_t pitchReciprocal_;
  ZeroedBuffer<Cell> cells_;
  ZeroedBuffer<Tint> tints_;
  ZeroedBuffer<Dye> dyes_;
  std::vector<std::uint32_t> tileWrites_;
};

}  // namespace scree

// The grid during a tumble. Its solids are the ground that pieces meet, but for grains that have
// moved in it. Every change to it goes through here.
#pragma once

#include "engine/weight/bodies.hpp"

namespace scree::weight {

class Ground {
 public:
  /// What a grain of the grid is doing.
  enum class Grain : std::uint8_t {
    Resting,
    /// It would slide but for a piece.
    Leaning,
    /// It moves, or lies on something that may. Pieces plough through these and the next.
    Loose,
    /// It has come to rest again.
    Fallen
  };

  /// `record` may be null.
  Ground(Grid& grid, TumbleRecord* record);

  const Grid& grid() const { return grid_; }
  TumbleRecord* record() const { return record_; }

  /// The outside counts as solid.
  Surroundings around(Point cell) const;
  /// Calls `visit(Point)` with each corner cell in `box`, and some near it.
  template <class Visit>
  void forEachCorner(const Box& box, Visit visit) {
    const Rect cells = Rect{cellAt(box.low), cellAt(box.high)}.clipped(grid_.bounds());
    if (cells.empty()) return;
    for (int up = cells.low.height.value / blockSide; up <= cells.high.height.value / blockSide;
         ++up) {
      for (int across = cells.low.column.value / blockSide;
           across <= cells.high.column.value / blockSide; ++across) {
        for (const Point corner : cornersIn(across, up)) visit(corner);
      }
    }
  }

  Grain grainAt(Index at) const { return grains_[at]; }
  bool isLoose(Index at) const { return grains_[at] == Grain::Loose; }
  bool isSoft(Index at) const { return grains_[at] >= Grain::Loose; }
  void mark(Index at, Grain state);

  /// Takes a solid or a drop out of the grid.
  CellContents take(Index at);
  /// Puts one in a cell that is empty, or whose liquid the caller has taken charge of.
  void put(Index at, CellContents contents, Grain state = Grain::Resting);
  /// Changes a cell's liquid, as pushing it aside does.
  void setLiquid(Index at, Cell liquid);
  /// Moves a loose grain to an open cell. Any liquid there takes its place.
  void slide(Index from, Index to);

  /// Puts a grain or drop in the first cell from `at` up that has room, or else in the nearest that
  /// no fixed cell parts from it. Returns that cell.
  Index putNear(Index at, CellContents contents, Grain state = Grain::Resting);
  /// The same for an empty cell, with nothing changed.
  Index emptyNear(Index at) { return roomNear(at, false); }
  /// Where a walk from `from` towards `target` ends, if it goes round no fixed cell.
  Index walk(Index from, Point target) const;

  /// For each row that has changed, a span around the changes.
  Spans changes() const;

  int frame = 0;

 private:
  static constexpr int blockSide = 16;
  struct Block {
    std::vector<Point> corners;
    bool stale = true;
  };

  const std::vector<Point>& cornersIn(int across, int up) {
    const std::uint32_t number = blockNumbers_[up * blocksAcross_ + across];
    return number != 0 && !blocks_[number - 1].stale ? blocks_[number - 1].corners
                                                     : findCorners(across, up);
  }
  const std::vector<Point>& findCorners(int across, int up);
  unsigned solidsFrom(Index first) const;
  void forgetCorners(Index at);
  void write(Index at, CellContents contents);
  void note(Index at, Cell was, CellContents becomes);
  Index roomNear(Index at, bool forAGrain);
  Index searchForRoom(bool forAGrain, bool throughRigid);

  Grid& grid_;
  TumbleRecord* record_;
  ZeroedBuffer<Grain> grains_;
  int blocksAcross_;
  /// For each block, its place in `blocks_` from 1; or 0.
  ZeroedBuffer<std::uint32_t> blockNumbers_;
  std::vector<Block> blocks_;
  /// By height.
  Spans changed_;
  /// The last search for room, which the next goes on with if it begins in a cell that this has
  /// reached.
  IndexMap reached_;
  std::vector<Index> queue_;
  std::size_t searched_ = 0;
};

}  // namespace scree::weight

#include "engine/weight/ground.hpp"

namespace scree::weight {

Ground::Ground(Grid& grid, TumbleRecord* record)
    : grid_(grid),
      record_(record),
      grains_(static_cast<std::size_t>(grid.indexCount() + wordCells), Use::Sparse),
      blocksAcross_((grid.width() + 1) / blockSide + 1),
      blockNumbers_(static_cast<std::size_t>(blocksAcross_) *
                        static_cast<std::size_t>((grid.height() + 1) / blockSide + 1),
                    Use::Sparse),
      changed_(static_cast<std::size_t>(grid.height()) + 1) {}

/// One bit for each of eight cells, the first lowest.
inline unsigned Ground::solidsFrom(Index first) const {
  constexpr std::uint64_t lowBits = 0x0101010101010101U;
  const std::uint64_t cells = wordAt(grid_.cells() + first);
  std::uint64_t solid = (cells | cells >> 1 | cells >> 2) & lowBits;
  if (solid == 0) return 0;
  if (first >= 0) {
    std::uint64_t marks = 0;
    std::memcpy(&marks, grains_.data() + first, sizeof marks);
    static_assert(static_cast<int>(Grain::Loose) == 2 && static_cast<int>(Grain::Fallen) == 3);
    solid &= ~(marks >> 1);
  }
  return static_cast<unsigned>(solid * 0x0102040810204080U >> 56);
}

Surroundings Ground::around(Point cell) const {
  constexpr int reach = Surroundings::reach;
  constexpr int side = Surroundings::side;
  constexpr unsigned wholeRow = (1U << side) - 1;
  if (!grid_.bounds().contains(cell)) return {(1U << side * side) - 1};
  Surroundings found;
  Index first = grid_.indexOf(cell.moved(-reach, -reach));
  for (int row = 0; row < side; ++row, first += grid_.pitch()) {
    const int height = cell.height.value - reach + row;
    const bool inside = height >= 1 && height <= grid_.height();
    found.bits |= (inside ? solidsFrom(first) & wholeRow : wholeRow) << row * side;
  }
  return found;
}

const std::vector<Point>& Ground::findCorners(int across, int up) {
  std::uint32_t& number = blockNumbers_[up * blocksAcross_ + across];
  if (number == 0) {
    blocks_.emplace_back();
    number = static_cast<std::uint32_t>(blocks_.size());
  }
  Block& block = blocks_[number - 1];
  block.stale = false;
  block.corners.clear();
  const Point low = pointAt(across * blockSide, up * blockSide);
  const Rect cells = Rect{low, low.moved(blockSide - 1, blockSide - 1)}.clipped(grid_.bounds());
  for (Height height = cells.low.height; height <= cells.high.height; ++height) {
    for (Column column = cells.low.column; column <= cells.high.column; column = column + 8) {
      const Index first = grid_.indexOf({column, height});
      unsigned found = solidsFrom(first);
      if (found == 0) continue;
      found &= ~(solidsFrom(first - 1) & solidsFrom(first + 1)) &
               ~(solidsFrom(first - grid_.pitch()) & solidsFrom(first + grid_.pitch()));
      for (; found != 0; found &= found - 1) {
        const Point corner{column + std::countr_zero(found), height};
        if (corner.column <= cells.high.column) block.corners.push_back(corner);
      }
    }
  }
  return block.corners;
}

void Ground::forgetCorners(Index at) {
  const Point cell = grid_.pointOf(at);
  for (const int up : {-1, 1}) {
    for (const int right : {-1, 1}) {
      const std::uint32_t number =
          blockNumbers_[(cell.height.value + up) / blockSide * blocksAcross_ +
                        (cell.column.value + right) / blockSide];
      if (number != 0) blocks_[number - 1].stale = true;
    }
  }
}

void Ground::mark(Index at, Grain state) {
  if (isSoft(at) != (state >= Grain::Loose)) forgetCorners(at);
  grains_[at] = state;
}

inline void Ground::write(Index at, CellContents contents) {
  grid_.put(at, contents);
  Span& row = changed_[static_cast<std::size_t>(grid_.heightOf(at).value)];
  row = row.length() == 0 ? Span{at, at + 1}
                          : Span{std::min(row.begin, at), std::max(row.end, at + 1)};
}

inline void Ground::note(Index at, Cell was, CellContents becomes) {
  if (record_ != nullptr) record_->writes.push_back({frame, at, was, becomes});
}

CellContents Ground::take(Index at) {
  const CellContents taken = grid_.contents(at);
  if (isSolid(taken.material) && !isSoft(at)) forgetCorners(at);
  grains_[at] = Grain::Resting;
  write(at, {});
  note(at, taken.material, {});
  return taken;
}

void Ground::put(Index at, CellContents contents, Grain state) {
  const bool solid = isSolid(contents.material);
  if (solid && state < Grain::Loose) forgetCorners(at);
  grains_[at] = solid ? state : Grain::Resting;
  write(at, contents);
  note(at, Cell::Empty, contents);
}

void Ground::setLiquid(Index at, Cell liquid) { write(at, {liquid}); }

void Ground::slide(Index from, Index to) {
  const CellContents grain = grid_.contents(from);
  write(from, {grid_[to]});
  write(to, grain);
  std::swap(grains_[from], grains_[to]);
  note(from, grain.material, {});
  note(to, Cell::Empty, grain);
}

/// Returns 0 if the search has run out of cells.
Index Ground::searchForRoom(bool forAGrain, bool throughRigid) {
  for (; searched_ < queue_.size(); ++searched_) {
    const Index at = queue_[searched_];
    if (forAGrain ? isOpen(grid_[at]) : grid_[at] == Cell::Empty) return at;
    for (const Index side : {at + grid_.pitch(), at - 1, at + 1, at - grid_.pitch()}) {
      const Cell cell = grid_[side];
      if ((isOpen(cell) || isGrain(cell) || (throughRigid && isRigid(cell))) &&
          reached_.add(side).second)
        queue_.push_back(side);
    }
  }
  return 0;
}

/// There is always room, since whatever is to be put down has left an empty cell in that chamber.
Index Ground::roomNear(Index at, bool forAGrain) {
  Index above = at;
  while (isGrain(grid_[above]) || (!forAGrain && isLiquid(grid_[above]))) above += grid_.pitch();
  if (isOpen(grid_[above])) return above;
  Index room = reached_.find(at) >= 0 ? searchForRoom(forAGrain, false) : 0;
  for (const bool throughRigid : {false, true}) {
    if (room != 0) break;
    reached_ = {};
    reached_.add(at);
    queue_.assign(1, at);
    searched_ = 0;
    room = searchForRoom(forAGrain, throughRigid);
  }
  // Were a piece ever crushed through a wall, its cells would still not be lost.
  return room != 0 ? room : findRight(grid_.cells(), grid_.everything(), Cell::Empty);
}

Index Ground::putNear(Index at, CellContents contents, Grain state) {
  const Index room = roomNear(at, isSolid(contents.material));
  const Cell liquid = grid_[room];
  put(room, contents, state);
  if (liquid != Cell::Empty) setLiquid(emptyNear(room), liquid);
  return room;
}

Index Ground::walk(Index from, Point target) const {
  const auto passes = [&](Point cell) {
    return !isFixed(grid_[cell]) && grid_[cell] != Cell::Outside;
  };
  Point at = grid_.pointOf(from);
  while (at != target) {
    const Point across = at.moved(std::clamp(target.column - at.column, -1, 1), 0);
    const Point along = at.moved(0, std::clamp(target.height - at.height, -1, 1));
    const Point next = across != at && passes(across) ? across : along;
    if (next == at || !passes(next)) break;
    at = next;
  }
  return grid_.indexOf(at);
}

Spans Ground::changes() const {
  Spans rows = changed_;
  std::erase_if(rows, [](Span row) { return row.length() == 0; });
  return rows;
}

}  // namespace scree::weight

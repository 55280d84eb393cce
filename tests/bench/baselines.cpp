#include "tests/bench/baselines.hpp"

#include <algorithm>

#include "engine/skip/simulation.hpp"

namespace scree::bench {
namespace {

/// Calls `pass(Index)` with each cell that a rock reaches after `at`, and returns the last.
template <class Pass>
Index rollFrom(const Cell* cells, Index pitch, Index at, Pass pass) {
  while (true) {
    const Index below = at - pitch;
    const auto isOpen = [&](Index side) {
      return cells[at + side] == Cell::Empty && cells[below + side] == Cell::Empty;
    };
    if (cells[below] == Cell::Empty) {
      at = below;
    } else if (cells[below] == Cell::Rock && isOpen(-1)) {
      at = below - 1;
    } else if (cells[below] == Cell::Rock && isOpen(1)) {
      at = below + 1;
    } else {
      return at;
    }
    pass(at);
  }
}

class Flooder {
 public:
  explicit Flooder(Grid& grid)
      : grid_(grid),
        unseen_(static_cast<std::size_t>(grid.indexCount()), Use::Dense),
        queue_(unseen_.size(), Use::Dense) {}

  void settle() {
    while (findLoose()) dropLoose();
  }

 private:
  /// Lists the cells of each cluster that a flood from the floor does not reach.
  bool findLoose() {
    std::copy_n(grid_.cells(), unseen_.size(), unseen_.data());
    for (Index at = grid_.pitch(); at < 2 * grid_.pitch(); ++at) {
      if (unseen_[at] == Cell::Mineral) flood(at, queue_.data());
    }
    loose_.clear();
    Index* free = queue_.data();
    const Cell* const begin = unseen_.data();
    const Cell* const end = begin + unseen_.size();
    for (const Cell* at = begin;
         (at = static_cast<const Cell*>(std::memchr(at, static_cast<int>(Cell::Mineral),
                                                    static_cast<std::size_t>(end - at))));) {
      loose_.emplace_back(free, flood(static_cast<Index>(at - begin), free));
      free += loose_.back().size();
    }
    return !loose_.empty();
  }

  /// Writes the cluster of `seed` from `first` on, and returns the end of it.
  Index* flood(Index seed, Index* first) {
    Cell* const unseen = unseen_.data();
    const Index pitch = grid_.pitch();
    Index* last = first;
    const auto reach = [&](Index at) {
      if (unseen[at] != Cell::Mineral) return;
      unseen[at] = Cell::Empty;
      *last++ = at;
    };
    reach(seed);
    for (; first != last; ++first) {
      const Index at = *first;
      for (const Index side : {at - 1, at + 1, at - pitch, at + pitch}) reach(side);
    }
    return last;
  }

  /// Lifts the loose clusters out, and puts each back where it lands.
  void dropLoose() {
    Cell* const cells = grid_.cells();
    for (const std::span<const Index> cluster : loose_) {
      for (const Index at : cluster) cells[at] = Cell::Empty;
    }
    for (Index fallen = 0; !loose_.empty(); fallen += grid_.pitch()) {
      const Index next = fallen + grid_.pitch();
      const auto lands = [&](std::span<const Index> cluster) {
        if (std::ranges::all_of(cluster, [=](Index at) { return cells[at - next] == Cell::Empty; }))
          return false;
        for (const Index at : cluster) cells[at - fallen] = Cell::Mineral;
        return true;
      };
      while (std::erase_if(loose_, lands) > 0) {
      }
    }
  }

  Grid& grid_;
  ZeroedBuffer<Cell> unseen_;
  ZeroedBuffer<Index> queue_;
  std::vector<std::span<const Index>> loose_;
};

}  // namespace

void playByStacks(Grid& grid, const Scene& scene) {
  Cell* const cells = grid.cells();
  const Index pitch = grid.pitch();
  const Index topRow = grid.height() * pitch;
  // A path is never longer than the world is high. The spare cache line staggers the stacks.
  const Index room = grid.height() + 16;
  ZeroedBuffer<Index> entries(static_cast<std::size_t>((grid.width() + 1) * room), Use::Dense);
  std::vector<Index*> tops(static_cast<std::size_t>(grid.width()) + 1);
  for (int column = 1; column <= grid.width(); ++column) {
    *(tops[static_cast<std::size_t>(column)] = &entries[column * room]) = topRow + column;
  }
  const auto drop = [&](int column) {
    if (cells[topRow + column] != Cell::Empty) return;
    Index* top = tops[static_cast<std::size_t>(column)];
    while (cells[*top] != Cell::Empty) --top;
    cells[rollFrom(cells, pitch, *top, [&](Index at) { *++top = at; })] = Cell::Rock;
    tops[static_cast<std::size_t>(column)] = top - 1;
  };
  for (const Move& move : scene.moves) {
    const Pour pour = std::get<Pour>(move);
    Column column = pour.start;
    for (Count rock = 0; rock < pour.count; ++rock) {
      drop(column.value);
      column = column == pour.last ? pour.first : column + 1;
    }
  }
  for (const int column : scene.columns) drop(column);
}

void playByWalking(Grid& grid, const Scene& scene) {
  Cell* const cells = grid.cells();
  const Index pitch = grid.pitch();
  for (const Move& move : scene.moves) {
    const Shape& shape = std::get<Shape>(std::get<Paint>(move).shapes.front());
    const Rect rect = std::get<Rect>(shape.area);
    grid.fill(rect, shape.material);
    // The work list is the stretch of each row that the fill, or the row below, has disturbed.
    Span work = grid.rowOf(rect, rect.low.height).widened();
    for (Height height = rect.low.height; work.length() > 0 && height <= grid.top(); ++height) {
      Span left{work.end, work.begin};
      for (Index at = work.begin; at < work.end; ++at) {
        if (cells[at] != Cell::Rock) continue;
        const Index rest = rollFrom(cells, pitch, at, [](Index) {});
        if (rest == at) continue;
        cells[at] = Cell::Empty;
        cells[rest] = Cell::Rock;
        left = {std::min(left.begin, at), std::max(left.end, at + 1)};
        work.end = std::max(work.end, at + 2);
        if (cells[at - 1] == Cell::Rock) at -= 2;
      }
      work = (height <= rect.high.height ? grid.rowOf(rect, height) : left).widened();
      work = work.shifted(pitch);
    }
  }
}

void playByFlooding(Grid& grid, const Scene& scene) {
  Flooder flooder(grid);
  for (const Move& move : scene.moves) {
    const Point hit = stopOf(std::get<Stick>(move), grid);
    if (grid[hit] != Cell::Mineral) continue;
    grid.set(hit, Cell::Empty);
    flooder.settle();
  }
}

}  // namespace scree::bench

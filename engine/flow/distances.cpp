#include "engine/flow/distances.hpp"

namespace scree::detail {

void Distances::survey() {
  if (steps_.empty())
    steps_ = ZeroedBuffer<Steps>(static_cast<std::size_t>(grid_.indexCount()), Use::Dense);
  steps_[nowhere] = sealed;
  cells_.clear();
  for (Height height(1); height <= grid_.top(); ++height) {
    const Span row = grid_.rowOf(grid_.bounds(), height);
    for (Index at = row.begin; at < row.end; ++at) {
      steps_[at] = grid_[at] == Cell::Empty ? 0 : sealed;
      if (steps_[at] == 0 && std::ranges::any_of(sidesOf(at, grid_.pitch()),
                                                 [&](Index side) { return isLiquid(grid_[side]); }))
        cells_.push_back(at);
    }
    effort_.spend(1 + row.length() / 4);
  }
  lowerAround();
  opened_.clear();
  cellsOpened_ = corrections_ = 0;
  known_ = true;
}

void Distances::keepForLater(Span span) {
  opened_.push_back(span);
  cellsOpened_ += span.length();
  known_ = cellsOpened_ <= grid_.size().cells() / 8;
}

inline Index Distances::bestBeside(Index at) const {
  Index best = nowhere;
  for (const Index side : sidesOf(at, grid_.pitch())) {
    if (isOpen(grid_[side]) && steps_[side] < steps_[best]) best = side;
  }
  return best;
}

/// Lowers the bounds around the cells that have opened. Most have filled again, and change nothing.
void Distances::takeInOpened() {
  cells_.clear();
  for (const Span span : opened_) {
    effort_.spend(span.length());
    for (Index at = span.begin; at < span.end; ++at) {
      if (!isOpen(grid_[at])) continue;
      steps_[at] = grid_[at] == Cell::Empty ? 0 : std::min(steps_[at], steps_[bestBeside(at)] + 1);
      cells_.push_back(at);
    }
  }
  opened_.clear();
  cellsOpened_ = 0;
  lowerAround();
}

void Distances::lowerAround() {
  for (std::vector<Index> lowered; !cells_.empty(); cells_.swap(lowered)) {
    lowered.clear();
    for (const Index at : cells_) {
      effort_.spend(1);
      for (const Index side : sidesOf(at, grid_.pitch())) {
        if (!isOpen(grid_[side]) || steps_[side] <= steps_[at] + 1) continue;
        steps_[side] = steps_[at] + 1;
        lowered.push_back(side);
      }
    }
  }
}

std::optional<Index> Distances::walk(Index from, Count most) {
  takeInOpened();
  Index at = from;
  while (grid_[at] != Cell::Empty) {
    const Index best = bestBeside(at);
    if (best == nowhere) return nowhere;
    if (steps_[best] < steps_[at]) {
      cells_.push_back(std::exchange(at, best));
      continue;
    }
    if (most-- == 0) return std::nullopt;
    steps_[at] = steps_[best] + 1;
    ++corrections_;
    effort_.spend(1);
    if (cells_.empty()) continue;
    at = cells_.back();
    cells_.pop_back();
  }
  effort_.spend(std::ssize(cells_) / 2);
  return at;
}

}  // namespace scree::detail

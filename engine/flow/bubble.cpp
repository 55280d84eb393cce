#include "engine/flow/bubble.hpp"

namespace scree::detail {

bool Bubble::find(std::span<const Backlog::Entry> changes) {
  cells_.clear();
  for (const Backlog::Entry& change : changes) {
    if (view_.free(change.at) && !grid_.materials().isFreeFor(view_.liquid(), change.known))
      cells_.push_back(change.at);
  }
  if (cells_.empty()) return false;
  keepThoseJoinedToTheLowest();
  return isInertAndSubmerged();
}

void Bubble::keepThoseJoinedToTheLowest() {
  std::ranges::sort(cells_);
  auto end = cells_.begin() + 1;
  for (auto joined = cells_.begin(); joined != end; ++joined) {
    end = std::partition(end, cells_.end(), [&](Index at) {
      return std::ranges::count(sidesOf(at, grid_.pitch()), *joined) > 0;
    });
  }
  cells_.erase(end, cells_.end());
  std::ranges::sort(cells_);
}

bool Bubble::isInertAndSubmerged() const {
  bool touchesLiquid = false;
  for (const Index at : cells_) {
    for (const Index side : sidesOf(at, grid_.pitch())) {
      if (view_.free(side) && !std::ranges::binary_search(cells_, side)) return false;
      touchesLiquid = touchesLiquid || view_.wet(side);
    }
    // Where several drops are pushed aside, their order matters.
    if (view_.hasPartner(at) || (grid_[at] != Cell::Empty && cells_.size() > 1)) return false;
  }
  return touchesLiquid;
}

/// The cell of the surface at or just under `room`, or nowhere. `room` may be up to two rows
/// higher, as when it lies on a drop that was pushed aside.
Index Bubble::surfaceUnder(Index room) {
  const Index pitch = grid_.pitch();
  for (Index at = room; at >= room - 2 * pitch; at -= pitch) {
    if (!view_.open(at - pitch) || !pools_.hasRoom(at - pitch)) return at;
  }
  return nowhere;
}

/// Whether the drop falls straight into the surface, past nothing that it reacts with.
bool Bubble::fallsToTheSurface(Index drop) const {
  const int rows = grid_.heightOf(drop) - grid_.heightOf(surface_.front().begin);
  if (rows <= 0) return false;
  effort_.spend(rows / 2);
  const Index end = drop - rows * grid_.pitch();
  for (Index at = drop - grid_.pitch(); at > end; at -= grid_.pitch()) {
    if (!view_.free(at) || view_.hasPartner(at)) return false;
  }
  return std::ranges::any_of(surface_, [&](Span run) { return holds(run, end); });
}

/// A drop higher than the surface that could reach the bubble could reach the surface too, and so
/// is among the loose ones. Under the surface all is wet, so only in it could a drop react.
bool Bubble::findDrops(Index room, std::span<const Span> loose, std::vector<Span>& drops) {
  const Index surface = surfaceUnder(room);
  if (grid_.heightOf(surface) <= grid_.heightOf(cells_.back()) ||
      pools_.firstEdge(surface, Side::Left) != nowhere)
    return false;
  surface_ = pools_.levelOf(surface);
  std::ranges::sort(surface_, {}, &Span::begin);
  effort_.spend(std::ssize(surface_));

  auto due = std::ssize(cells_);
  drops.clear();
  for (const Span span : loose) {
    for (Index drop = span.begin; drop < span.end; ++drop) {
      if (due-- == 0 || !fallsToTheSurface(drop)) return false;
      drops.push_back(spanAt(drop));
    }
  }
  for (Span run : surface_) {
    if (view_.mayHavePartner(run)) return false;
    for (; due > 0 && (run.begin = findRight(grid_.cells(), run, view_.liquid())) < run.end; --due)
      drops.push_back(spanAt(run.begin++));
  }
  return due == 0;
}

}  // namespace scree::detail

#include "engine/flow/bubble.hpp"

#include "engine/flow/partners.hpp"

namespace scree::detail {

bool Bubble::find(std::span<const Backlog::Entry> changes) {
  cells_.clear();
  for (const Backlog::Entry& change : changes) {
    if (grid_[change.at] == Cell::Empty && !isFreeFor(sight_.liquid(), change.known))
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
      if (sight_.free(side) && !std::ranges::binary_search(cells_, side)) return false;
      touchesLiquid = touchesLiquid || sight_.wet(side);
    }
    if (hasPartner(grid_, at, sight_.liquid())) return false;
  }
  return touchesLiquid;
}

/// A drop that was pushed aside may lie between the two. Nowhere if more does.
Index Bubble::surfaceUnder(Index air) {
  const Index pitch = grid_.pitch();
  for (Index at = air; at >= air - 2 * pitch; at -= pitch) {
    if (!sight_.open(at - pitch) || !pools_.hasRoom(at - pitch)) return at;
  }
  return nowhere;
}

bool Bubble::lieOnTheSurface(Span drops) const {
  const Span under = drops.shifted(-grid_.pitch());
  return skipRight(grid_.cells(), under, sight_.liquid()) == under.end &&
         std::ranges::any_of(surface_, [&](Span run) { return holds(run, under.begin); });
}

/// A drop higher than the surface that could reach the bubble could reach the surface too, and so
/// is among the loose ones. Under the surface all is wet, so only in it could a drop react.
bool Bubble::findDrops(Index air, std::span<const Span> loose, std::vector<Span>& drops) {
  const Index surface = surfaceUnder(air);
  if (grid_.heightOf(surface) <= grid_.heightOf(cells_.back())) return false;
  surface_ = pools_.levelOf(surface);
  std::ranges::sort(surface_, {}, &Span::begin);
  effort_.spend(std::ssize(surface_));

  auto due = std::ssize(cells_);
  drops.clear();
  for (const Span span : loose) {
    due -= span.length();
    if (!lieOnTheSurface(span)) return false;
    drops.push_back(span);
  }
  for (Span run : surface_) {
    if (mayHavePartner(grid_, run, sight_.liquid())) return false;
    for (; due > 0 && (run.begin = findRight(grid_.cells(), run, sight_.liquid())) < run.end; --due)
      drops.push_back(spanAt(run.begin++));
  }
  return due == 0;
}

}  // namespace scree::detail

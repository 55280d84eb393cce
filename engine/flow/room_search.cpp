#include "engine/flow/room_search.hpp"

namespace scree::detail {

Index RoomSearch::nearestEmpty(Index from) {
  // Measure all distances afresh once as much work has been wasted as that costs.
  if (abandoned_ + distances_.corrections() > grid_.size().cells()) {
    distances_.survey();
    abandoned_ = 0;
  }
  // A walk never ends in a pocket that was sealed after the survey, so it alternates with a search.
  for (Count most = 16;; most *= 2) {
    std::optional<Index> found =
        distances_.known() ? distances_.walk(from, 4 * most) : std::nullopt;
    if (!found) found = search(from, most);
    if (found) return *found;
  }
}

/// Returns nullopt if `most` more cells are not enough.
std::optional<Index> RoomSearch::search(Index from, Count most) {
  if (reached_.empty() || reached_.front() != from) {
    if (places_.empty())
      places_ = ZeroedBuffer<Place>(static_cast<std::size_t>(grid_.indexCount()), Use::Sparse);
    abandon();
    add(from);
  }
  for (; firstUnsure_ < reached_.size(); ++firstUnsure_) {
    const Index at = reached_[firstUnsure_];
    if (grid_[at] == Cell::Empty) return at;
    if (most-- == 0) return std::nullopt;
    effort_.spend(1);
    for (const Index side : sidesOf(at, grid_.pitch())) {
      if (isOpen(grid_[side]) && !has(side)) add(side);
    }
  }
  return nowhere;
}

}  // namespace scree::detail

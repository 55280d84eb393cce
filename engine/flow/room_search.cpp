#include "engine/flow/room_search.hpp"

namespace scree::detail {

std::optional<Index> lowestRoomAbove(Index from, const Grid& grid, Hollows& hollows) {
  const Runs& runs = hollows.runs();
  const auto holdsLiquid = [&](Index at) { return isLiquid(grid[at]); };
  hollows.noteUse();
  for (HollowId id = hollows.at(from);;) {
    const Index over = from + (id.row - grid.heightOf(from).value) * grid.pitch();
    Span rest = hollows.tree()[id].free > 0 ? hollows.reachOf(id) : Span{};
    Index nearest = nowhere;
    for (const Side side : {Side::Left, Side::Right}) {
      Span part = commonPart(rest, side == Side::Left ? Span{0, over + 1} : Span{over, rest.end});
      for (Index at = nowhere; (at = runs.first(Runs::frees, part, side)) != nowhere;) {
        if (runs.labelAt(at) == id.label &&
            std::ranges::any_of(sidesOf(at, grid.pitch()), holdsLiquid)) {
          nearest = at;
          rest.end = std::min(rest.end, 2 * over - at);
          break;
        }
        part = partAfter(at, part, side);
      }
    }
    if (nearest != nowhere) return nearest;
    const HollowId next = hollows.nextWithFreeCell(id);
    if (next == id) return hollows.tree().hasRoom(id) ? std::nullopt : std::optional(nowhere);
    id = next;
  }
}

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

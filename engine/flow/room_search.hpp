// Where liquid goes that is pushed aside under a roof: up to the lowest row with room, or else, and
// always in format 2, to the nearest empty cell.
#pragma once

#include "engine/flow/distances.hpp"
#include "engine/flow/hollows.hpp"

namespace scree::detail {

/// Where liquid that is pushed out of `from` rises to; nowhere if no empty cell can be reached at
/// all, and nullopt if only a search can tell. `hollows` must see all liquids as one.
std::optional<Index> lowestRoomAbove(Index from, const Grid& grid, Hollows& hollows);

/// The nearest empty cell through liquid. The order of the breadth-first search depends only on the
/// solids, so another from the same cell resumes the last. If searches keep starting from new
/// cells, Distances takes over.
class RoomSearch {
 public:
  RoomSearch(const Grid& grid, Effort& effort)
      : grid_(grid), effort_(effort), distances_(grid, effort) {}

  /// Nowhere if there is none.
  Index nearestEmpty(Index from);

  /// Every change must be reported by one of these three, except liquid that takes an open cell.
  void noteEmptied(Index at) {
    distances_.noteOpened(spanAt(at));
    if (!reached_.empty() && has(at))
      firstUnsure_ = std::min<std::size_t>(firstUnsure_, places_[at]);
  }
  void noteClosed() { abandon(); }
  void noteChange(Span span) {
    distances_.noteOpened(span);
    abandon();
  }

  std::size_t bytes() const {
    return distances_.bytes() + roomFor(reached_) + places_.size() * sizeof(Place);
  }

 private:
  using Place = std::uint32_t;

  std::optional<Index> search(Index from, Count most);
  void abandon() {
    abandoned_ += std::ssize(reached_);
    reached_.clear();
    firstUnsure_ = 0;
  }
  bool has(Index at) const { return places_[at] < reached_.size() && reached_[places_[at]] == at; }
  void add(Index at) {
    places_[at] = static_cast<Place>(reached_.size());
    reached_.push_back(at);
  }

  const Grid& grid_;
  Effort& effort_;
  Distances distances_;
  /// The cells of the searches that were dropped since the last survey.
  Count abandoned_ = 0;
  std::vector<Index> reached_;
  /// Where each cell is in `reached_`, if it is there.
  ZeroedBuffer<Place> places_;
  /// The cells of `reached_` before this place are known to hold liquid.
  std::size_t firstUnsure_ = 0;
};

}  // namespace scree::detail

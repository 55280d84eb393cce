// The nearest empty cell through liquid, for what is pushed aside under a roof.
//
// The order of the search depends only on the solids, so a spring goes on from where it left off.
#pragma once

#include <vector>

#include "engine/flow/sight.hpp"

namespace scree::detail {

class RoomSearch {
 public:
  RoomSearch(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  /// Nowhere if there is none.
  Index nearestEmpty(Index from) {
    if (reached_.empty() || reached_.front() != from) {
      if (places_.empty())
        places_ = ZeroedBuffer<Place>(static_cast<std::size_t>(grid_.indexCount()), Use::Sparse);
      forget();
      add(from);
    }
    for (; firstUnsure_ < reached_.size(); ++firstUnsure_) {
      const Index at = reached_[firstUnsure_];
      if (grid_[at] == Cell::Empty) return at;
      effort_.spend(1);
      for (const Index side : {at + grid_.pitch(), at - 1, at + 1, at - grid_.pitch()}) {
        if (isOpen(grid_[side]) && !has(side)) add(side);
      }
    }
    return nowhere;
  }

  /// Must follow the emptying of a liquid cell, and forget() any change to a solid.
  void noteEmptied(Index at) {
    if (!reached_.empty() && has(at))
      firstUnsure_ = std::min<std::size_t>(firstUnsure_, places_[at]);
  }
  void forget() {
    reached_.clear();
    firstUnsure_ = 0;
  }

  std::size_t bytes() const { return roomFor(reached_) + places_.size() * sizeof(Place); }

 private:
  using Place = std::uint32_t;

  bool has(Index at) const { return places_[at] < reached_.size() && reached_[places_[at]] == at; }
  void add(Index at) {
    places_[at] = static_cast<Place>(reached_.size());
    reached_.push_back(at);
  }

  const Grid& grid_;
  Effort& effort_;
  std::vector<Index> reached_;
  /// Where each cell is in `reached_`, if it is there.
  ZeroedBuffer<Place> places_;
  /// All before it hold liquid.
  std::size_t firstUnsure_ = 0;
};

}  // namespace scree::detail

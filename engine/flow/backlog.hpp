// The latest changes that one liquid's records have not been told of.
//
// A reaction changes a few cells several times, and mostly leaves them as they were. A change deep
// in a liquid can cost the records of all the rows above it, so only what lasts is told.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/world/grid.hpp"

namespace scree::detail {

class Backlog {
 public:
  static constexpr std::size_t longest = 8;
  struct Entry {
    Index at = 0;
    /// What the records take the cell to be.
    Cell known = Cell::Empty;
  };

  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == longest; }
  std::span<const Entry> entries() const { return std::span(entries_).first(size_); }

  /// It must not be full.
  void add(Index at, Cell before, Cell after) {
    const std::span listed = std::span(entries_).first(size_);
    if (const auto entry = std::ranges::find(listed, at, &Entry::at); entry == listed.end()) {
      entries_[size_++] = {at, before};
    } else if (entry->known == after) {
      *entry = entries_[--size_];
    }
  }

  /// Empties it. Calls `tell(Index, Cell before)` for each cell, while the later ones
  /// are as they were, since records follow one change at a time.
  template <class Tell>
  void replay(Grid& grid, Tell tell) {
    // The grid must count these as writes, or a pulse that throws would leave them unrestored.
    const auto swap = [&grid](Entry& change) {
      grid.setUndyed(change.at, std::exchange(change.known, grid[change.at]), grid.tint(change.at));
    };
    const std::span changes = std::span(entries_).first(std::exchange(size_, 0));
    for (Entry& change : changes) swap(change);
    for (Entry& change : changes) {
      swap(change);
      tell(change.at, change.known);
    }
  }

 private:
  std::array<Entry, longest> entries_{};
  std::size_t size_ = 0;
};

}  // namespace scree::detail

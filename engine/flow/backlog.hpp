// Changed cells that one liquid's caches (its pools, ways and loose drops) have yet to hear of.
//
// A reaction changes a few cells several times, and mostly leaves them as they were. Reporting a
// change deep in a liquid can drop the caches of all rows above, so only lasting ones are reported.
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
    /// What the caches believe that the cell holds.
    Cell known = Cell::Empty;
  };

  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == longest; }
  std::span<const Entry> entries() const { return std::span(entries_).first(size_); }

  /// The backlog must not be full. A cell that has changed back to what is known leaves it.
  void add(Index at, Cell before, Cell after) {
    const std::span listed = std::span(entries_).first(size_);
    if (const auto entry = std::ranges::find(listed, at, &Entry::at); entry == listed.end()) {
      entries_[size_++] = {at, before};
    } else if (entry->known == after) {
      *entry = entries_[--size_];
    }
  }

  /// Empties the backlog. The caches follow one change at a time, so it undoes all the changes in
  /// the grid, and then redoes each in turn and calls `tell(Index, Cell before)`.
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

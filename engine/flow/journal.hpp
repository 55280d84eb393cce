// Whether a few changes, taken together, have left the world as it was.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/world/grid.hpp"

namespace scree::detail {

/// After many changes it answers no. That is safe: the pour goes on playing drops, and skips none.
class Journal {
 public:
  void begin() {
    entries_.clear();
    open_ = true;
  }
  bool open() const { return open_; }
  void giveUp() { open_ = false; }
  void note(Index at, Cell before) {
    open_ = open_ && entries_.size() < longest;
    if (open_) entries_.push_back({at, before});
  }

  bool endsUnchanged(const Grid& grid) {
    if (!std::exchange(open_, false)) return false;
    // The last changes are the likeliest to have lasted.
    return std::all_of(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) {
      return grid[entry.at] == std::ranges::find(entries_, entry.at, &Entry::at)->before;
    });
  }

 private:
  static constexpr std::size_t longest = 512;
  struct Entry {
    Index at;
    Cell before;
  };

  std::vector<Entry> entries_;
  bool open_ = false;
};

}  // namespace scree::detail

// The cells that have changed, for caches that take them in only when they are next asked
// something. By then many have changed back, and cost nothing.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "engine/world/cell.hpp"

namespace scree::detail {

struct Change {
  /// It lies in one row.
  Span span;
  /// What the cells held, and hold now; the outside if that may be anything.
  Cell before = Cell::Outside;
  Cell after = Cell::Outside;
  /// The liquid that has taken it in already, if any.
  Cell knownTo = Cell::Empty;
};

class ChangeLog {
 public:
  /// How many changes a reader has taken, counted from the first that was ever added.
  using Place = std::uint64_t;

  Place end() const { return end_; }
  bool full() const { return end_ - begin_ == changes_.size(); }
  /// It must not be full.
  void add(Span span, Cell before, Cell after, Cell knownTo) {
    Change& change = changes_[static_cast<std::size_t>(end_++ - begin_)];
    change.span = span;
    change.before = before;
    change.after = after;
    change.knownTo = knownTo;
  }
  /// The changes from `reader` on, which then moves to the end.
  std::span<const Change> take(Place& reader) const {
    const Place first = std::exchange(reader, end_);
    return {changes_.data() + (first - begin_), static_cast<std::size_t>(end_ - first)};
  }
  /// Every reader must be at the end.
  void clear() { begin_ = end_; }

 private:
  std::array<Change, 1024> changes_;
  Place begin_ = 0;
  Place end_ = 0;
};

}  // namespace scree::detail

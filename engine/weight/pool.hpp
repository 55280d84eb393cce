// The liquid around a piece, with the room over it: where drops come from when the piece rises, and
// where they go when it takes their place.
#pragma once

#include <optional>

#include "engine/weight/spans.hpp"

namespace scree::weight {

class Pool {
 public:
  /// A drop or an empty cell, and the height that it counts as having.
  struct Place {
    Index at = 0;
    Height height;
  };

  /// It keeps to `window`, but the rows from `surface` up run on as far as they are open. Cells of
  /// `skipped` are passed through, and never chosen. Of equal cells, it chooses those nearest to
  /// `middle`.
  Pool(const Grid& grid, SpanView skipped, const Rect& window, Height surface, Column middle)
      : grid_(grid),
        skipped_(skipped),
        window_(window),
        surface_(surface),
        middle_(middle),
        seen_(window) {}

  /// Begins at the liquid in `cells`.
  void enter(SpanView cells);
  /// Takes in all that can be reached without rising above `level`.
  void fillTo(Height level);
  /// Whether it has taken in any of the cells.
  bool meets(Span cells) const {
    return std::ranges::any_of(
        runs_, [&](Span run) { return run.begin < cells.end && cells.begin < run.end; });
  }
  /// Up to `count` of the drops that it has taken in, highest first.
  std::vector<Place> highestDrops(std::size_t count);
  /// Up to `count` empty cells, in the order in which a rising level from `level` on reaches them.
  std::vector<Place> lowestRoom(std::size_t count, Height level);

  /// All the cells that it has looked at lie in this, or beside it.
  const Rect& seen() const { return seen_; }
  Count runsSeen() const { return std::ssize(runs_); }

 private:
  void add(Span row);
  void choose(Span cells, Height height, std::size_t count, std::vector<Place>& places) const;
  void keepTheNearest(std::size_t first, std::size_t count, std::vector<Place>& places) const;

  const Grid& grid_;
  SpanView skipped_;
  Rect window_;
  Height surface_;
  Column middle_;
  Rect seen_;
  IndexMap known_;
  /// The open runs that have been reached, and those that are above the level so far.
  Spans runs_;
  Spans waiting_;
};

}  // namespace scree::weight

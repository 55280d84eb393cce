// Ways through large clusters that have led to their support before. They are only hints: each is
// checked against the grid as it is followed, so nothing need report a change.
#pragma once

#include <unordered_map>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree::detail {

/// Whether one lies on the other.
inline bool areStacked(const Grid& grid, Span one, Span other) {
  const Index rise = other.begin > one.begin ? grid.pitch() : -grid.pitch();
  return one.begin + rise < other.end && other.begin < one.end + rise;
}

class Veins {
 public:
  Veins(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  /// Until the next call, no stretch of a vein is followed twice.
  void beginSearch();
  /// A cell of the same cluster as the rigid `run`, as far along its vein as that is still whole.
  Index follow(Span run);
  /// The runs must be stacked.
  void link(Span from, Span to);

  std::size_t bytes() const { return stretches_.size() * (sizeof(Stretch) + 40); }

 private:
  struct Stretch {
    Span run;
    Stretch* next = nullptr;
    Count followedIn = 0;
  };

  Stretch& stretchOf(Span run);

  const Grid& grid_;
  Effort& effort_;
  /// By their first cells.
  std::unordered_map<Index, Stretch> stretches_;
  Count search_ = 0;
};

}  // namespace scree::detail

// For each open cell, a lower bound on the steps through liquid to the nearest empty cell.
//
// Filling a cell only lengthens ways, so the bounds stay true, and a walk raises those that it
// finds too low. A walk on which they fall by one at each step is a shortest way. It tries the
// directions in the rules' order, so it ends in the cell that the rules' search finds.
#pragma once

#include <optional>
#include <vector>

#include "engine/flow/liquid_view.hpp"

namespace scree::detail {

class Distances {
 public:
  Distances(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  bool known() const { return known_; }
  /// Makes every bound exact, by a breadth-first search of the whole world.
  void survey();
  /// Must follow any change that empties or opens a cell.
  void noteOpened(Span span) {
    if (known_) [[unlikely]]
      keepForLater(span);
  }
  /// The nearest empty cell, or nowhere. Returns nullopt once it has raised `most` bounds.
  std::optional<Index> walk(Index from, Count most);
  /// How many bounds have been raised since survey().
  Count corrections() const { return corrections_; }

  std::size_t bytes() const { return roomFor(opened_, cells_) + steps_.size() * sizeof(Steps); }

 private:
  using Steps = std::int32_t;
  static constexpr Steps sealed = 1 << 30;

  void keepForLater(Span span);
  void takeInOpened();
  void lowerAround();
  /// The first of the open neighbours with the fewest steps; nowhere if all are sealed.
  Index bestBeside(Index at) const;

  const Grid& grid_;
  Effort& effort_;
  bool known_ = false;
  Count corrections_ = 0;
  ZeroedBuffer<Steps> steps_;
  std::vector<Span> opened_;
  Count cellsOpened_ = 0;
  /// Scratch: a walk's way so far, or the cells whose neighbours' bounds may be too high.
  std::vector<Index> cells_;
};

}  // namespace scree::detail

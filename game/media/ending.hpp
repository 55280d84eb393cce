// Painting a level by its final state, so that it falls into a picture.
#pragma once

#include "engine/session/journeys.hpp"
#include "game/media/marks.hpp"

namespace scree {

/// Nothing in it changes, so any thread may use it.
class Ending {
 public:
  /// Throws InputError if `level` may not be painted, or nothing is left of it that could be; and
  /// NoEndInSight.
  explicit Ending(Level level, const Pulse& pulse = {});

  const Level& level() const { return journeys_.level(); }
  /// The final state, in the colours that it has already.
  const Grid& grid() const { return grid_; }
  bool takesPaint(Point cell) const { return journeys_.follows(cell); }
  /// The least rectangle that holds every cell that takes paint.
  const Rect& heap() const { return heap_; }
  /// The grains and rigid cells that take none, such as hardened lava.
  Count cellsLeftOut() const { return cellsLeftOut_; }

  /// The level in those colours. It opens at its start, and unless it is a puzzle all of its moves
  /// are its own.
  Level painted(const DyeLayer& dyes, const Pulse& pulse = {}) const;

 private:
  /// Found first, since Journeys waits far longer before it gives up on endless taps.
  Grid grid_;
  Journeys journeys_;
  Rect heap_;
  Count cellsLeftOut_ = 0;
};

/// Whether any of them gives its cells colours one by one, which only painting an ending does.
bool listsDyes(std::span<const Move> moves);

}  // namespace scree

// A pour that lifts floaters between straight walls repeats itself, a few rows higher each time.
// Once one such period has been played, the rest can be copied.
#pragma once

#include <optional>

#include "engine/world/move.hpp"

namespace scree::detail {

class RisingHarbour {
 public:
  /// Remembers the rows that hold `floaters`, with what lies around them. Nothing if those rows are
  /// not between a plain lake and a plain sky.
  static std::optional<RisingHarbour> at(const Grid& grid, const Rect& floaters, const Pour& pour);

  /// After so many more drops, the pour has the same column and lean again, and has added whole
  /// rows.
  Count period() const { return period_; }
  /// For when those drops have been played. If all has only risen, it rises for up to `mostPeriods`
  /// more. Returns how many that was.
  Count repeat(Grid& grid, Count mostPeriods) const;
  /// The rows that repeat() has changed, if it returned `periods`.
  Rect changedBy(Count periods) const;

 private:
  RisingHarbour() = default;

  Grid band_;
  Height lowest_;
  /// The rows up to this are all like the band's highest.
  Height ceiling_;
  int rise_ = 1;
  Count period_ = 0;
};

}  // namespace scree::detail

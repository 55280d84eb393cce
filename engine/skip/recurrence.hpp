// Whether the world, under taps or a pour, has come back to a state that it has been in. From there
// on it must repeat. This is Brent's method: each new state is compared with an earlier copy, which
// is replaced at ever longer intervals.
#pragma once

#include <array>
#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/motion.hpp"

namespace scree::detail {

/// What rises as taps or a pour go on, and has no say in what happens next.
struct Mileage {
  /// Rounds of taps, or rocks of a pour.
  Count parts = 0;
  Count placed = 0;
  Count blocked = 0;
  Count tinted = 0;
};

class Recurrence {
 public:
  struct Sighting {
    Mileage mileage;
    Taps taps;
  };

  /// `grid` and `effort` must outlast it.
  Recurrence(const Grid& grid, Effort& effort);

  /// When the cells, the dyes and each tap's turn and lean were as they are now; or null. A match
  /// may be passed over, but is never made up. Only the taps may change the world between calls.
  const Sighting* look(const Taps& taps, const Mileage& now);
  /// Looks only for states from here on.
  void startAfresh();
  std::size_t bytes() const;

 private:
  struct Copy {
    /// It is kept for one in this many of the effort that went before it.
    Count share = 1;
    Count replacedAt = 0;
    Sighting sighting{};
    std::vector<Cell> cells{};
    std::vector<Dye> dyes{};
    /// Cells that have differed from it, with the latest first. One of them nearly always does.
    std::vector<Index> telltales{};
  };

  bool matches(Copy& copy, const Taps& taps);
  bool differsAt(const Copy& copy, Index at) const;
  Index firstDifference(const Copy& copy, Span span);
  void replace(Copy& copy, const Taps& taps, const Mileage& now);

  const Grid& grid_;
  Effort& effort_;
  /// The least effort between two copies. It keeps their cost to a small part of the whole.
  Count shortestWait_;
  Count began_ = 0;
  Count scanEffort_ = 0;
  /// One finds a long period early, and the other a short one soon after a long lead-in.
  std::array<Copy, 2> copies_{Copy{.share = 1}, Copy{.share = 16}};
};

}  // namespace scree::detail

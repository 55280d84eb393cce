// When to stop waiting for taps or a pour that neither end nor repeat. Work that fills the world or
// eats it away must end, however large it is, and so it uses up no patience.
#pragma once

#include <array>
#include <optional>

#include "engine/skip/recurrence.hpp"

namespace scree::detail {

class Patience {
 public:
  /// `grid` and `effort` must outlast it.
  Patience(const Grid& grid, Effort& effort)
      : grid_(grid), effort_(effort), spellBegan_(effort.total()) {}

  /// Whether `times` the usual effort has gone by with no headway, and the `partsLeft` would take
  /// far longer still. After a yes, it waits as long again.
  bool runsOut(const Mileage& now, Count partsLeft, int times);

 private:
  /// The fewest and the most cells that a material has been seen to have.
  struct Extremes {
    Count fewest = 0;
    Count most = 0;
  };

  Count takeCensus();

  const Grid& grid_;
  Effort& effort_;
  /// Headway is judged at the end of each spell of effort.
  Count spellBegan_;
  Mileage beforeSpell_;
  Count idleSpells_ = 0;
  std::optional<std::array<Extremes, 256>> extremes_;
};

}  // namespace scree::detail

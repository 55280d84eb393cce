// Where a rock stops among scattered pegs, whose paths begin anywhere and soon run together.
//
// Every step goes one row down. So every 4th row can remember, by column, where a path comes to the
// next such row, and so can every 16th, and so on. The filled cells of a path are its tail, so one
// look at the far end proves such a leap.
#pragma once

#include <array>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree::detail {

class Gates {
 public:
  Gates(const Grid& grid, Effort& effort);

  Index restOf(Index source);
  /// Must follow any change under the sources other than a rock placed where it stops.
  void forget();
  std::size_t bytes() const { return leaps_.size() * sizeof(Leap); }

 private:
  static constexpr int ranks = 6;

  struct Leap {
    std::uint16_t era = 0;
    std::uint16_t column = 0;
  };

  const Grid& grid_;
  Effort& effort_;
  /// Where each rank's rows begin in `leaps_`.
  std::array<Index, ranks> starts_{};
  ZeroedBuffer<Leap> leaps_;
  std::uint16_t era_ = 1;
};

}  // namespace scree::detail

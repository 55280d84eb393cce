// Where a rock stops among scattered pegs, whose paths begin anywhere and soon run together.
//
// Every step goes one row down. So every 4th row can record, for each column, where a path from
// there is 4 rows lower; every 16th row, where it is 16 lower; and so on. Each length is a *rank*.
// A path fills from its end, so a jump is still true if the cell that it leads to is empty.
#pragma once

#include <array>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree::detail {

class JumpTable {
 public:
  JumpTable(const Grid& grid, Effort& effort);

  Index restOf(Index source);
  /// Must follow any change under the sources other than a rock placed where it stops.
  void forget();
  std::size_t bytes() const { return jumps_.size() * sizeof(Jump); }

 private:
  static constexpr int ranks = 6;

  struct Jump {
    std::uint16_t era = 0;
    std::uint16_t column = 0;
  };

  const Grid& grid_;
  Effort& effort_;
  /// Where each rank's rows begin in `jumps_`.
  std::array<Index, ranks> starts_{};
  ZeroedBuffer<Jump> jumps_;
  std::uint16_t era_ = 1;
};

}  // namespace scree::detail

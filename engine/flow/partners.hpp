// A quick look for anything that a drop could react with, before the rules are asked.
#pragma once

#include <array>

#include "engine/rules/parts.hpp"
#include "engine/world/scan.hpp"

namespace scree::detail {

constexpr std::uint16_t bitOfLiquid(Cell liquid) {
  return static_cast<std::uint16_t>(1U << (static_cast<unsigned>(liquid) >> classBits));
}

/// For each cell, the liquids that may react with it.
inline constexpr auto liquidsThatMeet = [] {
  std::array<std::uint16_t, 256> bits{};
  for (const Material& row : materials) {
    for (const Cell liquid : liquidsHeaviestFirst) {
      if (rules::detail::mayReact(liquid, row.cell))
        bits.at(static_cast<std::size_t>(row.cell)) |= bitOfLiquid(liquid);
    }
  }
  return bits;
}();

inline bool hasPartner(const Grid& grid, Index at, Cell liquid) {
  unsigned near = 0;
  for (const Index step : {0, -1, 1, -grid.pitch(), grid.pitch()})
    near |= liquidsThatMeet[static_cast<std::size_t>(grid[at + step])];
  return (near & bitOfLiquid(liquid)) != 0 &&
         rules::detail::partnerOf(grid, grid.pointOf(at), liquid);
}

/// False if no cell of `span` has one.
inline bool mayHavePartner(const Grid& grid, Span span, Cell liquid) {
  for (const Span row : {span.shifted(-grid.pitch()), span.widened(), span.shifted(grid.pitch())}) {
    for (Index at = row.begin; at < row.end;
         at = skipRight(grid.cells(), {at + 1, row.end}, grid[at])) {
      if ((liquidsThatMeet[static_cast<std::size_t>(grid[at])] & bitOfLiquid(liquid)) != 0)
        return true;
    }
  }
  return false;
}

}  // namespace scree::detail

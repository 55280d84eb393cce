// The blast of one cell of powder, with its shadows worked out beforehand.
#pragma once

#include <array>
#include <bit>

#include "engine/rules/parts.hpp"

namespace scree::detail::small_blast {

inline constexpr int radius = rules::detail::reachOfOneCell;

/// A bit for each cell around the middle, a byte to a row.
using Square = std::uint64_t;
inline constexpr int side = 8;
static_assert(2 * radius < side);

struct Shield {
  /// The target is shielded if any cell of `line` is fixed, or both cells of one of `pairs` are.
  Square line = 0;
  std::array<Square, radius> pairs{};
};
struct Shields {
  Square disc = 0;
  std::array<Shield, std::size_t{side} * side> of{};
};

constexpr int placeOf(int across, int up) { return (up + radius) * side + across + radius; }
inline Square bitsOfRow(ByteVector matches) { return bitsOf(matches) % (1U << side); }

constexpr Shield shieldOf(int across, int up) {
  const auto bit = [=](int columns, int rows) {
    return Square{1} << placeOf(across < 0 ? -columns : columns, up < 0 ? -rows : rows);
  };
  const int wide = std::max(across, -across);
  const int high = std::max(up, -up);
  const int steps = std::max(wide, high);
  Shield shield{bit(0, 0)};
  for (int step = 1; step <= steps; ++step) {
    for (const int rounding : {0, steps - 1})
      shield.line |= bit((wide * step + rounding) / steps, (high * step + rounding) / steps);
    if (wide == high)
      shield.pairs.at(static_cast<std::size_t>(step - 1)) =
          bit(step, step - 1) | bit(step - 1, step);
  }
  return shield;
}

constexpr Shields allShields() {
  Shields shields;
  for (int up = -radius; up <= radius; ++up) {
    for (int across = -radius; across <= radius; ++across) {
      if (across * across + up * up > radius * radius) continue;
      shields.disc |= Square{1} << placeOf(across, up);
      shields.of.at(static_cast<std::size_t>(placeOf(across, up))) = shieldOf(across, up);
    }
  }
  return shields;
}

/// Calls `reach(Point)` with each cell that is rigid or burns, and is not shielded.
template <class Reach>
void cast(const Grid& grid, const CellSet& fuels, Point middle, Reach reach) {
  constexpr Shields shields = allShields();
  Square fixed = 0;
  Square targets = 0;
  const Rect square = Rect{middle, middle}.grown(radius).clipped(grid.bounds());
  const Square columns = ((Square{1} << square.width()) - 1)
                         << (square.low.column - middle.column + radius);
  for (int up = square.low.height - middle.height; up <= square.high.height - middle.height; ++up) {
    const ByteVector row = loadBytes(grid.cells() + grid.indexOf(middle.moved(-radius, up)));
    const auto ofClass = [&](MaterialClass kind) {
      return (row & classMask) == static_cast<signed char>(kind);
    };
    fixed |= bitsOfRow(ofClass(MaterialClass::Fixed)) << placeOf(-radius, up);
    targets |= (bitsOfRow(ofClass(MaterialClass::Rigid) | fuels.among(row)) & columns)
               << placeOf(-radius, up);
  }
  for (targets &= shields.disc; targets != 0; targets &= targets - 1) {
    const int place = std::countr_zero(targets);
    const Shield& shield = shields.of[static_cast<std::size_t>(place)];
    const auto closed = [fixed](Square pair) { return pair != 0 && (fixed & pair) == pair; };
    if ((fixed & shield.line) == 0 && std::ranges::none_of(shield.pairs, closed))
      reach(middle.moved(place % side - radius, place / side - radius));
  }
}

}  // namespace scree::detail::small_blast

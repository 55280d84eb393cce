// What a cell can hold, and how cells are addressed in bulk.
#pragma once

#include <cstdint>

namespace scree {

/// `Outside` rings the world: not empty, and no material.
enum class Cell : std::uint8_t { Empty, Wall, Mineral, Rock, Outside };

/// A rock's colour: five bits that drift with its serial number, then three of grain.
enum class Tint : std::uint8_t {};

inline constexpr int tintGrains = 8;
inline constexpr int tintPhases = 32;

/// A cell's place in a Grid. Indices rise from left to right, then from the floor up.
using Index = std::int32_t;

/// The cells from `begin` up to, but without, `end`.
struct Span {
  Index begin = 0;
  Index end = 0;

  constexpr bool operator==(const Span&) const = default;
  constexpr int length() const { return end - begin; }
  constexpr Span shifted(Index by) const { return {begin + by, end + by}; }
  constexpr Span widened() const { return {begin - 1, end + 1}; }
};

}  // namespace scree

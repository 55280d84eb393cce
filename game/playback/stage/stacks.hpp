// The liquids that stand on one piece of ground, and how a part-filled top row is made level.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>

#include "engine/world/grid.hpp"

namespace scree {

/// A table has at most this many liquids.
inline constexpr std::size_t mostLiquids = 31;

/// Some of a table's liquids, by their places in order of weight. A world uses few of them, and
/// pays only for those.
class LiquidSet {
 public:
  struct Iterator {
    std::uint32_t left;
    std::size_t operator*() const { return static_cast<std::size_t>(std::countr_zero(left)); }
    void operator++() { left &= left - 1; }
    bool operator==(const Iterator&) const = default;
  };

  void add(std::size_t liquid) { bits_ |= 1U << liquid; }
  LiquidSet heavierThan(std::size_t liquid) const {
    LiquidSet part;
    part.bits_ = bits_ & ((1U << liquid) - 1);
    return part;
  }
  Iterator begin() const { return {bits_}; }
  static Iterator end() { return {0}; }

 private:
  std::uint32_t bits_ = 0;
};

/// A number for each liquid, by its place in order of weight. There is one of these in every
/// segment, so only the first few numbers are kept in place.
class PerLiquid {
 public:
  PerLiquid() = default;
  PerLiquid(const PerLiquid& other)
      : first_(other.first_),
        written_(other.written_),
        rest_(other.rest_ ? std::make_unique<Rest>(*other.rest_) : nullptr) {}
  PerLiquid(PerLiquid&&) noexcept = default;
  PerLiquid& operator=(const PerLiquid& other) { return *this = PerLiquid(other); }
  PerLiquid& operator=(PerLiquid&&) noexcept = default;

  float operator[](std::size_t liquid) const {
    return liquid < inPlace ? first_[liquid] : rest_ ? (*rest_)[liquid - inPlace] : 0;
  }
  float& operator[](std::size_t liquid) {
    written_.add(liquid);
    if (liquid < inPlace) [[likely]]
      return first_[liquid];
    if (!rest_) rest_ = std::make_unique<Rest>();
    return (*rest_)[liquid - inPlace];
  }
  /// All others are 0.
  LiquidSet written() const { return written_; }

 private:
  static constexpr std::size_t inPlace = 9;
  using Rest = std::array<float, mostLiquids - inPlace>;

  std::array<float, inPlace> first_{};
  LiquidSet written_;
  std::unique_ptr<Rest> rest_;
};

/// A liquid's place in `materials.liquids()`, which is heaviest first.
inline std::size_t placeOf(Cell liquid, const MaterialTable& materials) {
  return materials.liquids().size() - static_cast<std::size_t>(materials.rankOf(liquid));
}

/// Liquids in one column, heaviest lowest, between a floor and a roof. Heights are in cells from
/// the bottom of the world.
struct Stack {
  int column = 0;
  int low = 0;
  int high = 0;
  PerLiquid volume{};

  float floorOf(std::size_t liquid) const {
    auto height = static_cast<float>(low);
    for (const std::size_t heavier : volume.written().heavierThan(liquid))
      height += volume[heavier];
    return std::min(height, static_cast<float>(high));
  }
  float topOf(std::size_t liquid) const { return floorOf(liquid + 1); }
  float surface() const { return floorOf(mostLiquids); }
  bool wet() const { return surface() > static_cast<float>(low); }
};

/// Spreads the top row of each pool evenly over the pool, but not up to anything in `grid` that it
/// would react with. The stacks hold whole cells, and are in order of columns, lowest first.
void levelTopRows(std::span<Stack> stacks, const Grid& grid);

}  // namespace scree

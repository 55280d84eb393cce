// The liquids of a moving picture, as plain data. They have no cells, only volumes.
//
// Solids cut a column into segments. Each holds some of every liquid, heaviest lowest, and has gaps
// that lead to the segments beside it. Heights are in cells from the floor.
#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <vector>

#include "engine/world/shape.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

/// A table has at most this many liquids.
inline constexpr std::size_t mostLiquids = 31;

/// A number for each liquid, by its place in order of weight. There is one of these in every
/// segment, so only the first few numbers are kept in place.
class PerLiquid {
 public:
  PerLiquid() = default;
  PerLiquid(const PerLiquid& other)
      : first_(other.first_), rest_(other.rest_ ? std::make_unique<Rest>(*other.rest_) : nullptr) {}
  PerLiquid(PerLiquid&&) noexcept = default;
  PerLiquid& operator=(const PerLiquid& other) { return *this = PerLiquid(other); }
  PerLiquid& operator=(PerLiquid&&) noexcept = default;

  float operator[](std::size_t liquid) const {
    return liquid < inPlace ? first_[liquid] : rest_ ? (*rest_)[liquid - inPlace] : 0;
  }
  float& operator[](std::size_t liquid) {
    if (liquid < inPlace) [[likely]]
      return first_[liquid];
    if (!rest_) rest_ = std::make_unique<Rest>();
    return (*rest_)[liquid - inPlace];
  }
  /// From this place on, all are 0.
  std::size_t size() const { return rest_ ? mostLiquids : inPlace; }

 private:
  static constexpr std::size_t inPlace = 4;
  using Rest = std::array<float, mostLiquids - inPlace>;

  std::array<float, inPlace> first_{};
  std::unique_ptr<Rest> rest_;
};

struct LiquidSegment {
  int low = 0;
  int high = 0;
  PerLiquid volume{};
  /// What the engine's world has here.
  PerLiquid target{};
  /// Whether its pressure was too low to reach its roof in the last tick, so that it can empty
  /// though it is full.
  std::bitset<mostLiquids> letsAirIn{};
  /// Whether it stands on the foot of a narrow hole, and not on a solid. A segment is cut there, or
  /// a tank would pour down the whole column of the hole at once.
  bool overAHole = false;
  bool drains = false;
  /// One that is not awake stays as the engine left it, with its top row uneven.
  bool awake = false;
  /// Whether it has been wet.
  bool reached = false;
  /// How white its surface is, from 0 to 1.
  float foam = 0;

  // Working values of flowAsShallowWater().
  float held = 0;
  float floor = 0;
  float head = 0;
  float inflow = 0;
  float momentum = 0;
  /// The vessel that it is part of, if it is full; or else -1.
  int vessel = -1;

  float floorOf(std::size_t liquid) const {
    auto height = static_cast<float>(low);
    for (std::size_t heavier = 0; heavier < liquid; ++heavier) height += volume[heavier];
    return std::min(height, static_cast<float>(high));
  }
  float topOf(std::size_t liquid) const { return floorOf(liquid + 1); }
  float surface() const { return floorOf(volume.size()); }
  float excessOf(std::size_t liquid) const { return volume[liquid] - target[liquid]; }
  /// Whether a drop that has fallen to `height` has gone through its hole, to the segment below.
  bool letsThrough(float height) const {
    return overAHole && surface() < static_cast<float>(low) + 0.5F &&
           height < static_cast<float>(low);
  }
};

/// Leads from a segment to one of the next column, or up through a hole to the next of its own.
struct Gap {
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  bool upright = false;
  int low = 0;
  int high = 0;
  PerLiquid speed{};
};

struct LiquidColumn {
  std::vector<LiquidSegment> segments;
  std::vector<Gap> gaps;
};

/// Liquid in the air.
struct Drop {
  glm::vec2 place{};
  glm::vec2 velocity{};
  float volume = 0;
  std::uint8_t liquid = 0;
  /// Whether it is a column of liquid that stands from its place up, as in a painted shape. If not,
  /// it is spray.
  bool slug = false;

  int column() const { return static_cast<int>(place.x) + 1; }
};

struct LiquidState {
  /// The solid in a cell, or else the empty cell.
  using Solids = std::function<Cell(Point)>;

  /// By column, from 1. None while the liquids are at rest in the grid.
  std::vector<LiquidColumn> columns;
  std::vector<Drop> drops;
  /// The liquids of the table, heaviest first. A liquid is known by its place in this.
  std::vector<Cell> kinds;
  /// The greatest distance from the targets in this settling, as a volume.
  float firstError = 0;
  float progress = 0;
  bool moving = false;

  bool outOfGrid() const { return !columns.empty(); }
  std::size_t bytes() const;
  /// Rounded to whole cells, sorted, with as much of each liquid. They must be out of the grid.
  std::vector<Block::Run> asCells(Size size, const Solids& solidAt) const;
  void show(Air& air) const;
};

}  // namespace scree

// The liquids of a moving picture, as plain data. They have no cells, only volumes.
//
// Solids cut a column into segments. Each holds some of every liquid, heaviest lowest, and has gaps
// that lead to the segments beside it. Heights are in cells from the floor.
#pragma once

#include <array>
#include <vector>

#include "engine/world/material.hpp"
#include "engine/world/shape.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

inline constexpr auto liquidsByWeight = detail::liquidsHeaviestFirst;
/// By a liquid's place in `liquidsByWeight`.
template <class Value>
using PerLiquid = std::array<Value, liquidsByWeight.size()>;

constexpr std::size_t numberOf(Cell liquid) {
  return static_cast<std::size_t>(std::ranges::find(liquidsByWeight, liquid) -
                                  liquidsByWeight.begin());
}

struct LiquidSegment {
  int low = 0;
  int high = 0;
  PerLiquid<float> volume{};
  /// What the engine's world has here.
  PerLiquid<float> target{};
  /// Whether its pressure was too low to reach its roof in the last tick, so that it can empty
  /// though it is full.
  PerLiquid<bool> letsAirIn{};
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

  // Working values of `ShallowWaterStep`.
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
  float surface() const { return floorOf(liquidsByWeight.size()); }
};

/// Leads from a segment to one of the next column, or up through a hole to the next of its own.
struct Gap {
  std::uint16_t from = 0;
  std::uint16_t to = 0;
  bool upright = false;
  int low = 0;
  int high = 0;
  PerLiquid<float> speed{};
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
};

struct LiquidState {
  /// The solid in a cell, or else the empty cell.
  using Solids = std::function<Cell(Point)>;

  /// By column, from 1. None while the liquids are at rest in the grid.
  std::vector<LiquidColumn> columns;
  std::vector<Drop> drops;
  /// The greatest distance from the targets in this settling, as a volume.
  float firstError = 0;
  float progress = 0;
  bool moving = false;

  bool outOfGrid() const { return !columns.empty(); }
  std::size_t bytes() const;
  /// Rounded to whole cells, sorted, with as much of each liquid.
  std::vector<Block::Run> asCells(Size size, const Solids& solidAt) const;
  void show(Air& air) const;
};

}  // namespace scree

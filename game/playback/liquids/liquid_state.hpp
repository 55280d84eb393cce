// The liquids of a moving picture, as plain data. They have no cells, only volumes.
//
// Solids part a column into *reaches*. Each holds some of every liquid, heaviest lowest, and *gaps*
// lead to the reaches beside it. Heights are in cells from the floor.
#pragma once

#include <array>
#include <vector>

#include "engine/world/material.hpp"
#include "engine/world/shape.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

inline constexpr auto liquidsByWeight = detail::liquidsHeaviestFirst;
/// By a liquid's place in `liquids`.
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
  /// Whether its head fell under its roof in the last tick, so that air comes in though it is full.
  PerLiquid<bool> letsAirIn{};
  /// The foot of a narrow hole is a floor too, or a tank would pour down the hole's whole column.
  bool overAHole = false;
  bool drains = false;
  /// One that sleeps stays as the engine left it, with its top row uneven.
  bool awake = false;
  bool reached = false;
  /// How white its surface is, from 0 to 1.
  float foam = 0;

  // Of the step under way.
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

/// From a reach to one of the next column, or up through a hole to the next of its own.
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
  /// It stands in one column, from its place up, as a painted shape does.
  bool slug = false;
};

struct LiquidState {
  /// What else a cell holds.
  using Solids = std::function<Cell(Point)>;

  /// By column, from 1. None while the liquids are at rest in the grid.
  std::vector<LiquidColumn> columns;
  std::vector<Drop> drops;
  /// How long they have run with nothing new happening.
  float clock = 0;
  /// How far they are from the goal, and were at the start.
  float error = 0;
  float firstError = 0;
  float progress = 0;
  bool moving = false;

  bool outOfGrid() const { return !columns.empty(); }
  std::size_t bytes() const;
  /// The nearest thing in cells, sorted, with as many of each liquid.
  std::vector<Block::Run> asCells(Size size, const Solids& solidAt) const;
  void show(Air& air) const;
};

}  // namespace scree

// The liquids of a moving picture, as plain data. They have no cells, only volumes.
//
// Solids cut a column into segments. Each holds some of every liquid, heaviest lowest, and has gaps
// that lead to the segments beside it. A gap lets through what the engine sent through it, as an
// opening does with grains. Heights are in cells from the floor.
#pragma once

#include <bitset>
#include <vector>

#include "engine/world/shape.hpp"
#include "game/playback/stage/region.hpp"
#include "game/playback/stage/stacks.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

struct LiquidSegment : Stack {
  /// What the engine's world has here: with each pool's top row made level, and in whole cells.
  PerLiquid target{};
  PerLiquid targetCells{};
  /// Whether its pressure was too low to reach its roof in the last tick, so that it can empty
  /// though it is full.
  std::bitset<mostLiquids> letsAirIn{};
  /// Whether it stands on the foot of a narrow hole, and not on a solid. A segment is cut there, or
  /// a tank would pour down the whole column of the hole at once.
  bool overAHole = false;
  bool drains = false;
  /// One that is not awake stays as the engine left it.
  bool awake = false;
  /// Whether a gesture has reached it, so that it follows no flux.
  bool free = false;
  /// How white its surface is, from 0 to 1.
  float foam = 0;
  /// What has fallen or run into it in this tick.
  float landed = 0;
  /// How many of its cells are to harden where they lie, and how many have done so since its column
  /// was last cut into segments.
  int hardening = 0;
  float hardened = 0;

  // Working values of flowAsShallowWater().
  float held = 0;
  float floor = 0;
  float head = 0;
  float inflow = 0;
  float momentum = 0;
  float brim = 0;
  bool stranded = false;
  /// To the left, and to the right.
  std::array<bool, 2> leadsOff{};
  /// The vessel that it is part of, if it is full; or else -1.
  int vessel = -1;

  Point floorCell() const { return pointAt(column, low + 1); }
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
  /// What has yet to go through it. Rightwards is positive.
  PerLiquid due{};
  /// The liquids that lie across it in the result. They may slosh through it as they will, since
  /// what goes too far can come back.
  std::bitset<mostLiquids> pooled{};
};

/// Liquid that the engine sent to the next column, between two heights. Gaps come and go as solids
/// move, so the flux is kept by height too.
struct Crossing {
  int low = 0;
  int high = 0;
  float volume = 0;
  std::uint8_t liquid = 0;
  /// The gap whose `due` includes it; or -1, while a solid that is to go stands in its way.
  int gap = -1;
};

struct LiquidColumn {
  std::vector<LiquidSegment> segments;
  std::vector<Gap> gaps;
  std::vector<Crossing> crossings;
};

/// Liquid in the air. It falls straight, as the engine's drops do.
struct Drop {
  int column = 0;
  float height = 0;
  /// Downwards.
  float speed = 0;
  float volume = 0;
  std::uint8_t liquid = 0;
  /// Whether it is a column of liquid that stands from its place up, as in a painted shape. If not,
  /// it is spray.
  bool slug = false;
  /// A sheet that goes over a lip is drawn as thick as it is deep: this strand that far to the
  /// side, once it has curled over from the height that it `left` at. So is a jet as wide as its
  /// hole.
  float aside = 0;
  float left = 0;
  /// It falls from one part of a pool to another, and so is no progress.
  bool sloshed = false;
  /// Seconds until it leaves its source.
  float wait = 0;

  Point cell() const { return pointAt(column, static_cast<int>(height) + 1); }
};

struct LiquidState {
  /// The solid in a cell, or else the empty cell.
  using Solids = std::function<Cell(Point)>;

  /// By column, from 1. None while the liquids are at rest in the grid.
  std::vector<LiquidColumn> columns;
  std::vector<Drop> drops;
  /// The liquids of the table, heaviest first. A liquid is known by its place in this.
  std::vector<Cell> kinds;
  /// Those that the picture or the result has held, or that were due anywhere.
  LiquidSet inUse{};
  /// The greatest distance from the targets in this settling, as a volume.
  float firstError = 0;
  float progress = 0;
  /// Whether any stood when they were last looked for.
  bool towers = false;
  /// The least that has been due at all gaps together, since more was last added.
  std::optional<double> leastDue{};
  bool moving = false;

  bool outOfGrid() const { return !columns.empty(); }
  std::size_t bytes() const;
  /// What is in `region`, rounded to whole cells and sorted, with as much of each liquid. They must
  /// be out of the grid.
  std::vector<Block::Run> asCells(Size size, const Region& region, const Solids& solidAt) const;
  void show(Air& air) const;
};

/// A segment of a pool, and the gap by which it was reached from one before it in the list.
struct PoolMember {
  LiquidSegment* segment = nullptr;
  std::size_t from = 0;
  /// Null for the first. `way` is 1 if the member is on the gap's right, and -1 if on its left.
  Gap* gap = nullptr;
  float way = 0;
};
using Joins = std::function<bool(const Gap&, const LiquidSegment&, const LiquidSegment&)>;
/// Calls `use` with each group of two or more segments that are connected by gaps which `joins`.
void forEachPool(LiquidState& state, const Joins& joins,
                 const std::function<void(std::span<const PoolMember>)>& use);
/// Takes off the gaps of a pool the flux that has given each of its members these `gains`.
void noteFlux(std::span<const PoolMember> pool, std::vector<float> gains, std::size_t liquid);
/// Whether liquid stands across the gap.
bool isUnderwater(const Gap& gap, const LiquidSegment& one, const LiquidSegment& other);

}  // namespace scree

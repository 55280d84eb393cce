// Liquid in the air.
#include <cmath>

#include "game/playback/liquids/liquids.hpp"

namespace scree {

void Liquids::land(LiquidSegment& segment, const Drop& drop, float volume) {
  segment.volume[drop.liquid] += volume;
  segment.landed += volume;
  segment.awake = true;
  const float force = drop.speed / picture_.gravity.topSpeed();
  segment.foam = std::min(1.0F, segment.foam + force * std::min(1.0F, 4 * volume));
  picture_.happenings.rushing += force * std::min(volume, 4.0F) / 40;
  if (force > 0.25F && volume > 0.05F && picture_.randomBelow(drop.slug ? 24 : 3) == 0)
    picture_.happenings.cue(
        Cue::Kind::Splash,
        {static_cast<float>(drop.column) - 0.5F, std::min(segment.surface(), drop.height + 2)},
        force * std::sqrt(std::min(volume, 3.0F)), state_.kinds[drop.liquid]);
}

/// A large drop is wider than a column. It spreads only through gaps that it may go through.
void Liquids::landBroadly(LiquidSegment& middle, const Drop& drop) {
  const auto range = static_cast<int>(std::sqrt(drop.volume / flowSpeed(rowOf(drop.liquid))));
  const float share = drop.volume / static_cast<float>(2 * range + 1);
  const float level = middle.topOf(drop.liquid);
  float left = drop.volume;
  for (const int side : {-1, 1}) {
    const auto way = static_cast<float>(side);
    std::vector<Gap*> crossed;
    const LiquidSegment* from = &middle;
    float room = drop.volume;
    while (std::ssize(crossed) < range) {
      std::vector<Gap>& gaps = columnAt(from->column + std::min(side, 0)).gaps;
      const auto gap = std::ranges::find_if(gaps, [&](const Gap& one) {
        return !one.upright && static_cast<float>(one.low) <= level &&
               level < static_cast<float>(one.high);
      });
      if (gap == gaps.end()) break;
      LiquidSegment& to = columnAt(from->column + side).segments[side > 0 ? gap->to : gap->from];
      if (!from->free && !gap->pooled[drop.liquid])
        room = std::min(room, way * gap->due[drop.liquid]);
      if (room < share || to.free != from->free ||
          to.surface() < static_cast<float>(middle.low) - 1)
        break;
      crossed.push_back(&*gap);
      for (Gap* const each : crossed) each->due[drop.liquid] -= way * share;
      to.volume[drop.liquid] += share;
      to.awake = true;
      left -= share;
      room -= share;
      from = &to;
    }
  }
  land(middle, drop, left);
}

/// What stands over a hole that has just opened is part of the pool beside it. Were it left to
/// fall, that pool would run in under it, and lift it up as a spike.
void Liquids::joinSlugsToTanks() {
  std::erase_if(state_.drops, [&](const Drop& drop) {
    LiquidSegment* const hole = drop.slug ? segmentAt(drop.column, drop.height + 0.01F) : nullptr;
    if (hole == nullptr || !hole->overAHole || drop.height - hole->surface() > 1.5F * drop.volume)
      return false;
    bool inAPool = false;
    forEachNeighbour(*hole, [&](const Gap& gap, const LiquidSegment& other) {
      inAPool = inAPool || (other.wet() && std::min(other.surface(), static_cast<float>(gap.high)) >
                                               drop.height + 1);
    });
    if (inAPool) land(*hole, drop, drop.volume);
    return inAPool;
  });
}

/// Returns whether it is still in the air.
bool Liquids::fall(Drop& drop, float seconds) {
  drop.wait -= seconds;
  if (drop.wait > 0) return true;
  // All fall alike, or a thick one would come later than the engine has it.
  drop.speed = std::min(drop.speed + picture_.gravity.acceleration() * 0.8F * seconds,
                        picture_.gravity.topSpeed() * 1.2F);
  LiquidSegment* segment = segmentAt(drop.column, drop.height + 0.01F);
  // A solid has come where it is, and it gets out by the nearest way, in its own column if it can.
  for (int away = 1; segment == nullptr; ++away) {
    for (const glm::ivec2 way : {glm::ivec2(0, away), glm::ivec2(0, -away),
                                 glm::ivec2(-away / 4, 0), glm::ivec2(away / 4, 0)}) {
      if (segment != nullptr) break;
      segment = segmentAt(drop.column + way.x, drop.height + 0.01F + static_cast<float>(way.y));
      if (segment == nullptr) continue;
      drop.column += way.x;
      drop.height += static_cast<float>(way.y);
    }
    picture_.effort.spend(1);
    // With no way out, it waits for the solids to move.
    if (away > 4 * picture_.grid.width() + picture_.grid.height()) return true;
  }
  drop.height -= drop.speed * seconds;
  while (segment->letsThrough(drop.height)) --segment;
  if (drop.slug) {
    if (drop.height > segment->surface()) return true;
    land(*segment, drop, drop.volume);
    return false;
  }
  // It sinks through lighter liquids. It also falls past a thin spike of liquid, which it would
  // only make taller, and is not caught by what has landed in the same tick.
  float level =
      std::max(segment->floorOf(drop.liquid), segment->topOf(drop.liquid) - segment->landed);
  for (const int side : {-2, 2}) {
    if (const LiquidSegment* const near = segmentAt(drop.column + side, drop.height))
      level =
          std::min(level, std::max(near->topOf(drop.liquid), static_cast<float>(segment->low)) + 4);
  }
  if (drop.height > level) return true;
  landBroadly(*segment, drop);
  return false;
}

/// From the drops that are at the cell, or have passed it in the last tick.
float Liquids::takeFromTheAir(Point cell, std::size_t liquid, float wanted) {
  if (sortedDrops_ == 0) {
    std::ranges::sort(state_.drops, {},
                      [](const Drop& drop) { return std::pair(drop.column, drop.height); });
    sortedDrops_ = state_.drops.size();
  }
  const std::span sorted =
      std::span(state_.drops).first(std::min(sortedDrops_, state_.drops.size()));
  const auto top = static_cast<float>(cell.height.value);
  float taken = 0;
  for (Drop& drop : std::ranges::equal_range(sorted, cell.column.value, {}, &Drop::column)) {
    const float passed = drop.speed * lastTick_;
    if (drop.liquid != liquid || drop.volume <= 0 || drop.height > top + passed ||
        drop.height + (drop.slug ? drop.volume : 0) < top - 2 - 2 * passed)
      continue;
    if (wanted == 0) return 1;
    const float part = std::min(drop.volume, wanted - taken);
    drop.volume -= part;
    drop.height += drop.slug ? part : 0;
    taken += part;
  }
  return taken;
}

}  // namespace scree

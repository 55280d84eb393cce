// Liquid in the air.
#include <cmath>

#include "game/playback/liquids/liquids.hpp"

namespace scree {

void Liquids::land(LiquidSegment& segment, const Drop& drop, float volume) {
  segment.volume[drop.liquid] += volume;
  segment.awake = true;
  const float force = -drop.velocity.y / picture_.gravity.topSpeed();
  segment.foam = std::min(1.0F, segment.foam + force * std::min(1.0F, 4 * volume));
  picture_.happenings.rushing += force * std::min(volume, 4.0F) / 40;
  if (force > 0.25F && volume > 0.05F && picture_.randomBelow(drop.slug ? 24 : 3) == 0)
    picture_.happenings.cue(Cue::Kind::Splash, {drop.place.x, segment.surface()},
                            force * std::sqrt(volume), state_.kinds[drop.liquid]);
}

/// A large drop is wider than a column.
void Liquids::landBroadly(LiquidSegment& middle, const Drop& drop) {
  std::vector<LiquidSegment*> under;
  const auto range = static_cast<int>(std::sqrt(drop.volume / flowSpeed(rowOf(drop.liquid))));
  for (const int side : {-1, 1}) {
    for (int aside = 1; aside <= range; ++aside) {
      LiquidSegment* const segment =
          segmentAt(drop.column() + side * aside,
                    std::min(middle.topOf(drop.liquid), static_cast<float>(middle.high) - 0.5F));
      if (segment == nullptr || segment->surface() < static_cast<float>(middle.low) - 1) break;
      under.push_back(segment);
    }
  }
  const float share = drop.volume / static_cast<float>(under.size() + 1);
  for (LiquidSegment* const segment : under) {
    segment->volume[drop.liquid] += share;
    segment->awake = true;
  }
  land(middle, drop, share);
}

/// A slug joins a segment when its foot passes the surface. Returns whether it is still in the air.
bool Liquids::sink(Drop& drop, float seconds) {
  LiquidSegment* segment = segmentAt(drop.column(), drop.place.y + 0.01F);
  if (segment == nullptr) {
    drop.slug = false;
    return true;
  }
  drop.place.y += drop.velocity.y * seconds;
  while (segment->letsThrough(drop.place.y)) --segment;
  if (drop.place.y > segment->surface()) return true;
  land(*segment, drop, drop.volume);
  return false;
}

/// Returns whether it is still in the air.
bool Liquids::fly(Drop& drop, float seconds) {
  const float pace = flowSpeed(rowOf(drop.liquid));
  drop.velocity.y =
      std::max(drop.velocity.y - picture_.gravity.acceleration() * 0.8F * pace * seconds,
               -picture_.gravity.topSpeed() * (0.3F + 0.9F * pace));
  if (drop.slug) return sink(drop, seconds);
  const auto columnOf = [](float x) { return static_cast<int>(std::floor(x)) + 1; };
  LiquidSegment* segment = segmentAt(columnOf(drop.place.x), drop.place.y);
  // A solid has come where it is, and it gets out by the nearest way.
  for (int away = 1; segment == nullptr; ++away) {
    for (const glm::vec2 way :
         {glm::vec2(-away, 0), glm::vec2(away, 0), glm::vec2(0, away), glm::vec2(0, -away)}) {
      if (segment != nullptr) break;
      segment = segmentAt(columnOf(drop.place.x + way.x), drop.place.y + way.y);
      if (segment != nullptr) drop.place += way;
    }
    picture_.effort.spend(1);
    // With no way out, it waits for the solids to move.
    if (away > picture_.grid.width() + picture_.grid.height()) return true;
  }
  const int steps = 1 + static_cast<int>(std::abs(drop.velocity.x) * seconds);
  for (int step = 0; step < steps; ++step) {
    const glm::vec2 stride = drop.velocity * (seconds / static_cast<float>(steps));
    if (LiquidSegment* const beside = segmentAt(columnOf(drop.place.x + stride.x), drop.place.y)) {
      segment = beside;
      drop.place.x += stride.x;
    } else {
      drop.velocity.x = 0;
    }
    drop.place.y += stride.y;
    while (segment->letsThrough(drop.place.y)) --segment;
    // It sinks through lighter liquids. It also falls past a thin spike of liquid, which it would
    // only make taller.
    float level = segment->topOf(drop.liquid);
    for (const int side : {-2, 2}) {
      const LiquidSegment* const near = segmentAt(columnOf(drop.place.x) + side, drop.place.y);
      if (near != nullptr)
        level = std::min(level,
                         std::max(near->topOf(drop.liquid), static_cast<float>(segment->low)) + 4);
    }
    if (drop.place.y > level) continue;
    landBroadly(*segment, drop);
    return false;
  }
  return true;
}

}  // namespace scree

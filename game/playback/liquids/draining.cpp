// How drains swallow liquid.
#include <cmath>

#include "game/playback/liquids/holes.hpp"
#include "game/playback/liquids/liquids.hpp"

namespace scree {

/// Sends a `share` of what is due at a pool's drains there from all over it, so that it sinks
/// level. A current as strong would open the pool down to the drain. Returns the volume.
float Liquids::ebb(std::span<const PoolMember> pool, std::size_t liquid, float share) {
  std::vector<float> gains(pool.size());
  float due = 0;
  float spare = 0;
  for (std::size_t member = 0; member < pool.size(); ++member) {
    const LiquidSegment& segment = *pool[member].segment;
    float& gain = gains[member];
    if (segment.drains) {
      forEachNeighbour(segment, [&](const Gap& gap, const LiquidSegment& other) {
        gain += static_cast<float>(segment.column - other.column) * gap.due[liquid];
      });
      due += gain = std::max(gain, 0.0F);
    } else {
      spare -= gain = -std::max(segment.excessOf(liquid), 0.0F);
    }
  }
  const float volume = share * std::min(due, spare);
  if (volume <= 0) return 0;
  for (std::size_t member = 0; member < pool.size(); ++member) {
    LiquidSegment& segment = *pool[member].segment;
    gains[member] *= volume / (segment.drains ? due : spare);
    if (!segment.drains) segment.volume[liquid] += gains[member];
  }
  noteFlux(pool, std::move(gains), liquid);
  return volume;
}

/// A drain takes all of a stream at once. Under a pool it keeps the surface a little below that of
/// its banks. Returns the volume that has gone.
float Liquids::drain(float seconds) {
  std::vector<std::pair<LiquidSegment*, float>> depths;
  float gone = 0;
  forEachSegment([&](LiquidSegment& segment) {
    if (!segment.drains || (!segment.wet() && segment.landed == 0)) return;
    const auto floor = static_cast<float>(segment.low);
    const float depth = segment.surface() - floor;
    const float bank = depth > coversAHole ? levelBesideHole(state_, segment) - floor : 0;
    const float sunk = depth - segment.landed -
                       2 * seconds * std::sqrt(picture_.gravity.acceleration() * (depth + 1));
    depths.emplace_back(&segment, std::max({sunk, bank - 1 - bank / 24, 0.0F}));
    gone += depth > coversAHole ? 0 : segment.landed;
  });
  if (depths.empty()) return 0;
  for (const auto& [segment, depth] : depths) {
    float over = segment->surface() - static_cast<float>(segment->low) - depth;
    segment->awake = true;
    for (const std::size_t liquid : state_.inUse) {
      if (over <= 0) break;
      const float part = std::min(over, std::as_const(*segment).volume[liquid]);
      segment->volume[liquid] -= part;
      over -= part;
      gone += part;
    }
  }
  const auto joins = [](const Gap& gap, const LiquidSegment& one, const LiquidSegment& other) {
    const auto runsIn = [&](const LiquidSegment& source, const LiquidSegment& sink) {
      return sink.drains && sink.landed > 0 && source.surface() > static_cast<float>(gap.low);
    };
    return !one.free && !other.free &&
           (isUnderwater(gap, one, other) || runsIn(one, other) || runsIn(other, one));
  };
  forEachPool(state_, joins, [&](std::span<const PoolMember> pool) {
    for (const std::size_t liquid : state_.inUse)
      gone += ebb(pool, liquid, std::min(1.0F, leastShare * seconds));
  });
  return gone;
}

}  // namespace scree

// What moves liquid inside its pool without a current: waves die down, and bubbles rise.
#include <cmath>
#include <unordered_set>

#include "game/playback/liquids/liquids.hpp"

namespace scree {
namespace {

/// How much of a liquid the heavier ones have left no room for.
float trappedIn(const LiquidSegment& segment, std::size_t liquid) {
  return segment.floorOf(liquid) > static_cast<float>(segment.high) - 0.1F ? segment.volume[liquid]
                                                                           : 0;
}

bool hasRoom(const LiquidSegment& segment) {
  return segment.surface() < static_cast<float>(segment.high) - 0.5F;
}

float surplusOf(const LiquidSegment& segment) {
  auto surplus = static_cast<float>(segment.low - segment.high);
  for (const std::size_t liquid : segment.volume.written()) surplus += segment.volume[liquid];
  return segment.free ? 0 : surplus;
}

void addGains(std::span<const PoolMember> pool, std::vector<float> gains, std::size_t liquid) {
  for (std::size_t member = 0; member < pool.size(); ++member) {
    pool[member].segment->volume[liquid] += gains[member];
    pool[member].segment->awake = pool[member].segment->awake || std::abs(gains[member]) > 0.01F;
  }
  noteFlux(pool, std::move(gains), liquid);
}

}  // namespace

/// Whether the engine has more liquid in a segment, or has sent some on from it.
bool Liquids::isWantedIn(const LiquidSegment& segment) {
  bool wanted = false;
  for (const std::size_t liquid : state_.inUse) {
    float balance = segment.excessOf(liquid);
    forEachNeighbour(segment, [&](const Gap& gap, const LiquidSegment& other) {
      balance -= static_cast<float>(other.column - segment.column) * gap.due[liquid];
    });
    wanted = wanted || (balance < -0.3F && segment.volume[liquid] < 1);
  }
  return wanted;
}

/// Grains that sink in a pocket press liquid out of it. That comes out above them, as by the rules,
/// if it is wanted there or has no other way.
void Liquids::emptyPockets() {
  std::unordered_set<const LiquidSegment*> shut;
  forEachSegment([&](const LiquidSegment& segment) {
    if (surplusOf(segment) > 0.2F) shut.insert(&segment);
  });
  if (shut.empty()) return;
  const auto joins = [](const Gap&, const LiquidSegment& one, const LiquidSegment& other) {
    return !hasRoom(one) || !hasRoom(other);
  };
  forEachPool(state_, joins, [&](std::span<const PoolMember> pool) {
    if (std::ranges::none_of(pool, [](const PoolMember& one) { return hasRoom(*one.segment); }))
      return;
    for (const PoolMember& member : pool) shut.erase(member.segment);
  });
  forEachSegment([&](LiquidSegment& segment) {
    LiquidSegment* const above =
        surplusOf(segment) > 0.2F ? segmentOver(segment.column, segment.high) : nullptr;
    const bool underGrains = isGrain(picture_.grid[pointAt(segment.column, segment.high + 1)]);
    if (above == nullptr || !(shut.contains(&segment) || (underGrains && isWantedIn(*above))))
      return;
    for (std::size_t liquid = state_.kinds.size(); liquid-- > 0;) {
      const float volume =
          std::clamp(surplusOf(segment), 0.0F, std::as_const(segment).volume[liquid]);
      if (volume == 0) continue;
      segment.volume[liquid] -= volume;
      above->volume[liquid] += volume;
    }
  });
}

void Liquids::pressUpTo(Point cell, Cell liquid) {
  LiquidSegment* const above = segmentAt(cell.column.value, centreOf(cell).y);
  if (above == nullptr) return;
  Point under = above->floorCell().moved(0, -1);
  if (!isGrain(picture_.grid[under])) return;
  while (isGrain(picture_.grid[under])) under = under.moved(0, -1);
  LiquidSegment* pocket = segmentAt(under.column.value, centreOf(under).y);
  while (pocket != nullptr && pocket->overAHole && !pocket->wet()) --pocket;
  if (pocket == nullptr) return;
  const float volume = std::min(1.0F, pocket->volume[numberOf(liquid)]);
  pocket->volume[numberOf(liquid)] -= volume;
  above->volume[numberOf(liquid)] += volume;
  pocket->awake = above->awake = state_.moving = true;
}

void Liquids::freeTrapped() {
  for (const std::size_t liquid : state_.inUse) {
    bool any = false;
    forEachSegment([&](const LiquidSegment& one) { any = any || trappedIn(one, liquid) > 0.05F; });
    if (!any) continue;
    const auto joins = [](const Gap& gap, const LiquidSegment& one, const LiquidSegment& other) {
      return one.free == other.free && (gap.upright || isUnderwater(gap, one, other));
    };
    forEachPool(state_, joins, [&](std::span<const PoolMember> pool) {
      std::vector<std::size_t> open;
      for (std::size_t member = 0; member < pool.size(); ++member) {
        if (hasRoom(*pool[member].segment)) open.push_back(member);
      }
      std::vector<float> gains(pool.size());
      for (std::size_t member = 0; member < pool.size() && !open.empty(); ++member) {
        const LiquidSegment& segment = *pool[member].segment;
        const float trapped = trappedIn(segment, liquid);
        if (trapped <= 0) continue;
        gains[member] -= trapped;
        gains[std::ranges::min(open, {}, [&](std::size_t other) {
          return std::abs(pool[other].segment->column - segment.column);
        })] += trapped;
        picture_.effort.spend(std::ssize(open) / 8);
      }
      addGains(pool, std::move(gains), liquid);
    });
  }
}

double Liquids::calm(float share, float slack) {
  return calmPools(share, slack, [](const PoolMember&) { return true; });
}

/// A front that passes would shut a wave's trough in as a hole, and leave its crest as a heap.
void Liquids::calmWhatHardens() {
  if (!hardening_.empty())
    calmPools(1, 0, [](const PoolMember& member) { return member.segment->hardening > 0; });
}

/// Only those with a member that is `chosen`.
double Liquids::calmPools(float share, float slack, bool (*chosen)(const PoolMember&)) {
  double calmed = 0;
  for (const std::size_t liquid : state_.inUse) {
    const auto waveIn = [&](const LiquidSegment& segment) {
      const float excess = segment.free ? 0 : segment.excessOf(liquid);
      return excess > 0 ? std::max(0.0F, excess - slack) : excess;
    };
    bool any = false;
    forEachSegment([&](const LiquidSegment& segment) { any = any || waveIn(segment) > 0; });
    if (!any) continue;
    const auto joins = [&](const Gap& gap, const LiquidSegment& one, const LiquidSegment& other) {
      return !one.free && !other.free && isUnderwater(gap, one, other) &&
             (gap.pooled[liquid] || std::min(one.volume[liquid], other.volume[liquid]) > 0);
    };
    forEachPool(state_, joins, [&](std::span<const PoolMember> pool) {
      if (std::ranges::none_of(pool, chosen)) return;
      double over = 0;
      double under = 0;
      for (const PoolMember& member : pool) {
        const float wave = waveIn(*member.segment);
        (wave > 0 ? over : under) += std::abs(wave);
      }
      const double moved = share * std::min(over, under);
      if (moved <= 0) return;
      calmed += moved;
      std::vector<float> gains;
      for (const PoolMember& member : pool) {
        const float wave = waveIn(*member.segment);
        gains.push_back(static_cast<float>(-wave * moved / (wave > 0 ? over : under)));
      }
      addGains(pool, std::move(gains), liquid);
    });
  }
  return calmed;
}

double Liquids::ease(float share) {
  // That share of the waves that are left stays in its pools.
  double eased = -(1 - share) * calm(share);
  for (const std::size_t liquid : state_.inUse) {
    double over = 0;
    double under = 0;
    forEachSegment([&](LiquidSegment& segment) {
      const float excess = share * segment.excessOf(liquid);
      (excess > 0 ? over : under) += std::abs(excess);
      if (excess != 0) segment.volume[liquid] -= excess;
    });
    eased += std::max(over, under);
  }
  return std::max(0.0, eased);
}

}  // namespace scree

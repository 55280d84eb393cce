#include "game/playback/liquids/liquid_state.hpp"

#include <cmath>

namespace scree {

std::size_t LiquidState::bytes() const {
  std::size_t total = drops.size() * sizeof(Drop);
  for (const LiquidColumn& column : columns)
    total += sizeof column + column.segments.size() * sizeof(LiquidSegment) +
             column.gaps.size() * sizeof(Gap) + column.crossings.size() * sizeof(Crossing);
  return total;
}

void LiquidState::show(Air& air) const {
  constexpr float thinnest = 0.02F;
  for (const LiquidColumn& column : columns) {
    for (const LiquidSegment& segment : column.segments) {
      for (const std::size_t liquid : inUse) {
        const float low = segment.floorOf(liquid);
        const float high = segment.topOf(liquid);
        if (high - low > thinnest)
          air.layers.push_back({segment.column, low, high, kinds[liquid], segment.foam});
      }
    }
  }
  for (const Drop& drop : drops) {
    if (drop.slug) {
      air.layers.push_back(
          {drop.column, drop.height, drop.height + drop.volume, kinds[drop.liquid], 0, true});
      continue;
    }
    if (drop.wait > 0) continue;
    const float curled = std::sqrt(
        std::clamp((drop.left - drop.height) / (2 * std::abs(drop.aside) + 1), 0.0F, 1.0F));
    air.spray.push_back(
        {{static_cast<float>(drop.column) - 0.5F + curled * drop.aside, drop.height},
         {0, -drop.speed},
         drop.volume,
         kinds[drop.liquid],
         drop.column});
  }
  std::ranges::sort(air.layers, {},
                    [](const Layer& layer) { return std::pair(layer.column, layer.low); });
}

bool isUnderwater(const Gap& gap, const LiquidSegment& one, const LiquidSegment& other) {
  return gap.upright ? other.wet()
                     : std::min(one.surface(), other.surface()) > static_cast<float>(gap.low);
}

void noteFlux(std::span<const PoolMember> pool, std::vector<float> gains, std::size_t liquid) {
  for (std::size_t member = pool.size(); member-- > 1;) {
    gains[pool[member].from] += gains[member];
    if (gains[member] != 0) pool[member].gap->due[liquid] -= pool[member].way * gains[member];
  }
}

void forEachPool(LiquidState& state, const Joins& joins,
                 const std::function<void(std::span<const PoolMember>)>& use) {
  std::vector<std::size_t> firstOf{0};
  for (const LiquidColumn& column : state.columns)
    firstOf.push_back(firstOf.back() + column.segments.size());
  // Each segment's gaps that join, as a linked list.
  struct Link {
    PoolMember member;
    std::size_t number;
    std::size_t next;
  };
  std::vector<Link> links(1);
  std::vector<std::size_t> lastLinks(firstOf.back());
  for (std::size_t column = 1; column < state.columns.size(); ++column) {
    for (Gap& gap : state.columns[column].gaps) {
      const std::size_t other = gap.upright ? column : column + 1;
      LiquidSegment& from = state.columns[column].segments[gap.from];
      LiquidSegment& to = state.columns[other].segments[gap.to];
      if (!joins(gap, from, to)) continue;
      const std::size_t left = firstOf[column] + gap.from;
      const std::size_t right = firstOf[other] + gap.to;
      links.push_back({{&to, 0, &gap, 1}, right, std::exchange(lastLinks[left], links.size())});
      links.push_back({{&from, 0, &gap, -1}, left, std::exchange(lastLinks[right], links.size())});
    }
  }
  std::vector<bool> seen(lastLinks.size());
  std::vector<PoolMember> pool;
  std::vector<std::size_t> numbers;
  for (const Link& first : std::span(links).subspan(1)) {
    if (seen[first.number]) continue;
    seen[first.number] = true;
    pool.assign(1, {first.member.segment});
    numbers.assign(1, first.number);
    for (std::size_t next = 0; next < pool.size(); ++next) {
      for (std::size_t link = lastLinks[numbers[next]]; link != 0; link = links[link].next) {
        if (seen[links[link].number]) continue;
        seen[links[link].number] = true;
        numbers.push_back(links[link].number);
        pool.emplace_back(links[link].member).from = next;
      }
    }
    use(pool);
  }
}

}  // namespace scree

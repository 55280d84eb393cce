// Finding the liquid that a reaction needs, and taking it.
#include <cmath>

#include "game/playback/liquids/liquids.hpp"

namespace scree {

bool Liquids::touches(Point cell, Cell liquid, int within) const {
  return wetNear(cell, numberOf(liquid), within) != nullptr;
}

void Liquids::takeBeside(Point cell, Cell liquid, int within) {
  const std::size_t number = numberOf(liquid);
  float wanted = 1;
  for (int tries = 0; tries < 4 && wanted > 0; ++tries) {
    auto* const wet = const_cast<LiquidSegment*>(wetNear(cell, number, within));
    if (wet == nullptr) break;
    const float taken = std::min(wanted, wet->volume[number]);
    wet->volume[number] -= taken;
    wanted -= taken;
    wet->awake = state_.moving = true;
  }
}

/// From the segments of one column that adjoin the cell, or from all of them.
float Liquids::takeFromColumn(Point cell, std::size_t liquid, float wanted, Reach reach) {
  const float middle = centreOf(cell).y;
  // A pool's top row is drawn level, and so may be up to a row from where the engine has it.
  const float rows = reach == Reach::Touching ? 1.6F : 2.6F;
  float taken = 0;
  for (LiquidSegment& segment : columnAt(cell.column.value).segments) {
    const bool near = static_cast<float>(segment.low) < middle + 1 &&
                      static_cast<float>(segment.high) > middle - 1 &&
                      segment.floorOf(liquid) < middle + rows && segment.surface() > middle - rows;
    const float spare = near                       ? std::as_const(segment).volume[liquid]
                        : reach == Reach::Anywhere ? segment.excessOf(liquid)
                                                   : 0;
    if (spare <= 0) continue;
    if (wanted == 0 && spare > 0.05F) return 1;
    const float part = std::min(spare, wanted - taken);
    segment.volume[liquid] -= part;
    taken += part;
    segment.awake = state_.moving = true;
  }
  return taken;
}

float Liquids::take(Point cell, Cell liquid, float wanted, Reach reach) {
  if (!outOfGrid()) return 1;
  const std::size_t number = numberOf(liquid);
  float taken = takeFromTheAir(cell, number, wanted);
  const auto wantsMore = [&] { return wanted == 0 ? taken == 0 : taken < wanted; };
  if (wantsMore()) taken += takeFromColumn(cell, number, wanted - taken, reach);
  const int columns = reach == Reach::Touching ? 0
                      : reach == Reach::Near   ? 3
                                               : picture_.grid.width();
  std::array<bool, 2> walled{};
  for (int turn = 0; turn < 2 * columns && wantsMore(); ++turn) {
    const int side = turn % 2 == 0 ? -1 : 1;
    const Point from = cell.moved(side * (1 + turn / 2), 0);
    bool& stopped = walled[static_cast<std::size_t>(turn % 2)];
    if (stopped = stopped || !picture_.grid.bounds().contains(from); stopped) continue;
    const Index at = picture_.grid.indexOf(from);
    stopped = reach == Reach::Near && isSolid(picture_.grid[at]) && !isGrain(picture_.grid[at]) &&
              !picture_.isToChange(at);
    const float part = takeFromColumn(from, number, wanted - taken, reach);
    taken += part;
    // It need no longer flow the rest of the way.
    const Crossing shortCut{cell.height.value - 1, cell.height.value,
                            static_cast<float>(side) * part, static_cast<std::uint8_t>(number)};
    for (Column left = std::min(from.column, cell.column);
         wanted > 0 && part > 0 && reach == Reach::Near &&
         left < std::max(from.column, cell.column);
         ++left)
      addCrossings(left.value, {&shortCut, 1});
  }
  return taken;
}

Liquids::Taken Liquids::takeFromItsPool(Point cell, Cell liquid, float wanted, float waited) {
  constexpr float columnsASecond = 30;
  const int columns = static_cast<int>(std::min(waited - 0.2F, 2.0F) * columnsASecond);
  Taken taken{0, cell};
  if (columns <= 0 || !outOfGrid()) return taken;
  const std::size_t number = numberOf(liquid);
  std::vector<LiquidSegment*> pool;
  const auto reach = [&](LiquidSegment* segment) {
    if (segment->wet() && !segment->free &&
        std::abs(segment->column - cell.column.value) <= columns &&
        std::ranges::count(pool, segment) == 0)
      pool.push_back(segment);
  };
  for (const int side : {0, -1, 1}) {
    for (const float above : {0.0F, 1.0F}) {
      LiquidSegment* const segment = segmentAt(cell.column.value + side, centreOf(cell).y + above);
      if (segment != nullptr && segment->surface() > centreOf(cell).y - 2.6F) reach(segment);
    }
  }
  for (std::size_t next = 0; next < pool.size() && (wanted == 0 || taken.volume < wanted); ++next) {
    LiquidSegment& segment = *pool[next];
    if (segment.volume[number] > 0.05F) {
      taken.from = pointAt(segment.column, static_cast<int>(std::ceil(segment.topOf(number))));
      if (wanted == 0) return {1, taken.from};
    }
    const float part = std::min(segment.volume[number], wanted - taken.volume);
    segment.volume[number] -= part;
    segment.awake = state_.moving = true;
    taken.volume += part;
    forEachNeighbour(segment, [&](const Gap& gap, LiquidSegment& other) {
      const auto [lower, higher] = std::minmax({segment.surface(), other.surface()});
      if (higher > static_cast<float>(gap.low) && lower > static_cast<float>(gap.low) - 2)
        reach(&other);
    });
    picture_.effort.spend(2);
  }
  return taken;
}

}  // namespace scree

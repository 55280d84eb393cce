// Finding the liquid that a reaction needs, and taking it.
#include <cmath>
#include <limits>

#include "game/playback/liquids/liquids.hpp"

namespace scree {

bool Liquids::touches(Point cell, Cell liquid, int within) const {
  return wetNear(cell, numberOf(liquid), within) != nullptr;
}

float Liquids::distanceTo(Point cell, Cell liquid) {
  const std::size_t number = numberOf(liquid);
  float nearest = std::numeric_limits<float>::max();
  const auto measure = [&](int column, float height) {
    nearest = std::min(nearest, std::abs(static_cast<float>(column - cell.column.value)) +
                                    std::abs(height - centreOf(cell).y));
  };
  forEachSegment([&](const LiquidSegment& segment) {
    if (segment.excessOf(number) > 0.05F) measure(segment.column, segment.topOf(number));
  });
  for (const Drop& drop : state_.drops) {
    if (drop.liquid == number) measure(drop.column, drop.height);
  }
  return nearest;
}

bool Liquids::isATower(const LiquidSegment& segment) {
  float mound = 0;
  for (const std::size_t liquid : state_.inUse) mound += segment.excessOf(liquid);
  if (segment.free || mound <= picture_.gravity.highestMound()) return false;
  bool steep = false;
  forEachNeighbour(segment, [&](const Gap& gap, const LiquidSegment& other) {
    const float foot = std::max(other.surface(), static_cast<float>(gap.low));
    steep = steep || std::min(segment.surface(), static_cast<float>(gap.high)) > foot + 2;
  });
  return steep;
}

void Liquids::trimTowers(const std::function<float(Point, Cell, float)>& use) {
  state_.towers = false;
  forEachSegment([&](LiquidSegment& segment) {
    if (!isATower(segment)) return;
    state_.towers = true;
    for (const std::size_t liquid : state_.inUse) {
      if (const float spare = segment.excessOf(liquid) - picture_.gravity.highestMound() / 2;
          spare > 0)
        segment.volume[liquid] -= use(pointAt(segment.column, static_cast<int>(segment.surface())),
                                      state_.kinds[liquid], spare);
    }
  });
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

void Liquids::draw(Point cell, Cell liquid) {
  if (!outOfGrid()) return;
  float wanted = 1;
  if (LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y)) {
    const float taken = std::min(wanted, std::as_const(*segment).volume[numberOf(liquid)]);
    segment->volume[numberOf(liquid)] -= taken;
    segment->awake = state_.moving = true;
    wanted -= taken;
  }
  if (wanted > 0.001F) wanted -= take(cell, liquid, wanted, Reach::Touching);
  // What is to be put down elsewhere must come from somewhere, or a catch would make liquid.
  const auto takeFrom = [&](float& volume) {
    const float taken = std::clamp(volume, 0.0F, wanted);
    volume -= taken;
    wanted -= taken;
  };
  for (int turn = 0; turn < 2 * picture_.grid.width() && wanted > 0.001F; ++turn) {
    const int column = cell.column.value + (turn % 2 == 0 ? -turn : turn + 1) / 2;
    if (column < 1 || column > picture_.grid.width()) continue;
    for (LiquidSegment& segment : columnAt(column).segments) {
      if (std::as_const(segment).volume[numberOf(liquid)] <= 0) continue;
      takeFrom(segment.volume[numberOf(liquid)]);
      segment.awake = state_.moving = true;
    }
  }
  for (auto drop = state_.drops.begin(); wanted > 0.001F && drop != state_.drops.end(); ++drop) {
    if (drop->liquid == numberOf(liquid)) takeFrom(drop->volume);
  }
}

void Liquids::deliver(std::span<const TumbleRecord::Displaced> drops) {
  if (!outOfGrid()) return;
  followSolids();
  for (const auto& [from, to, liquid] : drops) {
    const Point cell = picture_.grid.pointOf(to);
    LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y);
    if (segment == nullptr) {
      add(cell, liquid, 1);
      continue;
    }
    segment->volume[admit(liquid)] += 1;
    segment->awake = state_.moving = true;
  }
}

float Liquids::surfaceAt(Point cell) const {
  const LiquidSegment* const segment = picture_.grid.bounds().contains(cell)
                                           ? segmentAt(cell.column.value, centreOf(cell).y)
                                           : nullptr;
  return segment != nullptr && segment->wet() ? segment->surface() : 0;
}

/// From the segments of one column that adjoin the cell, or from all of them.
float Liquids::takeFromColumn(Point cell, std::size_t liquid, float wanted, Reach reach) {
  const float middle = centreOf(cell).y;
  // A pool's top row is drawn level, and so may be up to a row from where the engine has it.
  const float rows = reach <= Reach::Touching ? 1.6F : 2.6F;
  const float adjoining = reach == Reach::Within ? 0 : 1;
  float taken = 0;
  for (LiquidSegment& segment : columnAt(cell.column.value).segments) {
    const bool near =
        static_cast<float>(segment.low)<middle + adjoining&& static_cast<float>(segment.high)>
                middle - adjoining &&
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
  const int columns = reach <= Reach::Touching ? 0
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
    if (wanted > 0 && reach == Reach::Near) noteShortCut(from.column, cell, number, part);
  }
  return taken;
}

/// Liquid that is taken from another column need no longer flow the rest of the way.
void Liquids::noteShortCut(Column from, Point to, std::size_t liquid, float volume) {
  const Crossing back{to.height.value - 1, to.height.value, from > to.column ? volume : -volume,
                      static_cast<std::uint8_t>(liquid)};
  for (Column left = std::min(from, to.column); volume > 0 && left < std::max(from, to.column);
       ++left)
    addCrossings(left.value, {&back, 1});
}

Liquids::Taken Liquids::takeFromItsPool(Point cell, Cell liquid, float wanted, float waited) {
  constexpr float columnsASecond = 30;
  const int columns = static_cast<int>(std::min(waited - 0.2F, 2.0F) * columnsASecond);
  Taken taken{0, cell};
  if (columns <= 0 || !outOfGrid()) return taken;
  const std::size_t number = numberOf(liquid);
  std::vector<PoolMember> pool;
  const auto reach = [&](PoolMember member) {
    const LiquidSegment& segment = *member.segment;
    if (segment.wet() && !segment.free && std::abs(segment.column - cell.column.value) <= columns &&
        std::ranges::count(pool, &segment, &PoolMember::segment) == 0)
      pool.push_back(member);
  };
  for (const int side : {0, -1, 1}) {
    for (const float above : {0.0F, 1.0F}) {
      LiquidSegment* const segment = segmentAt(cell.column.value + side, centreOf(cell).y + above);
      if (segment != nullptr && segment->surface() > centreOf(cell).y - 2.6F) reach({segment});
    }
  }
  std::vector<float> parts;
  while (parts.size() < pool.size() && (wanted == 0 || taken.volume < wanted)) {
    LiquidSegment& segment = *pool[parts.size()].segment;
    if (segment.volume[number] > 0.05F) {
      taken.from = pointAt(segment.column, static_cast<int>(std::ceil(segment.topOf(number))));
      if (wanted == 0) return {1, taken.from};
    }
    forEachNeighbour(segment, [&](Gap& gap, LiquidSegment& other) {
      const auto [lower, higher] = std::minmax({segment.surface(), other.surface()});
      if (higher > static_cast<float>(gap.low) && lower > static_cast<float>(gap.low) - 2)
        reach({&other, parts.size(), &gap, static_cast<float>(other.column - segment.column)});
    });
    // Half is left, lest the film break.
    parts.push_back(std::min(segment.volume[number] / 2, wanted - taken.volume));
    segment.volume[number] -= parts.back();
    segment.awake = state_.moving = true;
    taken.volume += parts.back();
    picture_.effort.spend(2);
  }
  for (std::size_t left = parts.size(); left-- > 0;) {
    const auto& [segment, from, gap, way] = pool[left];
    if (gap == nullptr) {
      noteShortCut(Column(segment->column), cell, number, parts[left]);
    } else if (parts[left] > 0) {
      gap->due[number] += way * parts[left];
      parts[from] += parts[left];
    }
  }
  return taken;
}

}  // namespace scree

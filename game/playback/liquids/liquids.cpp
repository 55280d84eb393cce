// Adding and wiping liquid, and each tick's work.
#include "game/playback/liquids/liquids.hpp"

#include <cmath>

#include "game/playback/liquids/shallow_water.hpp"

namespace scree {
namespace {

/// A segment is near enough to its target within this.
constexpr float closeEnough = 0.12F;

/// How much of `drop` is in the row that begins at `bottom`. Spray is all in one cell.
float volumeInRow(const Drop& drop, float bottom) {
  if (!drop.slug) return std::floor(drop.height) == bottom ? drop.volume : 0;
  return std::max(0.0F,
                  std::min(drop.height + drop.volume, bottom + 1) - std::max(drop.height, bottom));
}

float volumeInRow(const LiquidSegment& segment, std::size_t liquid, float bottom) {
  return std::max(0.0F, std::min(segment.topOf(liquid), bottom + 1) -
                            std::max(segment.floorOf(liquid), bottom));
}

}  // namespace

void Liquids::expect(bool anew) {
  if (!outOfGrid()) return;
  followSolids();
  readResult();
  levelTargets();
  if (anew) state_.firstError = state_.progress = 0;
  // What the engine has not moved stays still, and need not be waited for.
  forEachSegment([&](const LiquidSegment& segment) {
    for (const std::size_t liquid : state_.inUse)
      state_.moving = state_.moving || std::abs(segment.excessOf(liquid)) > 0.01F;
  });
  state_.moving = state_.moving || !state_.drops.empty();
}

std::vector<Cell> Liquids::present() const {
  std::vector<Cell> cells;
  for (const std::size_t liquid : state_.inUse) cells.push_back(state_.kinds[liquid]);
  return cells;
}

void Liquids::add(Point source, Cell liquid, float volume) {
  takeFromGrid(true);
  if (!outOfGrid()) return;
  state_.moving = true;
  const std::uint8_t number = admit(liquid);
  const float height = centreOf(source).y;
  // The drops that one source gives in a tick go as one.
  const int near = std::min(static_cast<int>(state_.drops.size()), 64);
  for (Drop& drop : std::span(state_.drops).last(static_cast<std::size_t>(near))) {
    if (drop.column != source.column.value || drop.height != height || drop.liquid != number ||
        drop.slug || (picture_.roundDelay > 0 && picture_.randomBelow(2) == 0))
      continue;
    drop.volume += volume;
    return;
  }
  const float speed = 0.22F * picture_.gravity.topSpeed();
  const float scatter = static_cast<float>(picture_.randomBelow(201) - 100) / 1000;
  state_.drops.push_back({source.column.value, height, speed * (1 + scatter), volume, number});
  state_.drops.back().wait =
      picture_.roundDelay * static_cast<float>(picture_.randomBelow(100)) / 100;
}

void Liquids::wipeRow(const Rect& row, Cell spared) {
  const float bottom = centreOf(row.low).y - 0.5F;
  std::vector<Drop> parted;
  for (Drop& drop : state_.drops) {
    if (state_.kinds[drop.liquid] == spared ||
        !row.contains({Column(drop.column), row.low.height}) || volumeInRow(drop, bottom) <= 0)
      continue;
    if (const float above = drop.height + drop.volume - (bottom + 1); drop.slug && above > 0)
      parted.push_back({drop.column, bottom + 1, drop.speed, above, drop.liquid, true});
    drop.volume = drop.slug ? bottom - drop.height : 0;
  }
  std::erase_if(state_.drops, [](const Drop& drop) { return drop.volume <= 0; });
  state_.drops.insert(state_.drops.end(), parted.begin(), parted.end());
  for (Column column = row.low.column; column <= row.high.column; ++column) {
    LiquidSegment* const segment = segmentAt(column.value, bottom + 0.5F);
    for (std::size_t liquid = state_.kinds.size(); segment != nullptr && liquid-- > 0;) {
      const float there = volumeInRow(*segment, liquid, bottom);
      if (there <= 0) continue;
      if (state_.kinds[liquid] != spared) segment->volume[liquid] -= there;
      segment->awake = state_.moving = true;
    }
  }
}

void Liquids::wipe(std::span<const Span> spans, Cell spared) {
  if (!outOfGrid()) return;
  // From the top, since the liquid in a segment sinks at once into what is taken from under it.
  for (std::size_t left = spans.size(); left-- > 0;) {
    wipeRow(picture_.grid.rectOf(spans[left]), spared);
    picture_.effort.spend(1 + std::ssize(state_.drops) / 8);
  }
}

void Liquids::fill(Span span, Cell liquid) {
  const Rect row = picture_.grid.rectOf(span);
  const float bottom = centreOf(row.low).y - 0.5F;
  std::vector<float> held(static_cast<std::size_t>(row.width()));
  for (const Drop& drop : state_.drops) {
    if (row.contains({Column(drop.column), row.low.height}))
      held[static_cast<std::size_t>(drop.column - row.low.column.value)] +=
          volumeInRow(drop, bottom);
  }
  for (int across = 0; across < row.width(); ++across) {
    const int column = row.low.column.value + across;
    const LiquidSegment* const segment = segmentAt(column, bottom + 0.5F);
    const float wanted = 1 - held[static_cast<std::size_t>(across)] -
                         (segment != nullptr ? volumeInRow(*segment, numberOf(liquid), bottom) : 0);
    if (wanted <= 0) continue;
    state_.moving = true;
    // Rows are painted from the lowest, so the one below is among the last.
    const auto last = std::span(state_.drops).last(std::min(state_.drops.size(), held.size() + 64));
    const auto below = std::ranges::find_if(last, [&](const Drop& drop) {
      return drop.slug && drop.column == column && drop.height + drop.volume == bottom &&
             state_.kinds[drop.liquid] == liquid;
    });
    if (below != last.end()) below->volume += wanted;
    if (below == last.end())
      state_.drops.push_back({column, bottom, 0, wanted, admit(liquid), true});
  }
}

Cell Liquids::covering(Point cell) const {
  const LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y);
  if (segment == nullptr) return Cell::Empty;
  auto top = static_cast<float>(segment->low);
  for (const std::size_t liquid : state_.inUse) {
    top += segment->volume[liquid];
    if (top > centreOf(cell).y) return state_.kinds[liquid];
  }
  return Cell::Empty;
}

std::optional<Point> Liquids::topOf(Point cell, Cell liquid) const {
  const LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y);
  if (segment == nullptr || segment->volume[numberOf(liquid)] <= 0.02F) return std::nullopt;
  return pointAt(segment->column, static_cast<int>(std::ceil(segment->topOf(numberOf(liquid)))));
}

Count Liquids::misplaced() const {
  Count total = 0;
  for (const std::size_t liquid : state_.inUse) {
    double over = 0;
    double under = 0;
    for (const Drop& drop : state_.drops) over += drop.liquid == liquid ? drop.volume : 0;
    for (const LiquidColumn& column : state_.columns) {
      for (const LiquidSegment& segment : column.segments) {
        const float excess = segment.excessOf(liquid);
        if (std::abs(excess) >= closeEnough) (excess > 0 ? over : under) += std::abs(excess);
      }
    }
    total += std::llround(std::max(over, under));
  }
  return total;
}

void Liquids::measure(float seconds, Activity& activity) {
  float total = 0;
  forEachSegment([&](LiquidSegment& segment) {
    for (const std::size_t liquid : state_.inUse) {
      const float error = std::abs(segment.excessOf(liquid));
      activity.worstError = std::max(activity.worstError, error);
      total += error;
      if (error > 2) activity.pace = std::min(activity.pace, std::sqrt(flowSpeed(rowOf(liquid))));
    }
  });
  for (const Drop& drop : state_.drops) total += drop.volume;
  activity.totalError = total;
  state_.firstError = std::max(state_.firstError, total);
  const float done = state_.firstError > 0 ? 1 - total / state_.firstError : 1;
  state_.progress +=
      std::clamp(done - state_.progress, 0.02F * (1 - state_.progress) * seconds, 0.3F * seconds);
}

Liquids::Activity Liquids::tick(float seconds, bool disturbed, Damping damping) {
  Activity activity;
  if (!outOfGrid()) return activity;
  followSolids();
  levelTargets();
  sortedDrops_ = 0;
  lastTick_ = seconds;
  if (!state_.moving && !disturbed && !picture_.underAGesture) return activity;
  joinSlugsToTanks();
  const auto timeOf = [&](std::size_t liquid) {
    return seconds * std::min(damping.haste, 1 / flowSpeed(rowOf(liquid)));
  };
  for (const std::size_t liquid : state_.inUse) {
    const ShallowWaterSettings settings{damping.drag, timeOf(liquid) * damping.rate, !unmetered_,
                                        damping.fed, damping.level};
    if (settings.seconds > 1e-4F)
      activity.flowed |= flowAsShallowWater(state_, picture_, liquid, settings);
  }
  float falling = 0;
  std::erase_if(state_.drops, [&](Drop& drop) {
    const bool falls = drop.volume > 0 && fall(drop, seconds);
    const bool shutIn = falls && segmentAt(drop.column, drop.height + 0.01F) == nullptr;
    falling += drop.sloshed || shutIn ? 0 : drop.volume;
    return !falls;
  });
  activity.falls = falling + drain(seconds) > 0.3F;
  forEachSegment([&](LiquidSegment& segment) {
    segment.foam *= 1 - std::min(1.0F, 2.5F * seconds);
    segment.landed = 0;
  });
  activity.underWay = meetsDues() || activity.falls;
  freeTrapped();
  emptyPockets();
  calmWhatHardens();
  picture_.effort.spend(std::ssize(state_.drops));
  measure(seconds, activity);
  state_.moving = !state_.drops.empty() || activity.underWay ||
                  (picture_.underAGesture ? activity.flowed : activity.worstError >= closeEnough);
  return activity;
}

}  // namespace scree

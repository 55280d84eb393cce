// Adding, taking and finding liquid, and each tick's work.
#include "game/playback/liquids/liquids.hpp"

#include <cmath>

#include "game/playback/liquids/shallow_water.hpp"

namespace scree {
namespace {

/// A segment is near enough to its target within this.
constexpr float closeEnough = 0.12F;

/// How much of `drop` is in the row that begins at `bottom`. Spray is all in one cell.
float volumeInRow(const Drop& drop, float bottom) {
  if (!drop.slug) return std::floor(drop.place.y) == bottom ? drop.volume : 0;
  return std::max(
      0.0F, std::min(drop.place.y + drop.volume, bottom + 1) - std::max(drop.place.y, bottom));
}

float volumeInRow(const LiquidSegment& segment, std::size_t liquid, float bottom) {
  return std::max(0.0F, std::min(segment.topOf(liquid), bottom + 1) -
                            std::max(segment.floorOf(liquid), bottom));
}

template <class State, class Use>
void forEachSegment(State& state, Use use) {
  for (auto& column : state.columns) {
    for (auto& segment : column.segments) use(segment);
  }
}

}  // namespace

void Liquids::expect(bool anew) {
  if (!outOfGrid()) return;
  followSolids();
  readResult();
  state_.moving = true;
  if (!anew) return;
  state_.firstError = state_.progress = 0;
  // What the engine has not moved stays still, and need not be waited for.
  state_.moving = !state_.drops.empty();
  forEachSegment(state_, [&](const LiquidSegment& segment) {
    for (std::size_t liquid = 0; liquid < state_.kinds.size(); ++liquid)
      state_.moving = state_.moving || segment.volume[liquid] != segment.target[liquid];
  });
}

void Liquids::add(Point source, Cell liquid, float volume) {
  takeFromGrid(true);
  if (!outOfGrid()) return;
  state_.moving = true;
  const auto number = static_cast<std::uint8_t>(numberOf(liquid));
  const glm::vec2 place = centreOf(source);
  // The drops that one source gives in a tick go as one.
  const int near = std::min(static_cast<int>(state_.drops.size()), 64);
  for (Drop& drop : std::span(state_.drops).last(static_cast<std::size_t>(near))) {
    if (drop.place != place || drop.liquid != number || drop.slug) continue;
    drop.volume += volume;
    return;
  }
  const float speed = 0.22F * picture_.gravity.topSpeed() * flowSpeed(rowOf(number));
  const auto scatter = [&] { return static_cast<float>(picture_.randomBelow(201) - 100) / 100; };
  state_.drops.push_back(
      {place, {0.02F * speed * scatter(), -speed * (1 + 0.1F * scatter())}, volume, number});
}

void Liquids::wipeRow(const Rect& row, Cell spared) {
  const float bottom = centreOf(row.low).y - 0.5F;
  std::vector<Drop> parted;
  for (Drop& drop : state_.drops) {
    if (state_.kinds[drop.liquid] == spared ||
        !row.contains({Column(drop.column()), row.low.height}) || volumeInRow(drop, bottom) <= 0)
      continue;
    if (const float above = drop.place.y + drop.volume - (bottom + 1); drop.slug && above > 0)
      parted.push_back({{drop.place.x, bottom + 1}, drop.velocity, above, drop.liquid, true});
    drop.volume = drop.slug ? bottom - drop.place.y : 0;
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
    if (row.contains({Column(drop.column()), row.low.height}))
      held[static_cast<std::size_t>(drop.column() - row.low.column.value)] +=
          volumeInRow(drop, bottom);
  }
  for (int across = 0; across < row.width(); ++across) {
    const int column = row.low.column.value + across;
    const LiquidSegment* const segment = segmentAt(column, bottom + 0.5F);
    const float wanted = 1 - held[static_cast<std::size_t>(across)] -
                         (segment != nullptr ? volumeInRow(*segment, numberOf(liquid), bottom) : 0);
    if (wanted <= 0) continue;
    state_.moving = true;
    const float middle = static_cast<float>(column) - 0.5F;
    // Rows are painted from the lowest, so the one below is among the last.
    const auto last = std::span(state_.drops).last(std::min(state_.drops.size(), held.size() + 64));
    const auto below = std::ranges::find_if(last, [&](const Drop& drop) {
      return drop.slug && drop.place.x == middle && drop.place.y + drop.volume == bottom &&
             state_.kinds[drop.liquid] == liquid;
    });
    if (below != last.end()) below->volume += wanted;
    if (below == last.end()) release(column, bottom, wanted, numberOf(liquid), true);
  }
}

bool Liquids::touches(Point cell, Cell liquid, int within) const {
  return wetNear(cell, numberOf(liquid), within) != nullptr;
}

bool Liquids::take(Point cell, Cell liquid, int within) {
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
  return wanted < 1;
}

bool Liquids::holds(Cell liquid) const {
  const std::size_t number = numberOf(liquid);
  return std::ranges::any_of(state_.columns, [&](const LiquidColumn& column) {
    return std::ranges::any_of(
        column.segments, [&](const LiquidSegment& segment) { return segment.volume[number] > 0; });
  });
}

float Liquids::surplusOf(Cell liquid) const {
  const std::size_t number = numberOf(liquid);
  float surplus = 0;
  forEachSegment(state_,
                 [&](const LiquidSegment& segment) { surplus += segment.excessOf(number); });
  for (const Drop& drop : state_.drops) surplus += drop.liquid == number ? drop.volume : 0;
  return surplus;
}

Cell Liquids::covering(Point cell) const {
  const LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y);
  if (segment == nullptr) return Cell::Empty;
  auto top = static_cast<float>(segment->low);
  for (std::size_t liquid = 0; liquid < state_.kinds.size(); ++liquid) {
    top += segment->volume[liquid];
    if (top > centreOf(cell).y) return state_.kinds[liquid];
  }
  return Cell::Empty;
}

Height Liquids::surfaceAt(Point cell, Cell liquid, int within) const {
  const LiquidSegment* const wet = wetNear(cell, numberOf(liquid), within);
  if (wet == nullptr) return cell.height;
  return Height(std::max(wet->low + 1, static_cast<int>(wet->topOf(numberOf(liquid)))));
}

Count Liquids::misplaced() const {
  Count total = 0;
  for (std::size_t liquid = 0; liquid < state_.kinds.size(); ++liquid) {
    double over = 0;
    double under = 0;
    for (const Drop& drop : state_.drops) over += drop.liquid == liquid ? drop.volume : 0;
    forEachSegment(state_, [&](const LiquidSegment& segment) {
      const float excess = std::round(segment.excessOf(liquid));
      (excess > 0 ? over : under) += std::abs(excess);
    });
    total += std::llround(std::max(over, under));
  }
  return total;
}

void Liquids::drain(float seconds) {
  forEachSegment(state_, [&](LiquidSegment& segment) {
    segment.foam *= 1 - std::min(1.0F, 2.5F * seconds);
    for (std::size_t liquid = 0; segment.drains && liquid < state_.kinds.size(); ++liquid) {
      float& volume = segment.volume[liquid];
      segment.awake = segment.awake || volume > 0;
      volume = std::max(
          0.0F, volume - std::sqrt(picture_.gravity.acceleration() * (volume + 1)) * seconds);
    }
  });
}

double Liquids::ease(float share, bool lastResort) {
  double eased = 0;
  for (std::size_t liquid = 0; liquid < state_.kinds.size(); ++liquid) {
    const auto takes = [&](const LiquidSegment& segment) {
      return segment.volume[liquid] > closeEnough || lastResort;
    };
    double over = 0;
    double under = 0;
    forEachSegment(state_, [&](const LiquidSegment& segment) {
      const float excess = segment.excessOf(liquid);
      over += std::max(excess, 0.0F);
      under += excess < 0 && takes(segment) ? -excess : 0;
    });
    const double spare = lastResort ? std::max(over, under) : std::min(over, under);
    const auto taken = static_cast<float>(over > 0 ? share * std::min(spare, over) / over : 0);
    const auto given = static_cast<float>(under > 0 ? share * std::min(spare, under) / under : 0);
    forEachSegment(state_, [&](LiquidSegment& segment) {
      const float excess = segment.excessOf(liquid);
      segment.volume[liquid] -= excess * (excess > 0 ? taken : takes(segment) ? given : 0);
    });
    eased += share * spare;
  }
  return eased;
}

void Liquids::measure(float seconds, Activity& activity) {
  float total = 0;
  forEachSegment(state_, [&](LiquidSegment& segment) {
    for (std::size_t liquid = 0; liquid < state_.kinds.size(); ++liquid) {
      const float error = std::abs(segment.excessOf(liquid));
      activity.worstError = std::max(activity.worstError, error);
      total += error;
      if (error > 2) activity.pace = std::min(activity.pace, std::sqrt(flowSpeed(rowOf(liquid))));
      if (segment.volume[liquid] > 0.3F && !std::exchange(segment.reached, true))
        activity.reachedDryGround = true;
    }
  });
  for (const Drop& drop : state_.drops) total += drop.volume;
  activity.inTheAir = !state_.drops.empty();
  state_.firstError = std::max(state_.firstError, total);
  const float done = state_.firstError > 0 ? 1 - total / state_.firstError : 1;
  state_.progress +=
      std::clamp(done - state_.progress, 0.02F * (1 - state_.progress) * seconds, 0.3F * seconds);
}

Liquids::Activity Liquids::tick(float seconds, bool disturbed, Damping damping) {
  Activity activity;
  if (!outOfGrid()) return activity;
  followSolids();
  if (!state_.moving && !disturbed && !picture_.free()) return activity;
  const float time = seconds * damping.rate;
  for (std::size_t liquid = 0; liquid < state_.kinds.size() && time > 1e-4F; ++liquid)
    activity.flowed |= flowAsShallowWater(state_, picture_, liquid, damping.drag, time);
  std::erase_if(state_.drops, [&](Drop& drop) { return drop.volume <= 0 || !fly(drop, seconds); });
  picture_.effort.spend(std::ssize(state_.drops));
  drain(seconds);
  measure(seconds, activity);
  state_.moving =
      activity.inTheAir || (picture_.free() ? activity.flowed : activity.worstError >= closeEnough);
  return activity;
}

}  // namespace scree

// What is done to the liquids from outside, and easing them to the engine's result.
#include "game/playback/liquids/tide.hpp"

#include <cmath>

#include "game/playback/liquids/current.hpp"
#include "game/playback/stage/pace.hpp"

namespace scree {
namespace {

/// By the clock, which stands while liquid is still finding new ground.
constexpr float easesAfter = 2.2F;
constexpr float holdsAt = 3;
constexpr float spentAfter = 4.2F;
constexpr float endsBy = 8.5F;
/// A reach is near enough to its goal within this.
constexpr float closeEnough = 0.12F;

/// How much of `drop` is in the row that begins at `bottom`. Spray is all in one cell.
float volumeInRow(const Drop& drop, float bottom) {
  if (!drop.slug) return std::floor(drop.place.y) == bottom ? drop.volume : 0;
  return std::max(
      0.0F, std::min(drop.place.y + drop.volume, bottom + 1) - std::max(drop.place.y, bottom));
}

float volumeInRow(const Reach& reach, std::size_t liquid, float bottom) {
  return std::max(0.0F, std::min(reach.floorOf(liquid + 1), bottom + 1) -
                            std::max(reach.floorOf(liquid), bottom));
}

Column columnUnder(const Drop& drop) { return Column(static_cast<int>(drop.place.x) + 1); }

}  // namespace

void Tide::expect(bool anew) {
  if (!lifted()) return;
  followSolids();
  surveyEngine();
  waters_.moving = field_.goal != nullptr || waters_.moving;
  if (!anew) return;
  waters_.clock = waters_.firstError = waters_.progress = 0;
  if (field_.goal == nullptr) return;
  // What the engine has not moved stays still, and need not be waited for.
  waters_.moving = !waters_.drops.empty();
  for (const WaterColumn& column : waters_.columns) {
    for (const Reach& reach : column.reaches)
      waters_.moving = waters_.moving || reach.volume != reach.goal;
  }
}

void Tide::add(Point source, Cell liquid, float volume) {
  lift(true);
  if (!lifted()) return;
  fed_ = waters_.moving = true;
  const auto number = static_cast<std::uint8_t>(numberOf(liquid));
  const glm::vec2 place = centreOf(source);
  // The drops that one source gives in a tick go as one.
  const int near = std::min(static_cast<int>(waters_.drops.size()), 64);
  for (Drop& drop : std::span(waters_.drops).last(static_cast<std::size_t>(near))) {
    if (drop.place != place || drop.liquid != number || drop.slug) continue;
    drop.volume += volume;
    return;
  }
  const float speed = 0.22F * field_.gravity.topSpeed() * paceOfFlow(liquid);
  const auto scatter = [&] { return static_cast<float>(field_.draw(201) - 100) / 100; };
  waters_.drops.push_back(
      {place, {0.02F * speed * scatter(), -speed * (1 + 0.1F * scatter())}, volume, number});
}

void Tide::wipeRow(const Rect& row, Cell spared) {
  const float bottom = centreOf(row.low).y - 0.5F;
  std::vector<Drop> parted;
  for (Drop& drop : waters_.drops) {
    if (liquids[drop.liquid] == spared || !row.contains({columnUnder(drop), row.low.height}) ||
        volumeInRow(drop, bottom) <= 0)
      continue;
    if (const float above = drop.place.y + drop.volume - (bottom + 1); drop.slug && above > 0)
      parted.push_back({{drop.place.x, bottom + 1}, drop.velocity, above, drop.liquid, true});
    drop.volume = drop.slug ? bottom - drop.place.y : 0;
  }
  std::erase_if(waters_.drops, [](const Drop& drop) { return drop.volume <= 0; });
  waters_.drops.insert(waters_.drops.end(), parted.begin(), parted.end());
  for (Column column = row.low.column; column <= row.high.column; ++column) {
    Reach* const reach = reachAt(column.value, bottom + 0.5F);
    for (std::size_t liquid = liquids.size(); reach != nullptr && liquid-- > 0;) {
      const float there = volumeInRow(*reach, liquid, bottom);
      if (there <= 0) continue;
      if (liquids[liquid] != spared) reach->volume[liquid] -= there;
      reach->awake = waters_.moving = true;
    }
  }
}

void Tide::wipe(std::span<const Span> spans, Cell spared) {
  if (!lifted()) return;
  // From the top, since the liquid in a reach sinks at once into what is taken from under it.
  for (std::size_t left = spans.size(); left-- > 0;) {
    wipeRow(field_.grid.rectOf(spans[left]), spared);
    field_.effort.spend(1 + std::ssize(waters_.drops) / 8);
  }
}

void Tide::fill(Span span, Cell liquid) {
  const Rect row = field_.grid.rectOf(span);
  const float bottom = centreOf(row.low).y - 0.5F;
  std::vector<float> held(static_cast<std::size_t>(row.width()));
  for (const Drop& drop : waters_.drops) {
    if (row.contains({columnUnder(drop), row.low.height}))
      held[static_cast<std::size_t>(columnUnder(drop) - row.low.column)] +=
          volumeInRow(drop, bottom);
  }
  for (int across = 0; across < row.width(); ++across) {
    const int column = row.low.column.value + across;
    const Reach* const reach = reachAt(column, bottom + 0.5F);
    const float wanted = 1 - held[static_cast<std::size_t>(across)] -
                         (reach != nullptr ? volumeInRow(*reach, numberOf(liquid), bottom) : 0);
    if (wanted <= 0) continue;
    waters_.moving = true;
    const glm::vec2 place(static_cast<float>(column) - 0.5F, bottom);
    // Rows are painted from the lowest, so the one below is among the last.
    const auto last =
        std::span(waters_.drops).last(std::min(waters_.drops.size(), held.size() + 64));
    const auto below = std::ranges::find_if(last, [&](const Drop& drop) {
      return drop.slug && drop.place.x == place.x && drop.place.y + drop.volume == bottom &&
             liquids[drop.liquid] == liquid;
    });
    if (below != last.end()) below->volume += wanted;
    if (below == last.end())
      waters_.drops.push_back(
          {place, {}, wanted, static_cast<std::uint8_t>(numberOf(liquid)), true});
  }
}

bool Tide::touches(Point cell, Cell liquid, int reach) const {
  return wetNear(cell, numberOf(liquid), reach) != nullptr;
}

bool Tide::take(Point cell, Cell liquid, int reach) {
  const std::size_t number = numberOf(liquid);
  float wanted = 1;
  for (int tries = 0; tries < 4 && wanted > 0; ++tries) {
    auto* const wet = const_cast<Reach*>(wetNear(cell, number, reach));
    if (wet == nullptr) break;
    const float taken = std::min(wanted, wet->volume[number]);
    wet->volume[number] -= taken;
    wanted -= taken;
    wet->awake = waters_.moving = true;
  }
  return wanted < 1;
}

bool Tide::holds(Cell liquid) const {
  const std::size_t number = numberOf(liquid);
  return std::ranges::any_of(waters_.columns, [&](const WaterColumn& column) {
    return std::ranges::any_of(column.reaches,
                               [&](const Reach& reach) { return reach.volume[number] > 0; });
  });
}

float Tide::surplusOf(Cell liquid) const {
  const std::size_t number = numberOf(liquid);
  float surplus = 0;
  for (const WaterColumn& column : waters_.columns) {
    for (const Reach& reach : column.reaches) surplus += reach.volume[number] - reach.goal[number];
  }
  for (const Drop& drop : waters_.drops) surplus += drop.liquid == number ? drop.volume : 0;
  return surplus;
}

bool Tide::covers(Point cell) const {
  const Reach* const reach = reachAt(cell.column.value, centreOf(cell).y);
  return reach != nullptr && reach->surface() > centreOf(cell).y;
}

Height Tide::surfaceAt(Point cell, Cell liquid, int reach) const {
  const Reach* const wet = wetNear(cell, numberOf(liquid), reach);
  if (wet == nullptr) return cell.height;
  return Height(std::max(wet->low + 1, static_cast<int>(wet->floorOf(numberOf(liquid) + 1))));
}

bool Tide::spent() const { return !waters_.moving || waters_.clock > spentAfter; }

void Tide::drain(float seconds) {
  for (WaterColumn& column : waters_.columns) {
    for (Reach& reach : column.reaches) {
      reach.foam *= 1 - std::min(1.0F, 2.5F * seconds);
      for (std::size_t liquid = 0; reach.drains && liquid < liquids.size(); ++liquid) {
        float& volume = reach.volume[liquid];
        reach.awake = reach.awake || volume > 0;
        volume = std::max(
            0.0F, volume - std::sqrt(field_.gravity.acceleration() * (volume + 1)) * seconds);
      }
    }
  }
}

/// Takes a share of all that is over its goal, and gives it where there is too little. Dry ground
/// gets none until late, so that liquid is seen to come there.
void Tide::ease(std::size_t liquid, float seconds) {
  const float late = waters_.clock - easesAfter;
  const float share = 1 - std::exp(-0.2F * late * late * seconds);
  const auto takes = [&](const Reach& reach) {
    return reach.volume[liquid] > closeEnough || waters_.clock > spentAfter;
  };
  double over = 0;
  double under = 0;
  for (const WaterColumn& column : waters_.columns) {
    for (const Reach& reach : column.reaches) {
      const float excess = reach.volume[liquid] - reach.goal[liquid];
      over += std::max(excess, 0.0F);
      under += excess < 0 && takes(reach) ? -excess : 0;
    }
  }
  // What the engine has lost to drains and reactions goes, and what it has more of comes, at last.
  const double spare = waters_.clock > spentAfter ? std::max(over, under) : std::min(over, under);
  const auto taken = static_cast<float>(over > 0 ? share * std::min(spare, over) / over : 0);
  const auto given = static_cast<float>(under > 0 ? share * std::min(spare, under) / under : 0);
  for (WaterColumn& column : waters_.columns) {
    for (Reach& reach : column.reaches) {
      const float excess = reach.volume[liquid] - reach.goal[liquid];
      reach.volume[liquid] -= excess * (excess > 0 ? taken : takes(reach) ? given : 0);
    }
  }
}

void Tide::judge(float seconds, bool patient, bool stirred) {
  float worst = 0;
  bool advancing = false;
  float pace = 1;
  waters_.error = 0;
  for (WaterColumn& column : waters_.columns) {
    for (Reach& reach : column.reaches) {
      for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid) {
        const float error = std::abs(reach.volume[liquid] - reach.goal[liquid]);
        worst = std::max(worst, error);
        waters_.error += error;
        if (error > 2) pace = std::min(pace, std::sqrt(paceOfFlow(liquids[liquid])));
        if (reach.volume[liquid] > 0.3F && !std::exchange(reach.reached, true)) advancing = true;
      }
    }
  }
  for (const Drop& drop : waters_.drops) waters_.error += drop.volume;
  waters_.firstError = std::max(waters_.firstError, waters_.error);
  const float before = std::exchange(waters_.clock, waters_.clock + seconds * pace);
  if (advancing && before < spentAfter) waters_.clock = std::min(waters_.clock, holdsAt);
  if (patient || fed_) waters_.clock = std::min(waters_.clock, easesAfter - 0.4F);
  // Little is left to watch once the waves have died.
  if (!stirred && !patient && waters_.drops.empty()) waters_.clock += 3 * seconds;
  if (worst < 1.3F && !patient && waters_.drops.empty() && waters_.clock > easesAfter)
    waters_.clock = std::max(waters_.clock, endsBy - 3);
  const float done = waters_.firstError > 0 ? 1 - waters_.error / waters_.firstError : 1;
  waters_.progress +=
      std::clamp(done - waters_.progress, 0.02F * (1 - waters_.progress) * seconds, 0.3F * seconds);
  const bool there = worst < closeEnough && waters_.drops.empty();
  waters_.moving =
      field_.goal == nullptr ? stirred || !waters_.drops.empty() : !there && waters_.clock < endsBy;
}

void Tide::tick(float seconds, bool patient) {
  if (!lifted()) return;
  followSolids();
  if (!waters_.moving && !patient && field_.goal != nullptr) return;
  bool stirred = false;
  const bool eased = waters_.clock > endsBy - 3;
  for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid) {
    // At the very end the flow slows to nothing, or it would undo the engine's uneven top row.
    const float time =
        eased ? seconds * std::max(0.0F, (endsBy - 1.5F - waters_.clock) / 1.5F) : seconds;
    if (time > 1e-4F) stirred = Current(waters_, field_, liquid).run(time) || stirred;
    if (field_.goal != nullptr && waters_.clock > easesAfter) ease(liquid, seconds);
  }
  std::erase_if(waters_.drops, [&](Drop& drop) { return drop.volume <= 0 || !fly(drop, seconds); });
  field_.effort.spend(std::ssize(waters_.drops));
  drain(seconds);
  if (field_.goal == nullptr) waters_.clock = 0;
  judge(seconds, patient, stirred);
  fed_ = false;
}

}  // namespace scree

// Liquid in the air.
#include <cmath>

#include "game/playback/liquids/tide.hpp"
#include "game/playback/stage/pace.hpp"

namespace scree {

void Tide::land(Reach& reach, const Drop& drop, float volume) {
  reach.volume[drop.liquid] += volume;
  reach.awake = true;
  const float force = -drop.velocity.y / field_.gravity.topSpeed();
  reach.foam = std::min(1.0F, reach.foam + force * std::min(1.0F, 4 * volume));
  field_.happenings.rushing += force * std::min(volume, 4.0F) / 40;
  if (force > 0.25F && volume > 0.05F && field_.draw(drop.slug ? 24 : 3) == 0)
    field_.happenings.cue(Cue::Kind::Splash, {drop.place.x, reach.surface()},
                          force * std::sqrt(volume), liquids[drop.liquid]);
}

/// A large drop is wider than a column.
void Tide::landBroadly(Reach& middle, const Drop& drop) {
  std::vector<Reach*> under;
  const int column = static_cast<int>(drop.place.x) + 1;
  const auto range = static_cast<int>(std::sqrt(drop.volume / paceOfFlow(liquids[drop.liquid])));
  for (const int side : {-1, 1}) {
    for (int aside = 1; aside <= range; ++aside) {
      Reach* const reach =
          reachAt(column + side * aside, std::min(middle.floorOf(drop.liquid + std::size_t{1}),
                                                  static_cast<float>(middle.high) - 0.5F));
      if (reach == nullptr || reach->surface() < static_cast<float>(middle.low) - 1) break;
      under.push_back(reach);
    }
  }
  const float share = drop.volume / static_cast<float>(under.size() + 1);
  for (Reach* const reach : under) {
    reach->volume[drop.liquid] += share;
    reach->awake = true;
  }
  land(middle, drop, share);
}

/// For a slug, which goes in as its foot passes the surface. Returns whether any is left.
bool Tide::sink(Drop& drop, float seconds) {
  const int column = static_cast<int>(drop.place.x) + 1;
  Reach* reach = reachAt(column, drop.place.y + 0.01F);
  if (reach == nullptr) {
    drop.slug = false;
    return true;
  }
  drop.place.y += drop.velocity.y * seconds;
  while (reach->overAHole && reach->surface() < static_cast<float>(reach->low) + 0.5F &&
         drop.place.y < static_cast<float>(reach->low))
    --reach;
  if (drop.place.y > reach->surface()) return true;
  land(*reach, drop, drop.volume);
  return false;
}

/// Returns whether it is still in the air.
bool Tide::fly(Drop& drop, float seconds) {
  const float pace = paceOfFlow(liquids[drop.liquid]);
  drop.velocity.y =
      std::max(drop.velocity.y - field_.gravity.acceleration() * 0.8F * pace * seconds,
               -field_.gravity.topSpeed() * (0.3F + 0.9F * pace));
  if (drop.slug) return sink(drop, seconds);
  const auto columnOf = [](float x) { return static_cast<int>(std::floor(x)) + 1; };
  Reach* reach = reachAt(columnOf(drop.place.x), drop.place.y);
  // A solid has come where it is, and it gets out by the nearest way.
  for (int away = 1; reach == nullptr; ++away) {
    for (const glm::vec2 way :
         {glm::vec2(-away, 0), glm::vec2(away, 0), glm::vec2(0, away), glm::vec2(0, -away)}) {
      if (reach != nullptr) break;
      reach = reachAt(columnOf(drop.place.x + way.x), drop.place.y + way.y);
      if (reach != nullptr) drop.place += way;
    }
    field_.effort.spend(1);
    // With no way out, it waits for the solids to move.
    if (away > field_.grid.width() + field_.grid.height()) return true;
  }
  const int steps = 1 + static_cast<int>(std::abs(drop.velocity.x) * seconds);
  for (int step = 0; step < steps; ++step) {
    const glm::vec2 stride = drop.velocity * (seconds / static_cast<float>(steps));
    if (Reach* const beside = reachAt(columnOf(drop.place.x + stride.x), drop.place.y)) {
      reach = beside;
      drop.place.x += stride.x;
    } else {
      drop.velocity.x = 0;
    }
    drop.place.y += stride.y;
    while (reach->overAHole && reach->surface() < static_cast<float>(reach->low) + 0.5F &&
           drop.place.y < static_cast<float>(reach->low))
      --reach;
    // It sinks through what is lighter, and goes on past a needle, which it would only make taller.
    float level = reach->floorOf(drop.liquid + std::size_t{1});
    for (const int side : {-2, 2}) {
      const Reach* const near = reachAt(columnOf(drop.place.x) + side, drop.place.y);
      if (near != nullptr)
        level = std::min(level, std::max(near->floorOf(drop.liquid + std::size_t{1}),
                                         static_cast<float>(reach->low)) +
                                    4);
    }
    if (drop.place.y > level) continue;
    landBroadly(*reach, drop);
    return false;
  }
  return true;
}

}  // namespace scree

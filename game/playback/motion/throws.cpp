#include "game/playback/motion/throws.hpp"

#include <algorithm>

namespace scree {
namespace {

float headingOf(const Stick& stick) { return stick.side == Side::Left ? 1 : -1; }

glm::vec2 placeOf(const Stick& stick, float flown, const Grid& grid) {
  return {stick.side == Side::Left ? flown : static_cast<float>(grid.width()) - flown,
          static_cast<float>(stick.height.value) - 0.5F};
}

float distanceTo(Point stop, const Stick& stick, const Grid& grid) {
  return static_cast<float>(stick.side == Side::Left ? stop.column.value - 1
                                                     : grid.width() - stop.column.value);
}

using Effect = detail::Impact::Effect;

}  // namespace

CellContents struckAt(Point stop, const PictureState& picture) {
  const Index at = picture.grid.indexOf(stop);
  if (picture.motion[at] != GrainMotion::None) {
    for (const MovingGrain& grain : picture.rows[static_cast<std::size_t>(stop.height.value)]) {
      if (grain.column == stop.column.value) return grain.contents;
    }
  }
  if (picture.grid[at] == Cell::Empty) {
    if (const CellContents turning = picture.turningAt(stop); turning.material != Cell::Empty)
      return turning;
  }
  if (picture.grid[at] == Cell::Empty && picture.liquidAt) return {picture.liquidAt(stop)};
  return picture.grid.contents(at);
}

Point stopOf(const Stick& stick, const PictureState& picture) {
  Point at{Column(stick.side == Side::Left ? 1 : picture.grid.width()), stick.height};
  while (!stick.stopsAt(struckAt(at, picture).material)) at = at.moved(-stepTo(stick.side), 0);
  return at;
}

bool matters(const Stick& stick, Point stop, const PictureState& picture) {
  const Cell struck = struckAt(stop, picture).material;
  return detail::impactOf(stick, stop, struck, false, picture.grid).effect != Effect::None;
}

void cueHit(PictureState& picture, const Stick& stick, Point stop, CellContents struck) {
  if (struck.material == Cell::Outside) return;
  Happenings& told = picture.happenings;
  told.action = centreOf(stop) - glm::vec2(headingOf(stick) / 2, 0);
  // A fire and a blast have cues of their own.
  const Effect effect = detail::impactOf(stick, stop, struck.material, false, picture.grid).effect;
  if (effect == Effect::Lights || effect == Effect::Blasts) return;
  if (isLiquid(struck.material))
    return told.cue(Cue::Kind::Steam, *told.action, 1, struck.material);
  if (effect == Effect::Breaks && stick.heavy()) {
    return told.cue(Cue::Kind::Smash, *told.action,
                    headingOf(stick) * static_cast<float>(stick.biteSize()), struck.material,
                    struck.dye);
  }
  told.cue(effect == Effect::Breaks ? Cue::Kind::Shatter : Cue::Kind::Clank, *told.action,
           headingOf(stick), struck.material, struck.dye);
}

void Throws::launch(Throw thrown) {
  thrown.flown = -0.2F * static_cast<float>(engine_.width());
  picture_.happenings.cue(Cue::Kind::Throw, placeOf(thrown.stick, 0, engine_),
                          headingOf(thrown.stick));
  flying_.push_back(thrown);
}

void Throws::streak(const Stick& stick, Point stop) {
  const float range = distanceTo(stop, stick, engine_);
  flying_.push_back({stick, Throw::By::Nobody, Gesture::New,
                     range - 0.25F * static_cast<float>(engine_.width()), range});
}

float Throws::rangeOf(const Throw& thrown) const {
  if (thrown.by == Throw::By::Nobody) return thrown.range;
  const Stick& stick = thrown.stick;
  const bool asShown = thrown.by == Throw::By::Player;
  return distanceTo(asShown ? stopOf(stick, picture_) : stopOf(stick, engine_), stick, engine_);
}

std::optional<Throw> Throws::fly(float seconds) {
  constexpr float secondsAcross = 0.3F;
  for (Throw& thrown : flying_) {
    thrown.flown =
        std::min(rangeOf(thrown),
                 thrown.flown + seconds / secondsAcross * static_cast<float>(engine_.width()));
  }
  // They strike in the order thrown, whatever their ranges.
  std::erase_if(flying_, [](const Throw& thrown) {
    return thrown.by == Throw::By::Nobody && thrown.flown >= thrown.range;
  });
  const auto first = std::ranges::find_if(
      flying_, [](const Throw& thrown) { return thrown.by != Throw::By::Nobody; });
  if (first == flying_.end() || first->flown < rangeOf(*first)) return std::nullopt;
  const Throw arrived = *first;
  flying_.erase(first);
  return arrived;
}

std::optional<Throw> Throws::takeAPlayers() {
  const auto first = std::ranges::find_if(flying_, [](const Throw& thrown) {
    return thrown.by == Throw::By::Player || thrown.by == Throw::By::Turn;
  });
  if (first == flying_.end()) return std::nullopt;
  const Throw taken = *first;
  flying_.erase(first);
  return taken;
}

void Throws::show(Air& air) const {
  constexpr float radiansAcross = 9;
  for (const Throw& thrown : flying_) {
    const float left = (rangeOf(thrown) - thrown.flown) / static_cast<float>(engine_.width());
    const float heading = headingOf(thrown.stick);
    air.sticks.push_back({placeOf(thrown.stick, thrown.flown, engine_),
                          left * radiansAcross * heading, heading, thrown.stick.kind});
  }
}

}  // namespace scree

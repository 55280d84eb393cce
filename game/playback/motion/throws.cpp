#include "game/playback/motion/throws.hpp"

#include <algorithm>

namespace scree {
namespace {

constexpr float secondsAcross = 0.3F;

float headingOf(const Stick& stick) { return stick.side == Side::Left ? 1 : -1; }

glm::vec2 placeOf(const Stick& stick, float flown, const Grid& grid) {
  return {stick.side == Side::Left ? flown : static_cast<float>(grid.width()) - flown,
          static_cast<float>(stick.height.value) - 0.5F};
}

float distanceTo(Point stop, const Stick& stick, const Grid& grid) {
  return static_cast<float>(stick.side == Side::Left ? stop.column.value - 1
                                                     : grid.width() - stop.column.value);
}

bool setsOff(const Stick& stick, Cell struck) {
  return stick.blast > 0 || (burns(struck) && (stick.burning || isGrain(struck)));
}

}  // namespace

bool matters(const Stick& stick, Cell struck) {
  return struck != Cell::Outside && (isRigid(struck) || setsOff(stick, struck));
}

Point stopOf(const Stick& stick, const PictureState& picture) {
  const int across = stick.side == Side::Left ? 1 : -1;
  Point at{Column(across > 0 ? 1 : picture.grid.width()), stick.height};
  const auto passes = [&](Point cell) {
    const Index index = picture.grid.indexOf(cell);
    const bool wet =
        isLiquid(picture.grid[index]) || (picture.submerged && picture.submerged(cell));
    return isOpen(picture.grid[index]) && picture.motion[index] == GrainMotion::None &&
           !(wet && stick.burning);
  };
  while (passes(at)) at = at.moved(across, 0);
  return at;
}

void cueHit(Happenings& happenings, const Stick& stick, Point stop, CellContents struck) {
  if (struck.material == Cell::Outside) return;
  happenings.action = centreOf(stop) - glm::vec2(headingOf(stick) / 2, 0);
  if (setsOff(stick, struck.material)) return;
  if (isLiquid(struck.material))
    return happenings.cue(Cue::Kind::Steam, *happenings.action, 1, struck.material);
  happenings.cue(isRigid(struck.material) ? Cue::Kind::Shatter : Cue::Kind::Clank,
                 *happenings.action, headingOf(stick), struck.material, struck.dye);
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
  return distanceTo(
      thrown.by == Throw::By::Player ? stopOf(stick, picture_) : stopOf(stick, engine_), stick,
      engine_);
}

std::optional<Throw> Throws::fly(float seconds) {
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

bool Throws::any(Throw::By by) const { return std::ranges::count(flying_, by, &Throw::by) > 0; }

void Throws::show(Air& air) const {
  constexpr float radiansAcross = 9;
  for (const Throw& thrown : flying_) {
    const float left = (rangeOf(thrown) - thrown.flown) / static_cast<float>(engine_.width());
    const float heading = headingOf(thrown.stick);
    air.sticks.push_back({placeOf(thrown.stick, thrown.flown, engine_),
                          left * radiansAcross * heading, heading, thrown.stick.burning,
                          thrown.stick.blast > 0});
  }
}

}  // namespace scree

#include "game/playback/reactions/fires.hpp"

namespace scree {

std::vector<Index> FireState::alight() const {
  std::vector<Index> cells = smouldering;
  for (const BurningCell& cell : planned) {
    if (cell.steering == Steering::Free && cell.catches <= clock && !cell.shatters)
      cells.push_back(cell.at);
  }
  return cells;
}

Fires::Fires(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids)
    : picture_(picture), sand_(sand), bodies_(bodies), liquids_(liquids) {
  for (const Cell liquid : picture.materials.liquids()) {
    const Material& row = picture.materials[liquid];
    if (row.lights) lighters_.push_back(liquid);
    if (row.burns) liquidFuels_.push_back(liquid);
    if (row.wets) wetters_.push_back(liquid);
  }
}

void Fires::setMark(Index at, FireMark mark) {
  if (picture_.fireMarks.empty())
    picture_.fireMarks =
        ZeroedBuffer<FireMark>(static_cast<std::size_t>(picture_.grid.indexCount()), Use::Sparse);
  picture_.fireMarks[at] = mark;
}

void Fires::replace(FireState state) {
  if (!picture_.fireMarks.empty()) picture_.openings.forgetAll();
  picture_.fireMarks = {};
  state_ = std::move(state);
  for (const BurningCell& cell : state_.planned) setMark(cell.at, FireMark::Planned);
  for (const Index at : state_.smouldering) setMark(at, FireMark::Planned);
}

void Fires::release() {
  for (BurningCell& cell : state_.planned) {
    if (picture_.freeAt(cell.at)) cell.steering = Steering::Free;
  }
  std::erase_if(state_.unburnt, [&](const UnburntFuel& fuel) { return picture_.freeAt(fuel.at); });
}

void Fires::dropFree() {
  std::erase_if(state_.planned,
                [](const BurningCell& cell) { return cell.steering == Steering::Free; });
  std::erase_if(state_.blasts,
                [&](const TimedBlast& blast) { return picture_.freeAt(blast.middle); });
  state_.smouldering.clear();
  replace(std::move(state_));
}

bool Fires::canCatch(Index at) const {
  const Point cell = picture_.grid.pointOf(at);
  if (picture_.grid[at] == Cell::Empty) return picture_.materials[liquids_.covering(cell)].burns;
  return picture_.materials[picture_.grid[at]].burns && !liquids_.touchesAny(cell, wetters_);
}

void Fires::flare(Point cell) {
  constexpr std::size_t most = 4096;
  if (state_.flares.size() < most)
    state_.flares.push_back({picture_.grid.indexOf(cell), state_.clock});
}

void Fires::wipe(Span span) {
  bool any = false;
  for (Index at = span.begin; !picture_.fireMarks.empty() && at < span.end; ++at)
    any = std::exchange(picture_.fireMarks[at], FireMark::None) != FireMark::None || any;
  if (!any) return;
  const auto inside = [&](Index at) { return at >= span.begin && at < span.end; };
  std::erase_if(state_.planned, [&](const BurningCell& cell) { return inside(cell.at); });
  std::erase_if(state_.smouldering, inside);
}

/// Lava is not held up by wood that is to burn: it eats its way through.
void Fires::burnBesideLava(float seconds) {
  const auto chance = static_cast<int>(1000 * seconds * picture_.gravity.scale());
  for (const Cell lighter : lighters_) {
    liquids_.sample(lighter, [&](const LiquidSegment& segment, Point cell) {
      const Point foot = segment.floorCell();
      for (const Point side : {foot.moved(0, -1), foot.moved(-1, 0), foot.moved(1, 0),
                               cell.moved(-1, 0), cell.moved(1, 0)}) {
        const Index at = picture_.grid.indexOf(side);
        if (segment.free || !picture_.pinned(at) || !picture_.materials[picture_.grid[at]].burns ||
            picture_.randomBelow(1000) > chance)
          continue;
        consume({.at = at, .fuel = picture_.grid[at]});
        flare(side);
      }
    });
  }
}

void Fires::burnAsItComes(Index at, Cell fuel) {
  const auto latest =
      std::span(state_.unburnt).last(std::min<std::size_t>(state_.unburnt.size(), 256));
  const auto same = std::ranges::find_if(
      latest, [&](const UnburntFuel& late) { return late.at == at && late.fuel == fuel; });
  if (same == latest.end()) return state_.unburnt.push_back({at, fuel, 1, state_.clock});
  same->volume += 1;
}

void Fires::burnLateFuel() {
  std::erase_if(state_.unburnt, [&](UnburntFuel& late) {
    const std::optional<Point> top = liquids_.topOf(picture_.grid.pointOf(late.at), late.fuel);
    late.volume -=
        liquids_.take(top.value_or(picture_.grid.pointOf(late.at)), late.fuel, late.volume);
    if (top && picture_.randomBelow(4) == 0) flare(*top);
    // A splash may have moved it along its pool.
    if (late.volume > 0.02F && picture_.randomBelow(6) == 0) {
      Point surface = picture_.grid.pointOf(late.at);
      while (!liquids_.wets(surface) && picture_.grid[surface.moved(0, -1)] == Cell::Empty)
        surface = surface.moved(0, -1);
      const Liquids::Taken taken =
          liquids_.takeFromItsPool(surface, late.fuel, late.volume, state_.clock - late.due);
      late.volume -= taken.volume;
      if (taken.volume > 0) flare(taken.from);
    }
    return late.volume < 0.02F;
  });
}

/// Returns whether a solid has gone.
bool Fires::consume(const BurningCell& cell) {
  Grid& grid = picture_.grid;
  if (std::exchange(picture_.fireMarks[cell.at], FireMark::None) == FireMark::None) return false;
  picture_.fallen += picture_.rowsForACell();
  const Point point = grid.pointOf(cell.at);
  if (isOpen(cell.fuel)) {
    const float left =
        1 - liquids_.take(liquids_.topOf(point, cell.fuel).value_or(point), cell.fuel, 1);
    if (left > 0.02F && cell.steering != Steering::Free)
      state_.unburnt.push_back({cell.at, cell.fuel, left, state_.clock});
    return false;
  }
  const Material& solid = picture_.materials[grid[cell.at]];
  if (cell.shatters ? solid.rubble == Cell::Empty : !solid.burns) return false;
  grid.put(cell.at, remainsOf(cell.at));
  return true;
}

CellContents Fires::remainsOf(Index at) {
  const Material& solid = picture_.materials[picture_.grid[at]];
  const Cell left = solid.burns ? solid.leaves : solid.rubble;
  if (left == Cell::Empty) return {};
  const auto tint = static_cast<Tint>(picture_.randomBelow(tintGrains) +
                                      static_cast<int>(stratumOf(picture_.result.tint(at))));
  return {left, tint, solid.burns ? Dye::None : picture_.grid.dye(at)};
}

void Fires::tick(float seconds) {
  constexpr float secondsOfAFlare = 0.3F;
  if (!any() && state_.flares.empty()) return;
  state_.clock += seconds;
  std::erase_if(state_.flares,
                [&](const Flare& flare) { return state_.clock > flare.lit + secondsOfAFlare; });
  std::erase_if(state_.blasts, [&](const TimedBlast& blast) {
    if (blast.time.value_or(state_.clock + 1) > state_.clock) return false;
    picture_.happenings.action = centreOf(blast.middle);
    picture_.happenings.cue(Cue::Kind::Blast, centreOf(blast.middle),
                            static_cast<float>(blast.radius));
    return true;
  });
  if (burning()) burnBesideLava(seconds);
  burnLateFuel();
  std::vector<Span> changed;
  std::vector<Span> free;
  for (; !state_.planned.empty() && state_.planned.back().goes <= state_.clock;
       state_.planned.pop_back()) {
    const BurningCell& cell = state_.planned.back();
    if (!consume(cell) || cell.steering == Steering::Script) continue;
    changed.push_back({cell.at, cell.at + 1});
    if (cell.steering == Steering::Free) free.push_back(changed.back());
  }
  detail::mergeSpans(changed, picture_.effort);
  detail::mergeSpans(free, picture_.effort);
  picture_.effort.spend(std::ssize(state_.planned) / 16);
  bodies_.cut(changed);
  for (const Span span : changed) sand_.loosenAround(span);
  if (!free.empty()) bodies_.findLooseAround(free);
  if (!changed.empty()) sand_.retryHeld();
  if (!any() && !picture_.fireMarks.empty())
    replace({.blasts = {},
             .planned = {},
             .smouldering = {},
             .flares = std::move(state_.flares),
             .unburnt = {},
             .clock = state_.clock});
}

void Fires::show(Air& air) const {
  constexpr std::size_t most = 300'000;
  for (const BurningCell& cell : state_.planned) {
    if (cell.catches > state_.clock || cell.shatters || air.flames.size() == most) continue;
    // Liquid burns at its surface, if it has come.
    const Point place = picture_.grid.pointOf(cell.at);
    const std::optional<Point> flame = isOpen(cell.fuel) ? liquids_.topOf(place, cell.fuel) : place;
    if (flame && picture_.pinned(cell.at))
      air.flames.push_back({*flame, state_.clock - cell.catches, cell.fuel});
  }
  for (const Flare& flare : state_.flares)
    air.flames.push_back({picture_.grid.pointOf(flare.at), state_.clock - flare.lit});
  for (const Index at : state_.smouldering)
    air.flames.push_back({picture_.grid.pointOf(at), 0.1F, picture_.grid[at]});
}

}  // namespace scree

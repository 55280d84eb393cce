#include "game/playback/reactions/fires.hpp"

namespace scree {

std::vector<Index> FireState::alight() const {
  std::vector<Index> cells = smouldering;
  for (const BurningCell& cell : planned) {
    if (cell.catches <= clock && !cell.shatters) cells.push_back(cell.at);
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
  for (const UnlitCell& cell : state_.unlit)
    setMark(cell.at, cell.shatters ? FireMark::Shatters : FireMark::Burns);
  for (const BurningCell& cell : state_.planned) setMark(cell.at, FireMark::Planned);
  for (const Index at : state_.smouldering) setMark(at, FireMark::Planned);
}

void Fires::forgetUnlit() {
  state_.unlit.clear();
  replace(std::move(state_));
}

void Fires::addUnlit(Span span, const Grid& after, bool shatters, double now) {
  for (Index at = span.begin; at < span.end; ++at) {
    if (picture_.fireMarkAt(at) != FireMark::None) continue;
    if (shatters && !(isGrain(after[at]) && isRigid(picture_.grid[at]))) continue;
    setMark(at, shatters ? FireMark::Shatters : FireMark::Burns);
    state_.unlit.push_back({at, shatters, now});
  }
  const Rect row = after.rectOf(span);
  picture_.openings.forget(row.low.column, row.high.column);
  picture_.effort.spend(1 + span.length() / 4);
}

std::vector<Index> Fires::stopMovingFuel() {
  std::vector<Index> stopped;
  for (Height height(1); height.value <= picture_.grid.height(); ++height) {
    picture_.effort.spend(1 + std::ssize(picture_.row(height)) / 8);
    picture_.removeGrains(height, [&](const MovingGrain& grain) {
      const Index at = picture_.grid.indexOf({Column(grain.column), height});
      if (picture_.fireMarkAt(at) != FireMark::Burns ||
          !picture_.materials[grain.contents.material].burns)
        return false;
      picture_.grid.put(at, grain.contents);
      stopped.push_back(at);
      return true;
    });
  }
  return stopped;
}

bool Fires::canCatch(Index at) const {
  const Point cell = picture_.grid.pointOf(at);
  if (picture_.grid[at] == Cell::Empty)
    return liquids_.touchesAny(cell, liquidFuels_) && liquids_.covers(cell);
  return picture_.materials[picture_.grid[at]].burns && !liquids_.touchesAny(cell, wetters_);
}

void Fires::flare(Point cell) {
  constexpr float lasts = 0.3F;
  const BurningCell flame{.at = picture_.grid.indexOf(cell),
                          .catches = state_.clock,
                          .goes = state_.clock + lasts,
                          .flare = true};
  if (picture_.fireMarkAt(flame.at) != FireMark::None || picture_.grid[cell] != Cell::Empty) return;
  setMark(flame.at, FireMark::Planned);
  state_.planned.insert(
      std::ranges::lower_bound(state_.planned, flame.goes, std::greater(), &BurningCell::goes),
      flame);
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

/// What a liquid has lit in the engine catches when the picture's gets there.
void Fires::lightByLiquid() {
  constexpr std::size_t mostLooks = 20'000;
  std::vector<Index> lit;
  const std::size_t count = state_.unlit.size();
  for (std::size_t look = 0; look < std::min(count, mostLooks); ++look) {
    const std::size_t chosen =
        count > mostLooks ? static_cast<std::size_t>(picture_.randomBelow(static_cast<int>(count)))
                          : look;
    const Index at = state_.unlit[chosen].at;
    const Point cell = picture_.grid.pointOf(at);
    const bool there = picture_.grid[at] != Cell::Empty || liquids_.touchesAny(cell, liquidFuels_);
    if (there && !bodies_.flies(at) && liquids_.touchesAny(cell, lighters_)) lit.push_back(at);
  }
  for (const Drop& drop : liquids_.state().drops) {
    const Point cell = pointAt(drop.column(), static_cast<int>(drop.place.y) + 1);
    if (!picture_.materials[liquids_.state().kinds[drop.liquid]].lights ||
        !picture_.grid.bounds().contains(cell))
      continue;
    const Index at = picture_.grid.indexOf(cell);
    if (picture_.fireMarkAt(at) == FireMark::Burns && liquids_.touchesAny(cell, liquidFuels_))
      lit.push_back(at);
  }
  if (!lit.empty()) light(lit);
}

bool Fires::force(double cutoff) {
  if (state_.unlit.empty() || state_.unlit.front().since > cutoff) return false;
  light(std::array{state_.unlit.front().at});
  return true;
}

void Fires::consume(const BurningCell& cell, std::vector<Span>& changed) {
  Grid& grid = picture_.grid;
  picture_.fireMarks[cell.at] = FireMark::None;
  picture_.fallen += picture_.rowsForACell();
  const Point point = grid.pointOf(cell.at);
  const Material& solid = picture_.materials[grid[cell.at]];
  if (isOpen(cell.fuel) && !cell.flare) {
    for (const Cell fuel : liquidFuels_) {
      if (liquids_.take(point, fuel, static_cast<int>(picture_.gravity.scale()))) return;
    }
  } else if (cell.shatters ? solid.rubble != Cell::Empty : solid.burns) {
    const auto tint = static_cast<Tint>(
        picture_.randomBelow(tintGrains) +
        static_cast<int>(stratumOf(picture_.free() ? Tint{} : picture_.result.tint(cell.at))));
    grid.put(cell.at,
             cell.shatters ? CellContents{solid.rubble, tint, grid.dye(cell.at)} : CellContents{});
    changed.push_back({cell.at, cell.at + 1});
  }
}

void Fires::tick(float seconds) {
  if (!any()) return;
  state_.clock += seconds;
  if (!state_.unlit.empty()) lightByLiquid();
  std::erase_if(state_.blasts, [&](const TimedBlast& blast) {
    if (blast.time.value_or(state_.clock + 1) > state_.clock) return false;
    picture_.happenings.action = centreOf(blast.middle);
    picture_.happenings.cue(Cue::Kind::Blast, centreOf(blast.middle),
                            static_cast<float>(blast.radius));
    return true;
  });
  std::vector<Span> changed;
  for (; !state_.planned.empty() && state_.planned.back().goes <= state_.clock;
       state_.planned.pop_back())
    consume(state_.planned.back(), changed);
  detail::mergeSpans(changed, picture_.effort);
  picture_.effort.spend(std::ssize(state_.planned) / 16);
  bodies_.cut(changed);
  for (const Span span : changed) sand_.loosenAround(span);
  if (!picture_.steered()) bodies_.findLooseAround(changed);
  if (!changed.empty()) sand_.retryHeld();
  if (!any()) replace();
}

void Fires::show(Air& air) const {
  constexpr std::size_t most = 300'000;
  for (const BurningCell& cell : state_.planned) {
    if (cell.catches > state_.clock || cell.shatters || air.flames.size() == most) continue;
    air.flames.push_back({picture_.grid.pointOf(cell.at), state_.clock - cell.catches, cell.fuel});
  }
  for (const Index at : state_.smouldering)
    air.flames.push_back({picture_.grid.pointOf(at), 0.1F, picture_.grid[at]});
}

}  // namespace scree

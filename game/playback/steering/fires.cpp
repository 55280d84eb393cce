#include "game/playback/steering/fires.hpp"

namespace scree {

std::vector<Index> FireState::alight() const {
  std::vector<Index> cells = smouldering;
  for (const Burning& cell : planned) {
    if (cell.catches <= clock && !cell.shatters) cells.push_back(cell.at);
  }
  return cells;
}

void Fires::mark(Index at, Doom doom) {
  if (field_.dooms.empty())
    field_.dooms =
        ZeroedBuffer<Doom>(static_cast<std::size_t>(field_.grid.indexCount()), Use::Sparse);
  field_.dooms[at] = doom;
}

void Fires::replace(FireState state) {
  if (!field_.dooms.empty()) field_.gates.forget(Column(1), Column(field_.grid.width()));
  field_.dooms = {};
  state_ = std::move(state);
  for (const Burning& cell : state_.doomed)
    mark(cell.at, cell.shatters ? Doom::Shatters : Doom::Burns);
  for (const Burning& cell : state_.planned) mark(cell.at, Doom::Planned);
  for (const Index at : state_.smouldering) mark(at, Doom::Planned);
}

void Fires::doom(Span span, const Grid& after, bool shatters) {
  for (Index at = span.begin; at < span.end; ++at) {
    if (field_.doomAt(at) != Doom::None) continue;
    if (shatters && !(isGrain(after[at]) && isRigid(field_.grid[at]))) continue;
    mark(at, shatters ? Doom::Shatters : Doom::Burns);
    state_.doomed.push_back({.at = at, .shatters = shatters});
  }
  const Rect row = after.rectOf(span);
  field_.gates.forget(row.low.column, row.high.column);
  field_.effort.spend(1 + span.length() / 4);
}

bool Fires::canCatch(Index at) const {
  const Point cell = field_.grid.pointOf(at);
  if (field_.grid[at] == Cell::Empty)
    return tide_.touches(cell, matter::oil, 1) && tide_.covers(cell);
  return burns(field_.grid[at]) && !tide_.touches(cell, matter::water);
}

void Fires::flare(Point cell) {
  constexpr float lasts = 0.3F;
  const Burning oil{field_.grid.indexOf(cell), state_.clock, state_.clock + lasts};
  if (field_.doomAt(oil.at) != Doom::None || field_.grid[cell] != Cell::Empty) return;
  mark(oil.at, Doom::Planned);
  state_.planned.insert(
      std::ranges::lower_bound(state_.planned, oil.goes, std::greater(), &Burning::goes), oil);
}

void Fires::wipe(Span span) {
  bool any = false;
  for (Index at = span.begin; !field_.dooms.empty() && at < span.end; ++at)
    any = std::exchange(field_.dooms[at], Doom::None) != Doom::None || any;
  if (!any) return;
  const auto inside = [&](Index at) { return at >= span.begin && at < span.end; };
  std::erase_if(state_.planned, [&](const Burning& cell) { return inside(cell.at); });
  std::erase_if(state_.smouldering, inside);
}

/// What lava has lit in the engine catches when the picture's gets there, or else in the end.
void Fires::lightByLava(float seconds) {
  constexpr float longestWait = 9;
  constexpr std::size_t mostLooks = 20'000;
  std::vector<Index> lit;
  const std::size_t count = state_.doomed.size();
  for (std::size_t look = 0; look < std::min(count, mostLooks); ++look) {
    const Index at =
        state_
            .doomed[count > mostLooks
                        ? static_cast<std::size_t>(field_.draw(static_cast<int>(count)))
                        : look]
            .at;
    const bool there =
        field_.grid[at] != Cell::Empty || tide_.touches(field_.grid.pointOf(at), matter::oil);
    if (there && !bodies_.flies(at) &&
        tide_.touches(field_.grid.pointOf(at), matter::lava,
                      state_.waited > longestWait / 2 ? 2 : 1))
      lit.push_back(at);
  }
  for (const Drop& drop : tide_.waters().drops) {
    const Point cell =
        pointAt(static_cast<int>(drop.place.x) + 1, static_cast<int>(drop.place.y) + 1);
    if (liquids[drop.liquid] != matter::lava || !field_.grid.bounds().contains(cell)) continue;
    const Index at = field_.grid.indexOf(cell);
    if (field_.doomAt(at) == Doom::Burns && tide_.touches(cell, matter::oil)) lit.push_back(at);
  }
  state_.waited = burning() ? 0 : state_.waited + seconds;
  const bool nothingWillCome = tide_.spent() && !bodies_.moved() && !sand_.settling();
  if (lit.empty() && !burning() && (state_.waited > longestWait || nothingWillCome))
    lit.push_back(state_.doomed.front().at);
  if (!lit.empty()) light(lit);
}

void Fires::consume(const Burning& cell, std::vector<Span>& changed) {
  Grid& grid = field_.grid;
  field_.dooms[cell.at] = Doom::None;
  field_.fallen += field_.rowsForACell();
  const Point point = grid.pointOf(cell.at);
  if (isLiquid(cell.fuel)) {
    tide_.take(point, cell.fuel, static_cast<int>(field_.gravity.scale()));
  } else if (cell.shatters ? isRigid(grid[cell.at]) : burns(grid[cell.at])) {
    const auto tint = static_cast<Tint>(
        field_.draw(tintGrains) +
        static_cast<int>(stratumOf(field_.goal == nullptr ? Tint{} : field_.goal->tint(cell.at))));
    grid.put(cell.at,
             cell.shatters ? CellContents{Cell::Rock, tint, grid.dye(cell.at)} : CellContents{});
    changed.push_back({cell.at, cell.at + 1});
  }
}

void Fires::tick(float seconds) {
  if (!any()) return;
  state_.clock += seconds;
  if (!state_.doomed.empty()) lightByLava(seconds);
  std::erase_if(state_.blasts, [&](const Blast& blast) {
    if (blast.time.value_or(state_.clock + 1) > state_.clock) return false;
    field_.happenings.action = centreOf(blast.middle);
    field_.happenings.cue(Cue::Kind::Blast, centreOf(blast.middle),
                          static_cast<float>(blast.radius));
    return true;
  });
  std::vector<Span> changed;
  for (; !state_.planned.empty() && state_.planned.back().goes <= state_.clock;
       state_.planned.pop_back())
    consume(state_.planned.back(), changed);
  detail::mergeSpans(changed, field_.effort);
  field_.effort.spend(std::ssize(state_.planned) / 16);
  bodies_.cut(changed);
  for (const Span span : changed) sand_.loosenAround(span);
  if (!field_.steered) bodies_.findLooseAround(changed);
  if (!changed.empty()) sand_.retryHeld();
  if (!any()) replace();
}

void Fires::show(Air& air) const {
  constexpr std::size_t most = 300'000;
  for (const Burning& cell : state_.planned) {
    if (cell.catches > state_.clock || cell.shatters || air.flames.size() == most) continue;
    air.flames.push_back({field_.grid.pointOf(cell.at), state_.clock - cell.catches,
                          isSolid(cell.fuel) ? cell.fuel : matter::oil});
  }
  for (const Index at : state_.smouldering)
    air.flames.push_back({field_.grid.pointOf(at), 0.1F, field_.grid[at]});
}

}  // namespace scree

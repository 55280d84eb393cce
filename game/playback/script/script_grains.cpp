// How a grain of the script goes along its path, and where it is drawn.
#include <algorithm>
#include <unordered_set>

#include "game/playback/script/script.hpp"

namespace scree {

/// A poured grain stays at its source until what it will land on is at least on its way. A hull
/// moves only a row, and is as good as there.
bool Script::mayLeave(const CuedStep& cued, const GrainStep& step) const {
  if (!step.jet) return isGrain(picture_.grid[step.path.front()]);
  return std::ranges::none_of(cued.step->toLand, [&](Wait wait) {
    const CuedStep* const earlier = stepOf(wait.claim);
    if (picture_.pinned(wait.at) && isRigid(picture_.grid[wait.at])) return true;
    if (earlier == nullptr || earlier->stage != CuedStep::Stage::Waiting) return false;
    const auto* const grain = std::get_if<GrainStep>(&earlier->step->kind);
    if (grain != nullptr) return grain->jet.has_value();
    return movesPieces(earlier->step->kind) &&
           !std::holds_alternative<FloatStep>(earlier->step->kind);
  });
}

bool Script::leave(CuedStep& cued, const GrainStep& step, Urgency urgency) {
  if (!mayLeave(cued, step)) {
    if (urgency == Urgency::Patient) return false;
    uncaused_ += step.jet ? 0 : 1;
  }
  cued.at = step.path.front();
  cued.stage = CuedStep::Stage::Begun;
  cued.grain.contents = step.grain;
  cued.grain.poured = cued.poured;
  cued.grain.scripted = true;
  if (step.jet) {
    // The grains of one round leave at slightly different times.
    cued.grain.speed = step.jet->speed;
    cued.grain.lag = static_cast<float>(picture_.randomBelow(64)) / 64 *
                     (1 + step.jet->speed * (step.jet->scatter + 1.0F / 30 + picture_.roundDelay));
  } else if (isGrain(picture_.grid[cued.at])) {
    picture_.grid.set(cued.at, Cell::Empty);
  }
  return true;
}

/// Returns whether it has moved or landed.
bool Script::travel(std::size_t number, const GrainStep& step, float seconds, Urgency urgency) {
  CuedStep& cued = state_.steps[number];
  MovingGrain& grain = cued.grain;
  const Grid& grid = picture_.grid;
  const Index last = step.path.back();
  const Point cell = grid.pointOf(cued.at);
  // In a pour each hop must be over before the next drop comes. And a grain that has been held up
  // on a heap goes straight to its place, or a strong stream would fall ever further behind.
  constexpr float late = 2.5F;
  const bool hops =
      cued.poured && ((!step.jet && cell.height - grid.heightOf(last) <= 2) ||
                      (state_.clock - cued.added > late && (cued.ready > 0 || grain.across != 0) &&
                       isPast(cued.step->toLand.front()) && isPast(cued.step->toLand[1])));
  const bool taken = step.takenBy != Cell::Empty && liquids_.covering(cell) == step.takenBy;
  if (taken && !cued.taken) {
    CuedStep& reaction = state_.steps[number + 1];
    reaction.at = cued.at;
    reaction.taken = cued.taken = true;
  }
  if (hops || taken) {
    picture_.fallen += grain.poured ? 0 : cell.height - grid.heightOf(last);
    cued.at = last;
    grain.lag = 0;
  }
  if (cued.at == last && grain.lag == 0) return land(cued, step, urgency);

  grain.speed = picture_.speedAfter(seconds, grain.speed, cell);
  Stride stride = Stride::after(grain.lag, grain.speed * seconds);
  const Index from = cued.at;
  for (; stride.steps > 0 && cued.at != last; --stride.steps) {
    while (step.path[cued.progress] == cued.at) ++cued.progress;
    const Index next = nextCell(cued.at, step.path[cued.progress], grid);
    // The first step of all has nothing to wait for but the picture.
    if (number > 0 && urgency == Urgency::Patient && picture_.isToChange(next)) break;
    grain.across = static_cast<std::int8_t>(next + grid.pitch() - cued.at);
    if (grain.across != 0) grain.speed = std::min(grain.speed, picture_.gravity.slidingSpeed());
    cued.at = next;
    picture_.fallen += grain.poured ? 0 : 1;
  }
  const bool glided = grain.lag > 0;
  grain.lag = stride.steps > 0 ? 0 : stride.lag;
  if (stride.steps > 0 && cued.at != last)
    grain.speed = std::min(grain.speed, picture_.gravity.slidingSpeed() / 2);
  return (cued.at == last && stride.steps > 0 && land(cued, step, urgency)) || glided ||
         cued.at != from || grain.lag > 0;
}

bool Script::land(CuedStep& cued, const GrainStep& step, Urgency urgency) {
  const Point cell = picture_.grid.pointOf(cued.at);
  if (isBusy(cued.at) ||
      !std::ranges::all_of(cued.step->toLand, [&](Wait wait) { return isPast(wait); }))
    return false;
  if (!step.swallowed && !cued.taken) {
    // It would dam liquid that went this way before it came. But a tower cannot wait.
    const bool dams = step.takenBy == Cell::Empty && state_.clock - cued.added < 4 &&
                      !holdsUpATower() && !liquids_.covers(cell.moved(0, 1)) &&
                      liquids_.isDueAt(cell);
    if (urgency == Urgency::Patient && (!picture_.open(cued.at) || dams)) return false;
    // One that is beside its place is put right at the end.
    if (const Index room = roomFor(cued, picture_.motion.size()); room != 0)
      picture_.grid.put(room, step.grain);
    if (picture_.materials[step.grain.material].burns &&
        liquids_.touchesAny(cell, fires_.lighters()))
      state_.kindled.push_back(cued.at);
    ++picture_.happenings.rocksLanded;
    picture_.happenings.action = centreOf(cell);
  }
  if (step.owes) pay(*step.owes);
  cued.stage = CuedStep::Stage::Done;
  return true;
}

void Script::pay(const Need& owed) {
  const Point cell = picture_.grid.pointOf(owed.at);
  const float left = 1 - liquids_.take(cell, owed.liquid, 1, Liquids::Reach::Near);
  if (left > 0.02F) liquids_.take(cell, owed.liquid, left, Liquids::Reach::Anywhere);
}

/// Grains that are held up lie as a heap.
Index Script::downTheHeap(Index at, bool free) const {
  const Index pitch = picture_.grid.pitch();
  for (Index before = 0; at != before && picture_.holdsGrain(at - pitch);) {
    before = at;
    for (const Index side : {before % 2 == 0 ? -1 : 1, before % 2 == 0 ? 1 : -1}) {
      const Index next = before + side - pitch;
      if (picture_.open(before + side) && hasRoom(next, free) &&
          !(picture_.open(next - pitch) && picture_.open(next - 2 * pitch)))
        at = next;
    }
    while (at != before && hasRoom(at - pitch, free)) at -= pitch;
  }
  return at;
}

/// The engine's grains went one at a time, so many may be due in one cell at once. Those that find
/// it taken go beside it if they are falling, and else on top. Returns 0 if there is no room.
Index Script::roomFor(const CuedStep& cued, std::size_t mostLooks) {
  const Grid& grid = picture_.grid;
  const Index pitch = grid.pitch();
  if (picture_.open(cued.at)) return cued.at;
  // A catch takes what is drawn where a gesture has reached, and nothing else.
  const bool free = !cued.grain.scripted;
  const std::optional<Jet>& jet = std::get<GrainStep>(cued.step->kind).jet;
  const bool streams = cued.poured && cued.ready == 0 && !free;
  for (int aside = 1; streams && cued.grain.across == 0 && aside <= (jet ? jet->spread : 0) + 1;
       ++aside) {
    if (isSolid(grid[cued.at - aside]) || isSolid(grid[cued.at + aside]) ||
        grid[cued.at - aside] == Cell::Outside || grid[cued.at + aside] == Cell::Outside)
      break;
    for (const Index at : {cued.at - aside, cued.at + aside}) {
      if (hasRoom(at, free)) return at;
    }
  }
  auto& [bottom, top] = stacks_[static_cast<std::size_t>(grid.pointOf(cued.at).column.value)];
  if (cued.at < bottom || cued.at > top) bottom = top = cued.at;
  while (picture_.holdsGrain(top)) top += pitch;
  // A stream that is thicker than its way would stand up as a needle.
  if (streams && top > cued.at + 3 * pitch) return 0;
  if (hasRoom(top, free)) return cued.ready > 0 ? downTheHeap(top, free) : top;

  // A piece that fell after it may have caught up with it.
  const bool overtaken = isRigid(grid[cued.at]);
  std::vector<Index> reached{cued.at};
  std::unordered_set<Index> seen{cued.at};
  for (std::size_t next = 0; next < std::min(reached.size(), mostLooks); ++next) {
    for (const Index side : {pitch, -1, 1, -pitch}) {
      const Index at = reached[next] + side;
      if (hasRoom(at, free)) return at;
      if ((picture_.holdsGrain(at) || (overtaken && isRigid(grid[at]))) && seen.insert(at).second)
        reached.push_back(at);
    }
  }
  return 0;
}

void Script::lift() {
  stacks_.assign(static_cast<std::size_t>(picture_.grid.width()) + 2, {});
  if (!std::exchange(placed_, false)) return;
  for (Height height(1); height <= picture_.grid.top(); ++height)
    picture_.removeGrains(height, [](const MovingGrain& grain) { return grain.scripted; });
}

void Script::placeGrains() {
  // One that finds no room is not drawn, which in a stream cannot be told.
  constexpr std::size_t fewLooks = 24;
  const std::size_t manyLooks = fewLooks + 4'000'000 / (1 + state_.steps.size());
  placed_ = true;
  for (const std::size_t number : travelling_) {
    CuedStep& cued = state_.steps[number];
    cued.shown =
        cued.taken || cued.grain.lag > 1 ? 0 : roomFor(cued, cued.poured ? fewLooks : manyLooks);
    if (cued.shown != 0) picture_.add(picture_.grid.pointOf(cued.shown), cued.grain);
    picture_.effort.spend(2);
  }
}

}  // namespace scree

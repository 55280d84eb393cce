// The script's list of steps, and each tick's round of them.
#include "game/playback/script/script.hpp"

#include <algorithm>
#include <limits>

#include "engine/world/match.hpp"

namespace scree {

Script::Script(PictureState& picture, Sand& sand, Bodies& bodies, Bobbing& bobbing,
               Liquids& liquids, Fires& fires)
    : picture_(picture),
      sand_(sand),
      bodies_(bodies),
      bobbing_(bobbing),
      liquids_(liquids),
      fires_(fires) {
  picture.turningAt = [this](Point cell) { return turningAt(cell); };
  picture.awaited = [this](Index at) {
    return bodies_.holds(at) || (!idle() && !isPast(claims_[at]));
  };
}

/// Null if it is done, and gone.
const CuedStep* Script::stepOf(Claim claim) const {
  return claim / 2 >= state_.first ? &state_.steps[claim / 2 - state_.first] : nullptr;
}

bool Script::isPast(Claim claim) const {
  const CuedStep* const cued = stepOf(claim);
  return cued == nullptr ||
         cued->stage >= (claim % 2 == 1 ? CuedStep::Stage::Begun : CuedStep::Stage::Done);
}

void Script::replace(ScriptState state) {
  state_ = std::move(state);
  speeds.clear();
  placed_ = !idle();
  claims_ = {};
  passages_ = {};
  lastFall_ = 0;
  liquids_.expectNoneToHarden();
  for (std::uint32_t serial = state_.first; const CuedStep& cued : state_.steps) {
    claimCells(cued.step->kind, serial++);
    expectHardening(cued.step->kind, cued.stage != CuedStep::Stage::Done);
  }
  count();
}

void Script::add(std::vector<StepKind> steps, std::span<const DropRun> runs, CrossingSums& sums,
                 bool poured) {
  if (idle()) state_.clock = 0;
  for (std::size_t number = 0; number <= steps.size(); ++number) {
    const std::span before(runs.begin(),
                           std::ranges::upper_bound(runs, number, {}, &DropRun::after));
    runs = runs.subspan(before.size());
    for (const DropRun& run : before) holdOrAdd(run, sums);
    if (number == steps.size()) break;
    ScriptStep step{std::move(steps[number]), {}, {}};
    findWaits(step);
    claimCells(step.kind, end());
    claimWay(step.kind, before);
    expectHardening(step.kind, true);
    CuedStep& cued = state_.steps.emplace_back();
    cued.added = state_.clock;
    cued.poured = poured;
    const auto* const grain = std::get_if<GrainStep>(&step.kind);
    cued.atTheSource = grain != nullptr && grain->jet;
    if (const auto speed = speeds.find(placeOf(step.kind)); speed != speeds.end())
      cued.grain.speed = speed->second;
    cued.step = std::make_shared<ScriptStep>(std::move(step));
    picture_.effort.spend(8);
  }
  speeds.clear();
  count();
}

void Script::expectHardening(const StepKind& step, bool expected) {
  const auto* const reaction = std::get_if<ReactionStep>(&step);
  if (reaction == nullptr || !reaction->hardens) return;
  liquids_.expectToHarden(picture_.grid.pointOf(reaction->hardens->at), reaction->hardens->liquid,
                          expected);
}

void Script::count() {
  for (; !idle() && state_.steps.front().stage == CuedStep::Stage::Done; ++state_.first)
    state_.steps.pop_front();
  unpoured_ = backlog_ = heldUp_ = 0;
  travelling_.clear();
  tumbling_.clear();
  for (std::size_t number = 0; const CuedStep& cued : state_.steps) {
    unpoured_ += cued.stage != CuedStep::Stage::Done && !cued.poured ? 1 : 0;
    backlog_ += cued.stage == CuedStep::Stage::Waiting && cued.atTheSource ? 1 : 0;
    constexpr float longWait = 0.5F;
    heldUp_ +=
        cued.stage == CuedStep::Stage::Begun && cued.atTheSource && cued.ready > longWait ? 1 : 0;
    const auto* const reaction = std::get_if<ReactionStep>(&cued.step->kind);
    heldUp_ +=
        cued.stage != CuedStep::Stage::Done && reaction != nullptr && reaction->hardens ? 1 : 0;
    if (cued.stage == CuedStep::Stage::Begun && cued.grain.scripted) travelling_.push_back(number);
    if (cued.film) tumbling_.push_back(number);
    ++number;
  }
  findTurning();
  if (!idle()) return;
  state_.kindled.clear();
  state_.longestWait = state_.stuck = 0;
  state_.underATower = false;
  state_.haste = 1;
}

bool Script::mayBegin(CuedStep& cued) const {
  const std::vector<Wait>& waits = cued.step->toBegin;
  while (cued.waitsPast < waits.size() && isPast(waits[cued.waitsPast])) ++cued.waitsPast;
  if (cued.waitsPast == waits.size()) return true;
  cued.awaits = waits[cued.waitsPast].claim;
  return false;
}

/// Returns whether the step came further.
bool Script::advance(std::size_t number, float seconds, Urgency urgency) {
  CuedStep& cued = state_.steps[number];
  if (cued.stage == CuedStep::Stage::Done || !mayBegin(cued)) return false;
  const auto* const poured = std::get_if<GrainStep>(&cued.step->kind);
  if (cued.stage == CuedStep::Stage::Waiting && (poured == nullptr || !poured->jet) &&
      isBusy(placeOf(cued.step->kind)))
    return false;
  const bool further = detail::match(
      cued.step->kind,
      [&](const GrainStep& grain) {
        const bool left = cued.stage == CuedStep::Stage::Waiting && leave(cued, grain, urgency);
        return (cued.stage == CuedStep::Stage::Begun && travel(number, grain, seconds, urgency)) ||
               left;
      },
      [&](const PieceStep& pieces) { return drop(number, pieces, urgency); },
      [&](const ReactionStep& reaction) { return react(number, reaction, urgency); },
      [&](const FluxStep& step) { return handOver(number, step); },
      [&](const TumbleStep& step) { return tumble(cued, step, seconds); },
      [&](const FloatStep& step) { return drift(cued, step, seconds, urgency); });
  if (further && !cued.opens.empty()) openWays(cued);
  cued.ready = further ? 0 : cued.ready + seconds;
  state_.longestWait = std::max(state_.longestWait, cued.ready);
  return further;
}

void Script::watchTheFirst(float seconds, bool further) {
  const CuedStep& first = state_.steps.front();
  state_.stuck += seconds;
  if (further || fires_.burning() || bodies_.moved()) {
    state_.stuck = 0;
    state_.nearest = std::numeric_limits<float>::max();
    return;
  }
  const auto* const reaction = std::get_if<ReactionStep>(&first.step->kind);
  if (reaction == nullptr || first.progress >= reaction->needs.size() ||
      picture_.randomBelow(8) != 0)
    return;
  const Need& need = reaction->needs[first.progress];
  const float distance = liquids_.distanceTo(picture_.grid.pointOf(need.at), need.liquid);
  if (distance >= state_.nearest - 1) return;
  state_.nearest = distance;
  state_.stuck = 0;
}

/// A long chain of steps, each of which waits for the last, gets more rounds in a tick: the more
/// the older it is, and the longer its liquid has stood as a tower. Returns whether any came
/// further.
bool Script::hurry(float seconds) {
  constexpr float mostRounds = 128;
  constexpr int stepsInARound = 200;
  constexpr int mostTries = 10'000;
  state_.haste = std::clamp(state_.haste * (1 + (state_.underATower ? 6.0F : -1.0F) * seconds),
                            1.0F, mostRounds);
  const auto rounds = static_cast<int>(std::max(std::min(lag() / 1.5F, 16.0F), state_.haste));
  bool further = false;
  std::size_t first = 0;
  for (int round = 1, tries = 0; round < rounds && tries < mostTries; ++round) {
    int looks = 0;
    for (std::size_t number = first; number < state_.steps.size() && looks < stepsInARound;
         ++number) {
      CuedStep& cued = state_.steps[number];
      if (cued.poured) break;
      if (cued.stage == CuedStep::Stage::Done) continue;
      if (looks++ == 0) first = number;
      // No liquid moves between rounds.
      if (cued.thirsty) cued.ready += seconds;
      if (cued.thirsty || cued.film || !isPast(cued.awaits)) continue;
      ++tries;
      further = advance(number, seconds, Urgency::Patient) || further;
    }
    picture_.effort.spend(looks / 2);
  }
  return further;
}

bool Script::tick(float seconds, std::pair<Column, Column> busy) {
  busy_ = busy;
  // A tumble takes its time, and what waits for it is not late.
  if (tumbling_.empty()) state_.clock += seconds;
  state_.longestWait *= 1 - std::min(1.0F, seconds / 2);
  falling_.clear();
  for (const Body& body : bodies_.all()) {
    if (!body.spans.empty()) falling_.push_back(body.step);
  }
  std::ranges::sort(falling_);
  const auto stateOfTheFirst = [&] {
    const CuedStep& first = state_.steps.front();
    return std::tuple(first.stage, first.progress, first.at, first.waitsPast);
  };
  const auto before = stateOfTheFirst();
  bool further = false;
  for (std::size_t number = 0; const CuedStep& cued : state_.steps) {
    if (cued.stage != CuedStep::Stage::Done && isPast(cued.awaits))
      further = advance(number, seconds, Urgency::Patient) || further;
    ++number;
  }
  picture_.effort.spend(std::ssize(state_.steps) / 2);
  further = hurry(seconds) || further;
  gatherAhead();
  watchTheFirst(seconds, stateOfTheFirst() != before);
  const std::size_t ticksBetweenLooks = 8 + state_.steps.size() / 2000;
  for (auto number =
           static_cast<std::size_t>(picture_.randomBelow(static_cast<int>(ticksBetweenLooks)));
       number < state_.steps.size(); number += ticksBetweenLooks)
    if (!state_.steps[number].opens.empty()) openWays(state_.steps[number]);
  count();
  placeGrains();
  return further;
}

void Script::insist(float seconds) {
  for (std::size_t number = 0; number < state_.steps.size(); ++number) {
    const CuedStep& cued = state_.steps[number];
    if (cued.stage == CuedStep::Stage::Done) continue;
    if (number > 0 && cued.ready < seconds) break;
    lift();
    advance(number, 1.0F / 60, Urgency::Insisting);
  }
  if (!placed_) {
    count();
    placeGrains();
  }
}

std::vector<Span> Script::release(std::deque<QueuedGrain>& waiting) {
  std::vector<Span> loose;
  std::vector<Index> freed;
  for (CuedStep& cued : state_.steps) {
    const Index place = placeOf(cued.step->kind);
    if (cued.stage == CuedStep::Stage::Done || !picture_.freeAt(place)) continue;
    const bool begun = std::exchange(cued.stage, CuedStep::Stage::Done) == CuedStep::Stage::Begun;
    expectHardening(cued.step->kind, false);
    detail::match(
        cued.step->kind,
        [&](const GrainStep& grain) {
          const bool shown = begun && cued.shown != 0;
          cued.grain.scripted = false;
          if (begun && grain.owes) pay(*grain.owes);
          if (shown) return freed.push_back(cued.shown);
          if (grain.jet)
            return waiting.push_back({picture_.grid.pointOf(place), grain.grain, *grain.jet});
          if (!begun) return loose.push_back({place, place + 1});
          if (const Index room = roomFor(cued, picture_.motion.size()); room != 0)
            picture_.add(picture_.grid.pointOf(room), cued.grain);
        },
        [&](const PieceStep& pieces) {
          for (const FallingSpan& span : pieces.spans) loose.push_back(span.from);
        },
        [&](const ReactionStep& reaction) {
          if (reaction.pours) change(cued, reaction);
          for (std::size_t need = 0; need <= cued.progress && need < reaction.needs.size();
               ++need) {
            const auto& [at, liquid, usedUp] = reaction.needs[need];
            const float taken = need < cued.progress ? 1 : cued.gathered;
            if (usedUp && taken > 0) liquids_.add(picture_.grid.pointOf(at), liquid, taken);
          }
        },
        [&](const TumbleStep&) {
          if (begun) suspend(cued);
          cued.film.reset();
        },
        [&](const FluxStep& flux) {
          for (const Index at : flux.loose) loose.push_back({at, at + 1});
        },
        [](const FloatStep&) {});
  }
  std::ranges::sort(freed);
  for (Height height(1); !freed.empty() && height <= picture_.grid.top(); ++height) {
    for (MovingGrain& grain : picture_.row(height)) {
      const Index at = picture_.grid.indexOf({Column(grain.column), height});
      grain.scripted = grain.scripted && !std::ranges::binary_search(freed, at);
    }
  }
  count();
  return loose;
}

void Script::show(Air& air) const {
  for (const std::size_t number : tumbling_) {
    const CuedStep& cued = state_.steps[number];
    cued.film->show(cued.clock, picture_.gravity.tumblingRate(), air);
  }
  for (const Index at : state_.kindled) {
    if (picture_.materials[picture_.grid[at]].burns)
      air.flames.push_back({picture_.grid.pointOf(at), 0.1F, picture_.grid[at]});
  }
  for (const std::size_t number : travelling_) {
    const CuedStep& cued = state_.steps[number];
    const Cell fuel = cued.grain.contents.material;
    if (!picture_.materials[fuel].burns) continue;
    const Point cell = picture_.grid.pointOf(cued.at);
    if (picture_.materials[liquids_.covering(cell)].lights)
      air.flames.push_back({cell, 0.1F, fuel});
  }
}

}  // namespace scree

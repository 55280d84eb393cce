// How the script's pieces fall, and how its reactions happen.
#include <algorithm>

#include "game/playback/reactions/reactions.hpp"
#include "game/playback/script/script.hpp"

namespace scree {
namespace {

bool endsASegment(Cell cell) { return isFixed(cell) || isRigid(cell); }

}  // namespace

bool Script::drop(std::size_t number, const PieceStep& step, Urgency urgency) {
  CuedStep& cued = state_.steps[number];
  const Grid& grid = picture_.grid;
  const std::uint32_t serial = state_.first + static_cast<std::uint32_t>(number);
  if (cued.stage == CuedStep::Stage::Begun) {
    const bool falls = std::ranges::binary_search(falling_, serial);
    if (falls && urgency == Urgency::Patient) return false;
    // What is stuck stays so, and is put right at the end.
    bodies_.removeIf([&](const Body& body) { return body.step == serial; });
    cued.stage = CuedStep::Stage::Done;
    return true;
  }
  std::vector<Span> spans;
  std::vector<int> drops;
  for (const auto& [span, rows] : step.spans) {
    const auto isThere = [&](Index at) { return isSolid(grid[at]) && !bodies_.holds(at); };
    const auto isPassed = [&](Index at) {
      // Liquid that ran over it, or through where it lands, must go by first.
      return state_.clock - cued.added > 3 ||
             !(liquids_.isDueAt(grid.pointOf(at + grid.pitch())) ||
               liquids_.isDueAt(grid.pointOf(at - rows * grid.pitch())));
    };
    for (Index at = span.begin; at < span.end; ++at) {
      if (urgency == Urgency::Patient && !(isThere(at) && isPassed(at))) return false;
      if (!isRigid(grid[at]) || bodies_.holds(at)) continue;
      if (spans.empty() || spans.back().end != at || drops.back() != rows) {
        spans.push_back({at, at});
        drops.push_back(rows);
      }
      ++spans.back().end;
    }
  }
  // A piece that is worn down goes a row at a time, and cannot gather speed.
  const bool hurried = cued.poured || state_.clock - cued.added > 2;
  for (std::vector<Span>& part : connectedParts(spans, grid.pitch(), drops)) {
    const auto first = std::ranges::lower_bound(spans, part.front().begin, {}, &Span::begin);
    const int rows = drops[static_cast<std::size_t>(first - spans.begin())];
    const float speed = hurried && rows <= 2 ? picture_.gravity.topSpeed() : cued.grain.speed;
    bodies_.add({std::move(part), rows, speed, 0, {}, {}, serial, step.carries});
  }
  falling_.insert(std::ranges::upper_bound(falling_, serial), serial);
  cued.stage = CuedStep::Stage::Begun;
  return true;
}

/// Whether one of a settling's next steps needs `liquid`, near a tower of it that is `depth` high.
bool Script::isSoonToUse(Point top, Cell liquid, float depth) const {
  constexpr int reach = 12;
  int looks = 200;
  for (const CuedStep& cued : state_.steps) {
    if (cued.stage == CuedStep::Stage::Done) continue;
    if (cued.poured || looks-- == 0) break;
    const auto* const step = std::get_if<ReactionStep>(&cued.step->kind);
    if (step == nullptr || step->creeps || step->needs.empty() ||
        step->needs.front().liquid != liquid)
      continue;
    const Rect column{top.moved(0, -static_cast<int>(depth)), top};
    if (column.grown(reach).contains(picture_.grid.pointOf(step->needs.front().at))) return true;
  }
  return false;
}

/// A stream that comes faster than the solids can change would stand as a tower. So the reactions
/// under that use up their liquid ahead of their turn.
void Script::gatherAhead() {
  constexpr int columns = 16;
  int towers = 0;
  state_.underATower = false;
  liquids_.trimTowers([&](Point top, Cell liquid, float spare) {
    float taken = 0;
    if (++towers > 64) return taken;
    state_.underATower = state_.underATower || isSoonToUse(top, liquid, spare);
    for (CuedStep& cued : state_.steps) {
      const auto* const step = std::get_if<ReactionStep>(&cued.step->kind);
      if (taken >= spare) break;
      if (step == nullptr || step->creeps || !cued.poured || cued.stage == CuedStep::Stage::Done ||
          cued.progress >= step->needs.size())
        continue;
      const auto& [at, wanted, usedUp] = step->needs[cued.progress];
      const Point cell = picture_.grid.pointOf(at);
      if (wanted != liquid || !usedUp || std::abs(cell.column - top.column) > columns ||
          cell.height > top.height)
        continue;
      const float part = std::clamp(1 - cued.gathered, 0.0F, spare - taken);
      cued.gathered += part;
      taken += part;
    }
    picture_.effort.spend(std::ssize(state_.steps) / 8);
    return taken;
  });
}

/// Takes the liquid that a reaction needs, as it comes. Returns whether it has all of it.
bool Script::gather(CuedStep& cued, const ReactionStep& step, Urgency urgency) {
  using enum Liquids::Reach;
  for (; cued.progress < step.needs.size(); ++cued.progress, cued.gathered = 0) {
    const auto& [at, liquid, usedUp] = step.needs[cued.progress];
    if (cued.gathered > 0.98F) continue;
    const Point cell = picture_.grid.pointOf(at);
    const auto takes = [&](Liquids::Reach reach) {
      cued.gathered += liquids_.take(cell, liquid, usedUp ? 1 - cued.gathered : 0, reach);
      return cued.gathered > 0.98F;
    };
    const auto takesFromThePool = [&](float waited) {
      cued.gathered +=
          liquids_.takeFromItsPool(cell, liquid, usedUp ? 1 - cued.gathered : 0, waited).volume;
      return cued.gathered > 0.98F;
    };
    // What hardens where it lies takes its own cell, or it would leave a hole elsewhere.
    if (step.hardens && takes(Within)) continue;
    // A film that has come need not bring it all, or a strong stream would back up.
    constexpr float late = 1;
    constexpr float longEnough = 2;
    if (state_.clock - cued.added > late && liquids_.take(cell, liquid, 0, Near) > 0 &&
        takesFromThePool(longEnough))
      continue;
    if (takes(Touching) || takes(Near) || takesFromThePool(cued.ready)) continue;
    if (cued.ready > 0.3F) liquids_.pressUpTo(cell, liquid);
    if (urgency == Urgency::Patient) return false;
    uncaused_ += cued.gathered < 0.5F ? 1 : 0;
    if (usedUp) takes(Anywhere);
  }
  return true;
}

/// What a bomb throws waits for the fire that it has lit, so that must go up in a flash.
float Script::secondsToBurn(std::size_t number, const ReactionStep& fire) const {
  constexpr float flash = 0.5F;
  const auto* const tumble = number + 1 < state_.steps.size()
                                 ? std::get_if<TumbleStep>(&state_.steps[number + 1].step->kind)
                                 : nullptr;
  const bool throws = tumble != nullptr && !tumble->record->flights.empty() &&
                      std::ranges::any_of(fire.blasts, &TimedBlast::atOnce);
  return throws ? flash : Fires::longestFire;
}

bool Script::react(std::size_t number, const ReactionStep& step, Urgency urgency) {
  CuedStep& cued = state_.steps[number];
  // A crust would shut out the liquid that is to lie under it.
  const auto hasRisenTo = [&](const CellChange& cell) {
    const Point place = picture_.grid.pointOf(cell.at);
    const Point ground = liquids_.topOf(place, cell.was).value_or(place.moved(0, -2));
    return isSolid(picture_.grid[place.moved(0, -1)]) || place.height.value == 1 ||
           ground.height >= place.height;
  };
  const auto isAsItWas = [&](const CellChange& cell) {
    if (cued.taken && isGrain(cell.was)) return true;
    if (isLiquid(cell.was) && isRigid(cell.becomes.material) && !hasRisenTo(cell)) return false;
    const bool mayShatter = step.burns && cell.becomes.material != Cell::Empty;
    return isSolid(cell.was) ? mayShatter || isSolid(picture_.grid[cell.at])
                             : !isSolid(cell.becomes.material) || picture_.open(cell.at);
  };
  const bool patient = urgency == Urgency::Patient;
  if (patient && !std::ranges::all_of(step.changes, isAsItWas)) return false;
  // What lies still is eaten a layer at a time, and each layer takes a moment. So does each layer
  // of what grows, even if a pour has set that off.
  const bool lingers = (!cued.poured || step.creeps) && !step.burns && cued.at == 0 &&
                       cued.ready * picture_.gravity.reactionsASecond() <
                           static_cast<float>(picture_.randomBelow(200)) / 100;
  if (patient && lingers) return false;
  // What hardened now would shut out liquid that is still on its way.
  constexpr float timeToFill = 8;
  cued.thirsty = patient && step.hardens && state_.clock - cued.added < timeToFill &&
                 liquids_.isStillFilling(picture_.grid.pointOf(step.hardens->at));
  cued.thirsty = cued.thirsty || !gather(cued, step, urgency);
  if (cued.thirsty) return false;
  const auto isAlight = [&](const CellChange& cell) { return picture_.pinned(cell.at); };
  // Where more has run into a fire, the flames need not spread again.
  if (step.spreads && !(step.burnsOnlyLiquid() && std::ranges::any_of(step.changes, isAlight))) {
    uncaused_ += fires_.burn(step.changes, step.blasts, step.lit, Steering::Script,
                             secondsToBurn(number, step));
  } else {
    change(cued, step);
  }
  cued.stage = CuedStep::Stage::Done;
  return true;
}

void Script::change(const CuedStep& cued, const ReactionStep& step) {
  Grid& grid = picture_.grid;
  Happenings& told = picture_.happenings;
  for (const auto& [at, was, becomes] : step.changes) {
    if (step.burns && becomes.material != Cell::Empty && !isRigid(grid[at])) continue;
    const Point cell = grid.pointOf(at);
    if (endsASegment(grid[at]) || endsASegment(becomes.material))
      picture_.openings.forget(cell.column, cell.column);
    if (bodies_.holds(at)) bodies_.cut({{at, at + 1}});
    if (isSolid(becomes.material)) picture_.wipe({at, at + 1});
    if (isSolid(was) || isSolid(becomes.material))
      grid.put(at, isSolid(becomes.material) ? becomes
                   : step.burns              ? fires_.remainsOf(at)
                                             : CellContents{});
    if (isLiquid(becomes.material)) liquids_.add(cell, becomes.material, 1);
    if (step.burns && isLiquid(was)) fires_.burnAsItComes(at, was);
    if (step.burns && !isLiquid(was)) fires_.flare(cued.at != 0 ? grid.pointOf(cued.at) : cell);
    picture_.fallen += cued.poured ? 0 : picture_.rowsForACell();
  }
  if (step.hardens) liquids_.noteHardened(grid.pointOf(step.hardens->at), step.hardens->liquid);
  const glm::vec2 place = centreOf(grid.pointOf(cued.at != 0 ? cued.at : placeOf(cued.step->kind)));
  for (const TimedBlast& blast : step.blasts) {
    // Each grain of a stream of powder would shake the screen.
    if (!cued.poured || picture_.randomBelow(24) == 0)
      told.cue(Cue::Kind::Blast, cued.at != 0 ? place : centreOf(blast.middle),
               static_cast<float>(blast.radius));
  }
  if (step.row != nullptr) cueReaction(picture_, *step.row, place, 3);
}

}  // namespace scree

#include "game/playback/seeking/pacer.hpp"

#include <algorithm>
#include <cmath>

#include "engine/world/match.hpp"
#include "engine/world/scan.hpp"

namespace scree {

std::optional<Throw> Pacer::advance(double seconds, Haste haste) {
  constexpr double ticksASecond = 60;
  // Of the picture and the engine together. Past this a frame would be late.
  constexpr Count effortInAFrame = 8 * Effort::betweenPulses;
  // A large mass takes longer ticks, rather than more of them.
  const double affordable =
      effortInAFrame / (2 * static_cast<double>(world().picture.movingGrains) + 1);
  const double wanted = std::ceil(seconds * ticksASecond - 0.1);
  const int ticks =
      std::max(1, static_cast<int>(std::clamp(affordable, std::ceil(wanted / 4), wanted)));
  const auto effort = [&] {
    return world().picture.effort.total() + session_.timeline().simulation().effort();
  };
  const Count lastEffort = effort() + effortInAFrame;
  for (int done = 0; done < ticks && !finished(); ++done) {
    if (std::optional<Throw> arrived = tick(static_cast<float>(seconds / ticks))) return arrived;
    if (haste == Haste::Live && effort() > lastEffort) break;
  }
  return std::nullopt;
}

std::optional<Throw> Pacer::tick(float seconds) {
  if (!hand_ || hand_->leavesSourcesToTheEngine()) feed(seconds);
  if (hand_) hand_->tick(seconds);
  if (reenacted_) reenact(*reenacted_);
  if (seconds == 0) return std::nullopt;
  // Things land this much faster while a stick is on its way in a puzzle.
  constexpr int hurry = 8;
  for (int times = throws().any(Throw::By::Turn) ? hurry : 1; times > 0; --times)
    world().tick(seconds);
  world().picture.effort.spend(64);
  if (throws().empty()) return std::nullopt;
  world().noteChange();
  const std::optional<Throw> arrived = throws().fly(seconds);
  if (!arrived || arrived->by != Throw::By::Queue) return arrived;
  // The player may have acted since, and then it is thrown again in its turn.
  if (!hand_ && !world().moving() && next() != nullptr && *next() == Move(arrived->stick))
    playMove();
  return std::nullopt;
}

void Pacer::play(Position target, Shown shown) {
  const Position from = session_.position();
  const bool poured = pouring();
  if (world().fading() && !world().free()) world().finish();
  if (!parts_->watcher.play(target, shown)) {
    world().reconciler.countUnshownMove();
    return jump();
  }
  if (!poured) settling_ = {from.move, 0};
}

void Pacer::settleEngine() {
  if (!session_.timeline().simulation().settled() || (session_.position().part > 0 && !pouring()))
    playMove();
}

void Pacer::playNow(Position end, double rate) {
  const Position start{end.part > 0 ? end.move : end.move - 1, 0};
  const Move* const move = session_.timeline().moveAt(start);
  if (session_.position() < start) {
    // Newer rules that move something are shown first, and the act follows from the queue.
    if (end.part == 0 && std::get_if<NewRules>(next()) != nullptr) return;
    session_.seek(start);
    jump();
  }
  // Liquid that is still calming down need not be hurried for more of a pour.
  if (!pours(move) || (settling() && !world().liquids.moving())) world().finish();
  if (const auto* const pour = std::get_if<Pour>(move))
    setJet(rate > 0 ? rate : rocksASecond(), pour->width());
  play(end);
}

void Pacer::beginHand(double rocksASecond) {
  hand_ = std::make_unique<Hand>(world(), session_, instant(), rocksASecond);
}

std::shared_ptr<const Keyframe> Pacer::pictureToRehearse() {
  world().mendAtOnce();
  std::shared_ptr<const Keyframe> picture = world().keyframe();
  rehearsed_ = picture;
  return picture;
}

Hand& Pacer::reachIn() {
  if (std::exchange(reenacted_, {})) hand_->takeOver();
  if (hand_) return *hand_;
  settleEngine();
  world().mendAtOnce();
  if (world().fading()) world().finish();
  if (const auto picture = rehearsed_.lock();
      picture && world().moving() && picture == world().keyframe())
    world().show(*picture, session_.tiles());
  // A pour that has been undone is about to be dropped.
  const bool goesOn = pouring() && session_.position() == session_.reached() &&
                      (session_.position().part > 0 || !settling());
  beginHand(goesOn && tapsOf(next()) == nullptr ? rocksASecond() : 0);
  return *hand_;
}

void Pacer::letGo(std::optional<Position> end) {
  hand_.reset();
  if (end) return play(*end, Shown::Catch);
  world().liquids.takeOn(session_.grid());
  world().endGesture();
  world().expect({}, 0);
}

/// The number of the catch that comes after the move at the playhead, if its gesture began during
/// that move.
std::optional<Count> Pacer::catchDuringThisMove() const {
  Position at{session_.position().move + 1, 0};
  if (std::get_if<NewRules>(session_.timeline().moveAt(at)) != nullptr) ++at.move;
  const auto* const caught = std::get_if<Catch>(session_.timeline().moveAt(at));
  const bool begun = caught != nullptr && pouring() &&
                     caught->handiwork->from.value_or(maxCount) <= session_.position().part;
  return begun ? std::optional(at.move) : std::nullopt;
}

void Pacer::finishReenacting() {
  if (!std::exchange(reenacted_, {})) return;
  if (session_.position().move < reenactedMove_) play({reenactedMove_, 0});
  startSettling();
}

/// Re-enacts a recorded gesture, as far as is due. It comes out only nearly the same, so at its end
/// the picture takes on the cells that were caught.
void Pacer::reenact(const Handiwork& work) {
  const double done = work.milliseconds > 0 ? hand_->seconds() * 1000 / work.milliseconds : 1;
  if (const auto* const stick = std::get_if<Stick>(&work.act)) {
    const Point stop = stopOf(*stick, world().picture);
    cueHit(world().picture, *stick, stop, struckAt(stop, world().picture));
    throws().streak(*stick, stop);
    return finishReenacting();
  }
  const auto* const stroke = std::get_if<Stroke>(areaOf(work.act));
  if (stroke == nullptr || done >= 1) return finishReenacting();
  const auto due = static_cast<std::size_t>(done * static_cast<double>(stroke->points.size())) + 1;
  if (due == pointsDrawn_) return;
  const auto* const shape = std::get_if<Shape>(&work.act);
  hand_->draw(
      shape != nullptr
          ? Brush{shape->material, stroke->size, work.pourRate, false, shape->dye, shape->behind}
          : Brush{.size = stroke->size, .pourRate = work.pourRate, .fire = true},
      std::span(stroke->points).subspan(pointsDrawn_, due - pointsDrawn_));
  pointsDrawn_ = due;
}

void Pacer::feed(float seconds) {
  if (const std::optional<Count> caught = hand_ ? std::nullopt : catchDuringThisMove()) {
    beginReenacting(*caught);
    if (!hand_ || !hand_->leavesSourcesToTheEngine()) return;
  }
  if (const auto* const run = std::get_if<TapRun>(next())) return feedTaps(*run, seconds);
  // A pour slows down while its rocks jam. The engine's go through a gap one by one, and never dam
  // it.
  const double rate = pouring() ? rocksASecond() : 0;
  const double room = (50 + rate / 8) / static_cast<double>(world().sand.crowded() + 1);
  due_ = pouring() && !settling() ? due_ + seconds * rate * std::clamp(room, 0.15, 1.0) : 1;
  constexpr int mostMovesInATick = 1000;
  for (int moves = 0; moves < mostMovesInATick && session_.position() < session_.end(); ++moves) {
    const Fed fed = feedNext();
    if (fed == Fed::Nothing || hand_) return;
    moves += fed == Fed::WholeMove ? mostMovesInATick / 20 : 0;
  }
}

Pacer::Fed Pacer::feedNext() {
  const auto whenStill = [&] {
    if (world().moving()) return Fed::Nothing;
    playMove();
    return Fed::WholeMove;
  };
  // A level's first settling is no move.
  if (next() == nullptr) return whenStill();
  return detail::match(
      *next(),
      [&](const Stick& stick) {
        if (!world().moving() && !throws().any(Throw::By::Queue))
          throws().launch({stick, Throw::By::Queue});
        return Fed::Nothing;
      },
      [&](const Pour& pour) { return !settling() && feedPour(pour) ? Fed::Grains : Fed::Nothing; },
      [](const TapRun&) { return Fed::Nothing; }, [&](const Paint&) { return whenStill(); },
      [&](const NewRules&) { return feedRules(); },
      [&](const Catch& caught) {
        if (session_.position().part > 0) return whenStill();
        // It waits for the moment at which the player began.
        const int moment = caught.handiwork->moment;
        if (!world().moving() || (moment < 1000 && world().progress() * 1000 >= moment))
          beginReenacting(session_.position().move);
        return Fed::Nothing;
      });
}

/// A change that moves nothing leaves the picture alone, so that what is in the air goes on.
Pacer::Fed Pacer::feedRules() {
  const Move* const after = session_.timeline().moveAt({session_.position().move + 1, 0});
  const bool comesInMotion = tapsOf(after) != nullptr || std::get_if<Catch>(after) != nullptr;
  if (settling() && !comesInMotion) return Fed::Nothing;
  if (session_.adoptIfStill()) return Fed::Grains;
  if (settling() && !hand_) world().finish();
  playMove();
  return Fed::WholeMove;
}

void Pacer::beginReenacting(Count move) {
  beginHand(std::get_if<Pour>(next()) != nullptr ? rocksASecond() : 0);
  reenacted_ = std::get<Catch>(*session_.timeline().moveAt({move, 0})).handiwork;
  reenactedMove_ = move;
  pointsDrawn_ = 0;
  reenact(*reenacted_);
}

void Pacer::setJet(double rate, int width) {
  parts_->watcher.jetAt = [jet = Jet::of(rate, width, world().picture.gravity)](Point) {
    return jet;
  };
}

void Pacer::playParts(Count parts) {
  const Position at = session_.position();
  play(parts < partsOf(*next()) - at.part ? Position{at.move, at.part + parts}
                                          : Position{at.move + 1, 0});
}

/// Returns whether any rock was due.
bool Pacer::feedPour(const Pour& pour) {
  const double rate = rocksASecond();
  if (world().backedUp(rate)) due_ = 0;
  if (due_ < 1) return false;
  const Count rocks = std::min(static_cast<Count>(due_), pour.count - session_.position().part);
  due_ -= static_cast<double>(rocks);
  const Span spout =
      session_.grid().rowOf({{pour.first, pour.height}, {pour.last, pour.height}}, pour.height);
  const bool blocked = findRight(session_.grid().cells(), spout, MaterialClass::Open) == spout.end;
  setJet(rate, pourPace_.width);
  playParts(blocked ? pour.count : rocks);
  return true;
}

void Pacer::feedTaps(const TapRun& run, float seconds) {
  const Taps& taps = session_.taps();
  const double pace = world().tapPace();
  world().picture.roundDelay = pace < 1 ? static_cast<float>(1 / (pace * roundsASecond)) : 0;
  due_ = std::min(due_, 1.0) + seconds * roundsASecond * pace;
  if (due_ < 1 || world().backedUp(rateOf(taps))) return;
  const auto rounds = static_cast<Count>(due_);
  due_ -= static_cast<double>(rounds);
  parts_->watcher.jetAt = [taps, gravity = world().picture.gravity](Point source) {
    const auto tap = std::ranges::find_if(
        taps, [&](const Tap& each) { return each.on && each.mouth().contains(source); });
    return tap != taps.end() ? Jet::of(*tap, gravity) : Jet{};
  };
  const Count before = session_.timeline().simulation().tally().rocksPlaced;
  playParts(rounds);
  // A round that gives nothing is the last.
  if (tapsOf(next()) == &*run.taps &&
      session_.timeline().simulation().tally().rocksPlaced == before)
    playParts(run.rounds);
}

/// Pours in a row share one pace: a few rocks are seen singly, and a million take half a minute.
double Pacer::rocksASecond() {
  const Count move = session_.position().move;
  if (pourPace_.revision == session_.revision() && move >= pourPace_.from && move < pourPace_.until)
    return pourPace_.rate;
  pourPace_ = {session_.revision(), move, move};
  Count rocks = 1;
  Column first(session_.grid().width());
  Column last(1);
  for (; const auto* pour = std::get_if<Pour>(session_.timeline().moveAt({pourPace_.until, 0}));
       ++pourPace_.until) {
    rocks += pour->count;
    first = std::min(first, pour->first);
    last = std::max(last, pour->last);
  }
  const auto fitting = static_cast<double>(std::min(rocks, session_.grid().size().cells()));
  // Many pours of a few rocks fall side by side, and a few of many one after another.
  const auto* const pour = std::get_if<Pour>(next());
  const bool together = rocks < 8 * (pourPace_.until - move) || pour == nullptr;
  pourPace_.width = together ? std::max(1, last - first + 1) : pour->width();
  if (!together) pourPace_.until = move + 1;
  const double fastest = std::max(30.0 * world().picture.gravity.scale(), 4.0 * pourPace_.width);
  pourPace_.rate = std::min({std::max(15.0, std::pow(fitting, 0.75) / 0.63), fastest,
                             Jet::capacity(pourPace_.width, world().picture.gravity)});
  return pourPace_.rate;
}

StageUpdate Pacer::takeUpdate() {
  StageUpdate update = world().takeUpdate();
  throws().show(update.air);
  update.taps = hand_ ? hand_->sources().taps : session_.taps();
  return update;
}

}  // namespace scree

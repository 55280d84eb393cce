// Taking the picture to another moment.
#include <algorithm>
#include <cmath>

#include "game/playback/seeking/pacer.hpp"

namespace scree {

void Pacer::forgetMotion() {
  hand_.reset();
  reenacted_ = {};
  due_ = 1;
  if (!parts_ || parts_->start != session_.parts().world ||
      &world().picture.result != &session_.grid()) {
    parts_.reset();
    parts_ = std::make_unique<Parts>(session_, pulse_);
  }
  parts_->watcher.forget();
  throws().clear();
}

void Pacer::jump() {
  forgetMotion();
  world().show(session_.tiles(pulse_));
}

Moment Pacer::shown() const {
  const Position at = session_.position();
  if (!settling() || at != Position{settling_.move + 1, 0}) return {at};
  return {settling_, std::max(justBegun, parts_->world.progress())};
}

std::shared_ptr<const Keyframe> Pacer::keep(std::shared_ptr<const Keyframe> keyframe) {
  constexpr std::size_t mostKeptBytes = std::size_t{64} << 20;
  const Keyframe* const last = kept_.empty() ? nullptr : kept_.back().first.get();
  if (last == keyframe.get()) return keyframe;
  keptBytes_ += kept_.emplace_back(keyframe, keyframe->bytes(last)).second;
  for (; keptBytes_ > mostKeptBytes && kept_.size() > 1; kept_.pop_front())
    keptBytes_ -= kept_.front().second;
  return keyframe;
}

Instant Pacer::instant() {
  return hand_ ? hand_->began() : Instant{session_.position(), shown(), keep(world().keyframe())};
}

Keyframes Pacer::keyframes() const {
  Keyframes kept;
  for (const Instant& instant : seekPoints_) {
    if (instant.keyframe.expired()) continue;
    kept.instants.push_back(instant);
    kept.keyframes.push_back(instant.keyframe.lock());
  }
  return kept;
}

void Pacer::take(const Keyframes& keyframes) {
  for (const std::shared_ptr<const Keyframe>& keyframe : keyframes.keyframes) keep(keyframe);
  seekPoints_ = keyframes.instants;
  seekPointsRevision_ = session_.revision();
}

void Pacer::returnTo(const Instant& instant) {
  const std::shared_ptr<const Keyframe> keyframe = instant.keyframe.lock();
  if (!keyframe) {
    jump();
    return seek(instant.moment);
  }
  if (session_.position() != instant.playhead) session_.seek(instant.playhead);
  forgetMotion();
  world().show(*keyframe, session_.tiles(pulse_));
  settling_ = instant.moment.into > 0 ? instant.moment.position : Position{-2, 0};
}

/// Seeks to a round of taps by playing the last seconds again. So their streams are in the air, and
/// any settling that they ran beside has come as far as it had.
void Pacer::runUpTo(Position amongTaps) {
  constexpr Count longestRun = 60 * roundsASecond;
  constexpr Count shortRun = 2 * roundsASecond;
  constexpr Count mostEffort = 40 * Effort::betweenPulses;
  const auto moveAt = [&](Count move) { return session_.timeline().moveAt({move, 0}); };
  Count first = amongTaps.move;
  Count rounds = amongTaps.part;
  for (; rounds <= longestRun && tapsOf(moveAt(first - 1)) != nullptr; --first)
    rounds += partsOf(*moveAt(first - 1));
  const bool followsASettling = rounds <= longestRun && !pours(moveAt(first - 1));
  const Position shortly{amongTaps.move, std::max<Count>(0, amongTaps.part - shortRun)};
  for (const Position from : {followsASettling ? Position{first - 1, 0} : shortly, shortly}) {
    session_.seek(from);
    jump();
    if (!pouring()) startSettling();
    const Count lastEffort = world().picture.effort.total() + mostEffort;
    const auto affordable = [&] { return world().picture.effort.total() < lastEffort; };
    Count ticks = 0;
    for (; session_.position() < amongTaps && affordable(); ++ticks) tick(1.0F / 60);
    // Taps may have ended before a settling did.
    for (; session_.position() > amongTaps && ticks < 2 * rounds && settling() && affordable();
         ++ticks)
      world().tick(1.0F / 60);
    world().picture.happenings = {};
    if (session_.position() >= amongTaps) return;
  }
  session_.seek(amongTaps);
  jump();
}

/// Pours the last `rocks` before the playhead again, fast enough for them to be in the air.
void Pacer::pourUpToHere(Count rocks) {
  constexpr double ticksOfAFall = 45;
  const Position here = session_.position();
  const auto pourAt = [&](Count move) {
    return std::get_if<Pour>(session_.timeline().moveAt({move, 0}));
  };
  Position from{here.move, pourAt(here.move) != nullptr ? here.part - rocks : here.part};
  if (here.part == 0) from.part = -rocks;
  while (from.part < 0 && pourAt(from.move - 1) != nullptr) from.part += pourAt(--from.move)->count;
  from.part = std::max<Count>(from.part, 0);
  if (from == here) return;
  seek({from});
  const double inATick = std::max(rocksASecond() / 60, static_cast<double>(rocks) / ticksOfAFall);
  for (double due = 1; session_.position() < here; due += inATick) {
    for (; due >= 1 && session_.position() < here;) {
      const Position at = session_.position();
      const Pour& pour = *pourAt(at.move);
      const Count parts = std::min(static_cast<Count>(due),
                                   (at.move == here.move ? here.part : pour.count) - at.part);
      setJet(60 * inATick, pour.width());
      playParts(parts);
      due -= static_cast<double>(parts);
    }
    world().tick(1.0F / 60);
  }
  world().picture.happenings = {};
}

SavedView Pacer::view() const {
  const double into = shown().into;
  return {.moment = std::llround(into * SavedView::wholeSettling),
          .airborne = into > 0 ? 0 : std::min(parts_->world.airborne(), maxCount)};
}

void Pacer::restore(const SavedView& view) {
  const Position at = session_.position();
  jump();
  if (view.moment > 0) {
    seek({{at.move - 1, 0}, static_cast<double>(view.moment) / SavedView::wholeSettling});
  } else if (view.airborne > 0) {
    at.part > 0 && tapsOf(next()) != nullptr ? runUpTo(at) : pourUpToHere(view.airborne);
  }
}

void Pacer::startSettling() {
  const auto* const caught = std::get_if<Catch>(next());
  if (caught == nullptr) return playMove();
  if (!hand_) beginHand(0);
  std::exchange(hand_, {})->reachAllOf(*caught);
  playMove(Shown::Reenactment);
}

void Pacer::seek(Moment moment) {
  if (moment.position.part > 0 && tapsOf(session_.timeline().moveAt(moment.position)) != nullptr)
    return runUpTo(moment.position);
  if (moment.into == 0) {
    session_.seek(moment.position);
    return jump();
  }
  const auto leadsThere = [&](const Moment& from) {
    return from.position == moment.position && from.into > 0 && from.into <= moment.into;
  };
  if (std::exchange(seekPointsRevision_, session_.revision()) != session_.revision())
    seekPoints_.clear();
  std::erase_if(seekPoints_, [&](const Instant& kept) {
    return kept.keyframe.expired() || kept.moment.position != moment.position;
  });
  const auto nearest = std::find_if(seekPoints_.rbegin(), seekPoints_.rend(),
                                    [&](const Instant& kept) { return leadsThere(kept.moment); });
  const bool onTheWay = !hand_ && leadsThere(shown());
  if (nearest != seekPoints_.rend() && (!onTheWay || shown().into < nearest->moment.into)) {
    returnTo(*nearest);
  } else if (!onTheWay) {
    seek({moment.position});
    startSettling();
  }
  throws().clear();
  // Up to this many keyframes are kept on the way.
  constexpr double seekPointsInASettling = 64;
  while (settling() && std::max(justBegun, world().progress()) < moment.into) {
    const auto later = std::ranges::upper_bound(
        seekPoints_, shown().into, {}, [](const Instant& kept) { return kept.moment.into; });
    if (later == seekPoints_.begin() ||
        shown().into - (later - 1)->moment.into > 1 / seekPointsInASettling)
      seekPoints_.insert(later, instant());
    constexpr Count many = 30'000;
    world().tick(world().picture.movingGrains > many ? 1.0F / 20 : 1.0F / 60);
  }
  world().picture.happenings = {};
}

}  // namespace scree

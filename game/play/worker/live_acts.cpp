#include "game/play/worker/live_acts.hpp"

#include "game/playback/edits/rehearsal.hpp"
#include "game/playback/seeking/pacer.hpp"

namespace scree {

void LiveActs::throwStick(const Stick& stick, Gesture gesture) {
  editor_.setEditing(false);
  validate(stick, session_.grid().size(), session_.grid().materials());
  const Throw thrown{stick, watched_.isPuzzle() ? Throw::By::Turn : Throw::By::Player, gesture};
  const bool wasPaused = !play_.playing();
  play_.on(PlayEvent::Play);
  LiveWorld& world = pacer_.world();
  const Point stop = stopOf(stick, world.picture);
  // A moving target would be gone before the stick got there, so it is struck at once.
  const bool atOnce = !watched_.isPuzzle() &&
                      (wasPaused ? world.moving()
                                 : world.bodies.holds(world.picture.grid.indexOf(stop)) ||
                                       world.picture.turningAt(stop).material != Cell::Empty);
  if (!atOnce) return pacer_.throws().launch(thrown);
  pacer_.throws().streak(stick, stop);
  strike(thrown);
}

void LiveActs::strike(const Throw& thrown) {
  if (thrown.gesture == Gesture::New) volleyRevision_ = -1;
  const Gesture gesture =
      volleyRevision_ == session_.revision() ? Gesture::Continued : Gesture::New;
  const Count before = session_.revision();
  LiveWorld& world = pacer_.world();
  if (thrown.by == Throw::By::Player && !world.free()) pacer_.settleEngine();
  if (thrown.by == Throw::By::Turn || (!world.moving() && !world.free())) {
    turns_.take(thrown.stick, gesture);
  } else {
    const Point stop = stopOf(thrown.stick, world.picture);
    cueHit(world.picture, thrown.stick, stop, struckAt(stop, world.picture));
    if (!matters(thrown.stick, stop, world.picture)) return;
    const bool duringAStroke = pacer_.hand() != nullptr;
    pacer_.reachIn().strike(thrown.stick, stop);
    if (!duringAStroke) commit(gesture);
  }
  if (session_.revision() != before) volleyRevision_ = session_.revision();
}

void LiveActs::setOff(const Blast& blast) {
  editor_.setEditing(false);
  const Paint move{{blast}};
  validate(move, session_.grid().size(), session_.grid().materials());
  LiveWorld& world = pacer_.world();
  if (!watched_.isPuzzle() && !world.free()) pacer_.settleEngine();
  if (watched_.isPuzzle() || (!world.moving() && !world.free())) return turns_.take(move);
  play_.on(PlayEvent::Play);
  const bool duringAStroke = pacer_.hand() != nullptr;
  pacer_.reachIn().setOff(blast);
  if (!duringAStroke) commit(Gesture::New);
}

void LiveActs::commit(Gesture gesture) {
  Hand& hand = *pacer_.hand();
  const std::optional<Move> move = hand.finish(session_.tiles());
  if (!move) return pacer_.letGo({});
  watched_.undoably(hand.began(), [&] {
    const Position end = session_.actAmong(move, hand.sources(), gesture);
    pacer_.withdraw();
    watched_.deferred = [this, end] { pacer_.letGo(end); };
  });
}

void LiveActs::draw(const Brush& brush, std::span<const Point> points) {
  if (watched_.editing() || watched_.isPuzzle()) return;
  play_.on(PlayEvent::Paint);
  pacer_.reachIn().draw(brush, points);
}

/// While only poured rocks are moving, more of them are plain pours, which the engine plays
/// fastest. Otherwise they are part of a stroke.
void LiveActs::pour(const Brush& brush, Point at, const Pour& rocks, Gesture gesture) {
  editor_.setEditing(false);
  if (watched_.isPuzzle()) return;
  play_.on(PlayEvent::Play);
  LiveWorld& world = pacer_.world();
  if (!world.free()) pacer_.settleEngine();
  if (world.free() || world.settling() || pacer_.pouring() || rateOf(session_.taps()) > 0)
    return draw(brush, {&at, 1});
  if (gesture == Gesture::Continued && world.backedUp(brush.pourRate)) return;
  const auto add = [&] {
    watched_.deferPlay(session_.act(rocks, gesture), gesture == Gesture::New ? 1 : brush.pourRate);
  };
  if (gesture == Gesture::Continued) return add();
  watched_.undoably(pacer_.instant(), add);
}

void LiveActs::endStroke() {
  if (pacer_.hand() != nullptr) commit(Gesture::New);
}

void LiveActs::cancelStroke() {
  const Hand* const hand = pacer_.hand();
  if (hand == nullptr) return;
  const Instant began = hand->began();
  if (session_.position() != began.playhead) session_.unplay(began.playhead);
  pacer_.returnTo(began);
}

void LiveActs::paint(const AnyShape& shape, Walls walls) {
  // A stroke may have points outside the world, which no move may. It is cut to fit below.
  if (std::get_if<Stroke>(areaOf(shape)) == nullptr)
    validate(Paint{{shape}}, session_.grid().size(), session_.grid().materials());
  if (watched_.isPuzzle() && !watched_.editing()) return turns_.take(Paint{{shape}});
  watched_.readyToPaint();
  LiveWorld& world = pacer_.world();
  const bool inMotion = world.moving() || world.free();
  const std::optional<AnyShape> met =
      inMotion ? shapeInMotion(shape, walls, *world.keyframe(), session_.tiles(),
                               session_.timeline().simulation(), watched_.pulse)
               : shape;
  if (!met) return;
  if (watched_.editing()) return editor_.edit(*met, walls);
  play_.on(PlayEvent::Paint);
  const std::vector<AnyShape> shapes =
      inMotion ? std::vector{*met}
               : shapesFor(shape, walls, session_.timeline().simulation(), watched_.pulse);
  if (shapes.empty()) return;
  if (inMotion || shapes.size() > 1) {
    pacer_.reachIn().paint(*met, walls);
    return commit(Gesture::New);
  }
  turns_.take(Paint{shapes}, Gesture::New, PlayEvent::Paint);
}

void LiveActs::changeTaps(const std::function<void(Taps&)>& change, Gesture gesture) {
  if (watched_.editing() && (!watched_.isPuzzle() || session_.level().isPlayedWithInk()))
    return editor_.changeTaps(change, gesture);
  editor_.setEditing(false);
  if (watched_.isPuzzle()) return;
  if (pacer_.hand() != nullptr) finish();
  pacer_.finishReenacting();
  pacer_.settleEngine();
  detail::Sources sources{session_.taps()};
  const Taps before = sources.taps;
  change(sources.taps);
  if (sources.taps == before) return;
  play_.on(PlayEvent::Paint);
  // In the picture, a strong tap can heap sand where the engine, which drops one grain at a time,
  // has none. When such a tap is changed, the picture's heap is recorded, so that it stays.
  const auto turned = std::ranges::find_if(before, [&](const Tap& tap) {
    return isGrain(tap.material) && tap.due() > 0 && std::ranges::count(sources.taps, tap) == 0;
  });
  if (turned != before.end() && gesture == Gesture::New && pacer_.world().moving()) {
    pacer_.reachIn().turnTap(turned->mouth(), sources.taps);
    commit(gesture);
    if (watched_.deferred) return;
  }
  // The rest of a pour in progress would have to wait for the taps to end, so it becomes a tap too.
  const Position at = session_.position();
  const auto* const pour = std::get_if<Pour>(session_.timeline().moveAt(at));
  if (pour != nullptr && at.part > 0 && at == session_.reached()) {
    const Pour rest = pour->slice(at.part, pour->count);
    const auto rate = static_cast<int>(std::ceil(pacer_.rocksASecond() / roundsASecond));
    sources.taps.push_back({rest.first, rest.last, rest.start, rest.height, rate, rest.count,
                            rest.material, true, rest.lean, rest.dye, rest.dyes});
    sources.poured = rest.count;
  }
  watched_.undoably(pacer_.instant(), [&] { session_.actAmong({}, sources, gesture); });
}

void LiveActs::finish() {
  endStroke();
  watched_.playDeferred();
  while (const std::optional<Throw> thrown = pacer_.throws().takeAPlayers()) {
    strike(*thrown);
    watched_.playDeferred();
  }
}

void LiveActs::takeBack() {
  const std::optional<RestorePoint> marked = std::exchange(watched_.marked, {});
  if (!marked || (marked->revision == session_.revision() && pacer_.hand() == nullptr &&
                  pacer_.throws().empty()))
    return;
  watched_.goBackTo(*marked);
  play_.on(eventThatRestores(marked->clock));
}

}  // namespace scree

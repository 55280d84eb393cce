// How a player acts on the world as it is shown, and how that comes into the session.
#include "game/play/playthrough.hpp"
#include "game/playback/edits/catching.hpp"

namespace scree {

bool Playthrough::takesTurns() const { return session_.level().hasGoals(); }

void Playthrough::unpauseToAct() { paused_ = paused_ && pausedByChoice_; }

std::shared_ptr<const Keyframe> Playthrough::keyframeInMotion() {
  LiveWorld& world = pacer_->world();
  return world.moving() && !world.free() && !takesTurns() ? world.keyframe() : nullptr;
}

void Playthrough::throwStick(const Stick& stick, Gesture gesture) {
  setEditing(false);
  validate(stick, session_.grid().size());
  const Throw thrown{stick, takesTurns() ? Throw::By::Turn : Throw::By::Player, gesture};
  const bool wasPaused = std::exchange(paused_, false);
  pausedByChoice_ = false;
  LiveWorld& world = pacer_->world();
  const Point stop = stopOf(stick, world.field);
  // What was aimed at would be gone by the time that a stick got there.
  const bool atOnce =
      !takesTurns() &&
      (wasPaused ? world.moving() : world.bodies.holds(world.field.grid.indexOf(stop)));
  if (!atOnce) return pacer_->throws().launch(thrown);
  pacer_->throws().streak(stick, stop);
  strike(thrown);
}

void Playthrough::strike(const Throw& thrown) {
  if (thrown.gesture == Gesture::New) volleyRevision_ = -1;
  const Gesture gesture =
      volleyRevision_ == session_.revision() ? Gesture::Continued : Gesture::New;
  const Count before = session_.revision();
  LiveWorld& world = pacer_->world();
  if (thrown.by == Throw::By::Player && !world.free()) pacer_->settleEngine();
  if (thrown.by == Throw::By::Turn || (!world.moving() && !world.free())) {
    act(thrown.stick, gesture);
  } else {
    const Point stop = stopOf(thrown.stick, world.field);
    const Cell struck = world.field.grid[stop];
    cueHit(world.field.happenings, thrown.stick, stop,
           struck == Cell::Empty ? CellContents{Cell::Rock}
                                 : world.field.grid.contents(world.field.grid.indexOf(stop)));
    // An empty cell stops a stick only with a grain or a liquid moving through it.
    if (!matters(thrown.stick, struck) && (thrown.stick.plain() || struck != Cell::Empty)) return;
    const bool duringAStroke = pacer_->hand() != nullptr;
    pacer_->reachIn().strike(thrown.stick, stop);
    if (!duringAStroke) commitHand(gesture);
  }
  if (session_.revision() != before) volleyRevision_ = session_.revision();
}

void Playthrough::commitHand(Gesture gesture) {
  Hand& hand = *pacer_->hand();
  const std::optional<Move> move = hand.finish(session_.tiles());
  if (!move) return pacer_->letGo({});
  undoably(hand.began(), [&] {
    const Position end = session_.actAmong(move, hand.sources(), gesture);
    pacer_->withdraw();
    owed_ = [this, end] { pacer_->letGo(end); };
  });
}

void Playthrough::draw(const Brush& brush, std::span<const Point> points) {
  if (editing() || takesTurns()) return;
  unpauseToAct();
  pacer_->reachIn().draw(brush, points);
}

/// Where only poured rocks move, more of them are moves of their own, on the checkpoint stacks.
void Playthrough::pour(const Brush& brush, Point at, const Pour& rocks, Gesture gesture) {
  setEditing(false);
  if (takesTurns()) return;
  paused_ = pausedByChoice_ = false;
  LiveWorld& world = pacer_->world();
  if (!world.free()) pacer_->settleEngine();
  if (world.free() || world.settling() || pacer_->pouring() || rateOf(session_.taps()) > 0)
    return draw(brush, {&at, 1});
  if (gesture == Gesture::Continued && backedUp(world.waiting, brush.pourRate)) return;
  const auto add = [&] {
    owePlay(session_.act(rocks, gesture), gesture == Gesture::New ? 1 : brush.pourRate);
  };
  if (gesture == Gesture::Continued) return add();
  undoably(pacer_->instant(), add);
}

void Playthrough::endStroke() {
  if (pacer_->hand() != nullptr) commitHand(Gesture::New);
}

void Playthrough::cancelStroke() {
  if (const Hand* const hand = pacer_->hand()) pacer_->returnTo(Instant(hand->began()));
}

/// A level that has yet to settle would do so before the paint went on.
void Playthrough::readyToPaint() {
  if (editing() ? session_.position() == Position{} : !pacer_->world().free())
    pacer_->settleEngine();
  pacer_->world().mendAtOnce();
}

void Playthrough::paint(const Shape& shape, Walls walls) {
  if (!std::holds_alternative<Stroke>(shape.area)) validate(Paint{{shape}}, session_.grid().size());
  if (takesTurns() && !editing()) return act(Paint{{shape}});
  readyToPaint();
  LiveWorld& world = pacer_->world();
  const bool inMotion = world.moving() || world.free();
  std::vector<Shape> shapes{shape};
  // The picture's own grid lacks what is moving, which a flood must stop at or fill.
  if (inMotion && shape.paints() && std::holds_alternative<Flood>(shape.area)) {
    shapes = blockFor(shape, walls, cellsIn(*world.keyframe(), session_.grid().bounds()),
                      session_.timeline().simulation(), pulse_);
  }
  if (shapes.empty()) return;
  if (editing()) return edit(shapes.front(), walls);
  unpauseToAct();
  if (!inMotion) shapes = shapesFor(shape, walls, session_.timeline().simulation(), pulse_);
  if (shapes.empty()) return;
  if (inMotion || shapes.size() > 1) {
    pacer_->reachIn().paint(inMotion ? shapes.front() : shape, walls);
    return commitHand(Gesture::New);
  }
  const bool paused = paused_;
  act(Paint{shapes});
  paused_ = pausedByChoice_ = paused;
}

/// What is in mid-motion is turned over where it is shown.
void Playthrough::turnOver() {
  if (!mayBuild()) return;
  finishHandiwork();
  pacer_->finishReenacting();
  readyToPaint();
  const Instant before = pacer_->instant();
  Paint turn{{Shape::flipOf(session_.grid().bounds())}};
  if (pacer_->world().moving()) {
    Block block = pacer_->reachIn().freeze(session_.tiles());
    if (!block.runs.empty()) turn.shapes.insert(turn.shapes.begin(), Shape::of(std::move(block)));
    pacer_->letGo({});
  }
  if (!editing()) return undoably(before, [&] { owePlay(session_.act(turn)); });
  Gesture gesture = Gesture::New;
  for (const Shape& shape : turn.shapes) {
    payWhatIsOwed();
    edit(shape, Walls::Covered, std::exchange(gesture, Gesture::Continued));
  }
}

void Playthrough::dropOneRock(Point cell) {
  setEditing(false);
  if (!mayBuild()) return;
  finishHandiwork();
  pacer_->finishReenacting();
  pacer_->settleEngine();
  const Simulation& simulation = session_.timeline().simulation();
  const std::optional<Point> source = sourceAbove(simulation, cell);
  if (!source) return notices_.tell("This column is blocked");
  state_.lesson = std::make_shared<RockLesson>(learnFrom(simulation, *source, [&] {
    act(Pour::at(*source));
    payWhatIsOwed();
  }));
  lessonRevision_ = session_.revision();
}

void Playthrough::changeTaps(const std::function<void(Taps&)>& change, Gesture gesture) {
  setEditing(false);
  if (takesTurns()) return;
  if (pacer_->hand() != nullptr) finishHandiwork();
  pacer_->finishReenacting();
  pacer_->settleEngine();
  detail::Sources sources{session_.taps()};
  const Taps before = sources.taps;
  change(sources.taps);
  if (sources.taps == before) return;
  unpauseToAct();
  // A strong tap may have heaped up sand that the engine's, one at a time, did not. That stays.
  const auto turned = std::ranges::find_if(before, [&](const Tap& tap) {
    return tap.due() > 0 && std::ranges::count(sources.taps, tap) == 0;
  });
  if (turned != before.end() && gesture == Gesture::New && pacer_->world().moving()) {
    pacer_->reachIn().turnTap(turned->mouth(), sources.taps);
    commitHand(gesture);
    if (owed_) return;
  }
  // A level's pour would wait for the taps to end, so it becomes one of them.
  const Position at = session_.position();
  const auto* const pour = std::get_if<Pour>(session_.timeline().moveAt(at));
  if (pour != nullptr && !pour->taps && at.part > 0 && at == session_.reached()) {
    const Pour rest = pour->slice(at.part, pour->count);
    const auto rate = static_cast<int>(std::ceil(pacer_->rocksASecond() / roundsASecond));
    sources.taps.push_back({rest.first, rest.last, rest.start, rest.height, rate, rest.count,
                            rest.material, true, rest.lean, rest.dye});
    sources.poured = rest.count;
  }
  undoably(pacer_->instant(), [&] { session_.actAmong({}, sources, gesture); });
}

void Playthrough::finishHandiwork() {
  endStroke();
  payWhatIsOwed();
  while (const std::optional<Throw> thrown = pacer_->throws().takeAPlayers()) {
    strike(*thrown);
    payWhatIsOwed();
  }
}

}  // namespace scree

#include "game/play/playthrough.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/formats/text.hpp"
#include "engine/session/foresight.hpp"
#include "game/play/building.hpp"
#include "game/playback/seeking/replay.hpp"
#include "game/view/looks.hpp"
#include "game/work/job.hpp"

namespace scree {
namespace {

std::string countedPoured(Count number, const std::set<Cell>& materials) {
  const Cell first = materials.empty() ? Cell::Rock : *materials.begin();
  const auto wet = static_cast<std::size_t>(std::ranges::count_if(materials, isLiquid));
  if (wet > 0 && wet < materials.size()) return grouped(number) + " grains and drops";
  if (first == Cell::Rock && materials.size() <= 1) return counted(number, "rock");
  const std::string units = counted(number, wet > 0 ? "drop" : "grain");
  return materials.size() > 1 ? units : units + " of " + lowerCase(lookOf(first).label);
}

std::set<Cell> yetToBePoured(const Session& session) {
  std::set<Cell> materials;
  for (Count move = std::max<Count>(0, session.position().move); move < session.end().move;
       ++move) {
    const auto* const pour = std::get_if<Pour>(session.timeline().moveAt({move, 0}));
    if (pour == nullptr) continue;
    if (!pour->taps) materials.insert(pour->material);
    for (const Tap& tap : pour->taps ? *pour->taps : Taps()) {
      if (tap.due() > 0) materials.insert(tap.material);
    }
  }
  return materials;
}

std::string describeSkip(const Tally& before, const Tally& after, const std::set<Cell>& poured,
                         double seconds) {
  std::vector<std::string> parts;
  if (after.rocksPlaced > before.rocksPlaced)
    parts.push_back(countedPoured(after.rocksPlaced - before.rocksPlaced, poured));
  if (after.sticks > before.sticks) parts.push_back(counted(after.sticks - before.sticks, "stick"));
  if (parts.empty()) parts.emplace_back("Settled");
  const double milliseconds = seconds * 1000;
  std::string text = fmt::format("{} in {:.{}f} ms", fmt::join(parts, " and "),
                                 std::max(milliseconds, 0.1), milliseconds < 10 ? 1 : 0);
  if (after.rocksBlocked > before.rocksBlocked)
    text += fmt::format(" ({} blocked)", grouped(after.rocksBlocked - before.rocksBlocked));
  return text;
}

std::string sentence(std::string text) {
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

std::optional<Point> whereTheLastRockLies(const Session& session) {
  const auto* const pour =
      std::get_if<Pour>(session.timeline().moveAt({session.end().move - 1, 0}));
  if (pour == nullptr || pour->taps) return std::nullopt;
  const std::vector<Point> path = pathOfRock(session.grid(), pour->source(pour->count - 1));
  return path.empty() ? std::nullopt : std::optional(path.back());
}

/// When the catch just before the playhead was made, if that was during a settling.
std::optional<Moment> momentOfLastCatch(const Session& session) {
  const Timeline& timeline = session.timeline();
  const Count last = session.position().move - 1;
  const auto* const paint = std::get_if<Paint>(timeline.moveAt({last, 0}));
  if (paint == nullptr || !paint->handiwork || paint->handiwork->moment >= 999 ||
      std::get_if<Pour>(timeline.moveAt({last - 1, 0})) != nullptr)
    return std::nullopt;
  return Moment{{last - 1, 0}, std::max(1, paint->handiwork->moment) / 1000.0};
}

/// Points `slot` at a pulse for as long as it lives.
class Lending {
 public:
  Lending(const Pulse*& slot, const Pulse& pulse)
      : slot_(slot), before_(std::exchange(slot, &pulse)) {}
  Lending(const Lending&) = delete;
  Lending& operator=(const Lending&) = delete;
  ~Lending() { slot_ = before_; }

 private:
  const Pulse*& slot_;
  const Pulse* before_;
};

}  // namespace

Playthrough::Playthrough()
    : pulse_([this] {
        const Position at = session_.position();
        const bool underWay = at > Position{0, 0} && at < session_.end() && state_.timeline;
        progress_ = underWay ? static_cast<float>(state_.timeline->placeOf(at)) : -1;
        (commandsPulse_ != nullptr ? *commandsPulse_ : steadyPulse)();
      }),
      session_(Level{}),
      pacer_(std::make_unique<Pacer>(session_, pulse_)) {}

void Playthrough::runAside(const std::function<void(Playthrough&)>& command, const Pulse& pulse) {
  progress_ = -1;
  const Lending lending(commandsPulse_, pulse);
  command(*this);
}

bool Playthrough::run(const std::function<void(Playthrough&)>& command, const Pulse& pulse) {
  if (!owed_) gesturesBefore_ = session_.gestures();
  bool cancelled = false;
  std::optional<std::string> failure;
  try {
    runAside(
        [&](Playthrough&) {
          command(*this);
          if (owed_) return;
          checkSolution();
          followSelection();
          followPuzzle();
          recordSolution();
        },
        pulse);
    return false;
  } catch (const Cancelled&) {
    cancelled = true;
    notices_.tell("Cancelled, and paused here");
  } catch (const std::bad_alloc&) {
    notices_.fail(outOfMemory);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  stopFloating();
  if (failure) {
    recover(gesturesBefore_, *failure);
    return false;
  }
  paused_ = true;
  if (cancelled && pacer_->hand() != nullptr) {
    commitHand(Gesture::New);
    owed_ = nullptr;
  }
  pacer_->jump();
  if (attempt_ && !attempt_->isUpWith(session_)) attempt_.reset();
  return cancelled;
}

/// Goes back to the last report, which the failed command may have left far behind.
void Playthrough::recover(std::size_t gestures, const std::string& cause) {
  notices_.fail("That did not work, and nothing has changed: " + cause);
  owed_ = nullptr;
  doubt_ = Doubt::Nothing;
  const bool played = session_.position() != state_.position;
  const bool changed = session_.gestures() != gestures;
  try {
    if (changed || played || pacer_->hand() != nullptr) {
      pacer_->withdraw();
      while (session_.gestures() < gestures) session_.redo();
      if (session_.gestures() > gestures) {
        while (session_.gestures() > gestures) session_.undo();
        session_.dropUndone();
      }
      if (!changed) session_.seek(state_.position);
      showTheSceneNoted(session_.position() == state_.position ? state_.view : SavedView{});
    }
    followPuzzle();
  } catch (const std::exception&) {
    attempt_.reset();
  }
  // Or what failed in the course of play would fail again in every frame.
  paused_ = !pacer_->finished();
}

/// Shows the picture that the session's notes hold; or if there is none, `otherwise`.
bool Playthrough::showTheSceneNoted(const SavedView& otherwise) {
  const auto scene = std::static_pointer_cast<const Instant>(session_.notes().scene);
  noteScene({});
  scene ? pacer_->returnTo(*scene) : pacer_->restore(otherwise);
  return scene != nullptr;
}

Playthrough::Milestone Playthrough::milestone() {
  return {session_.gestures(), session_.revision(), pacer_->instant(), paused_, pausedByChoice_};
}

void Playthrough::goBackTo(const Milestone& earlier) {
  pacer_->withdraw();
  if (session_.gestures() > earlier.gestures) {
    while (session_.gestures() > earlier.gestures) session_.undo();
    session_.dropUndone();
    noteScene({});
  }
  pacer_->returnTo(earlier.instant);
}

void Playthrough::takeBack() {
  const std::optional<Milestone> marked = std::exchange(marked_, {});
  if (!marked || (marked->revision == session_.revision() && pacer_->hand() == nullptr &&
                  pacer_->throws().empty()))
    return;
  goBackTo(*marked);
  paused_ = marked->paused;
  pausedByChoice_ = marked->pausedByChoice;
}

Playthrough::Report Playthrough::report() {
  WorldState& state = state_;
  if (reportedRevision_ != session_.revision() || state.level.world != session_.parts().world) {
    if (!state.moves || *state.moves != session_.moves()) {
      const detail::SharedMoves moves = session_.moves() == session_.level().moves
                                            ? session_.parts().opening
                                            : std::make_shared<std::vector<Move>>(session_.moves());
      state.timeline = std::make_shared<TimelineMap>(moves, steadyPulse);
      state.moves = moves;
    }
    reportedRevision_ = session_.revision();
  }
  if (lessonRevision_ != session_.revision()) state.lesson.reset();
  state.level = session_.parts();
  state.position = session_.position();
  state.reached = session_.reached();
  state.view = pacer_->view();
  state.view.editing = editing();
  state.view.paused = paused_ && !editing() && (pausedByChoice_ || state.position == Position{});
  state.source = session_.source();
  state.notes = session_.notes();
  state.opened = opened_;
  state.resumed = opened_ && resumed_;
  state.owesWork = owed_ != nullptr;
  state.canUndo = session_.canUndo();
  state.canRedo = session_.canRedo();
  state.paused = paused_ || editing();
  state.finished = pacer_->finished();
  state.moving = opened_ && !paused_ && !editing() && !state.finished;
  state.shown = pacer_->shown();
  state.handsOn = pacer_->hand() != nullptr || !pacer_->throws().empty();
  state.settling = pacer_->settling();
  state.atRest = atRest();
  state.skips = skips_;
  state.skippedTo = skippedTo_;
  state.attempt = attempt_ ? attempt_->state() : nullptr;
  if (attempt_) {
    state.goals = attempt_->goals();
    draftedText_.reset();
  } else if (draftedText_ != state.level.text) {
    state.goals = std::make_shared<std::vector<ShownGoal>>(
        draftGoalsOf(session_.level().puzzle.value_or(Puzzle{}), session_.grid(), steadyPulse));
    draftedText_ = state.level.text;
  }
  return {state, pacer_->takeUpdate(), std::exchange(notices_, {})};
}

void Playthrough::followPuzzle() {
  if (editing() || !takesTurns()) {
    attempt_.reset();
    return;
  }
  if (attempt_ && attempt_->isUpWith(session_)) return;
  // Held aside, since one that is cut short is of no more use.
  std::unique_ptr<Attempt> attempt = std::move(attempt_);
  if (attempt && !attempt->isOf(session_)) attempt.reset();
  if (!attempt) attempt = std::make_unique<Attempt>(session_, pulse_);
  attempt->follow(session_);
  attempt_ = std::move(attempt);
}

/// Ends a jump through time, which pauses unless nothing is left to play.
void Playthrough::arrive() {
  pacer_->jump();
  paused_ = !pacer_->finished();
  pausedByChoice_ = false;
}

void Playthrough::noteScene(std::optional<Instant> instant) {
  detail::SessionNotes notes = session_.notes();
  notes.scene = instant ? std::make_shared<Instant>(std::move(*instant)) : nullptr;
  session_.annotate(notes);
}

void Playthrough::advance(double seconds) {
  if (paused_ || editing()) return;
  if (const std::optional<Throw> arrived = pacer_->advance(seconds)) strike(*arrived);
}

void Playthrough::step(double seconds) {
  setEditing(false);
  paused_ = pausedByChoice_ = true;
  if (const std::optional<Throw> arrived = pacer_->advance(seconds, Pacer::Haste::Patient))
    strike(*arrived);
  paused_ = pausedByChoice_ = true;
}

void Playthrough::setPaused(bool paused) {
  if (!paused) setEditing(false);
  paused_ = pausedByChoice_ = paused;
}

/// In a puzzle, brings the playhead to where an action can go, and asks the referee.
bool Playthrough::admit(const Move& move) {
  setEditing(false);
  followPuzzle();
  if (!attempt_) return true;
  if (attempt_->state()->won) {
    notices_.tell("Solved already. Undo or restart to try another way.");
    return false;
  }
  if (const std::optional<std::string> objection = attempt_->referee().objection(move)) {
    notices_.tell(sentence(*objection));
    return false;
  }
  const Position opening = attempt_->nextOpening(session_);
  if (session_.position() != opening || opening != session_.end()) {
    // Having been to the end, all that lies past the opening counts as undone, and is dropped.
    session_.seek(session_.end());
    session_.seek(opening);
    pacer_->jump();
  }
  return true;
}

void Playthrough::act(const Move& move, Gesture gesture) {
  if (pacer_->hand() != nullptr) finishHandiwork();
  pacer_->finishReenacting();
  if (!admit(move)) return;
  undoably(pacer_->instant(), [&] {
    const Position end = session_.act(move, gesture);
    noteOwnMove(end);
    owePlay(end);
  });
}

void Playthrough::noteOwnMove(Position end) {
  detail::SessionNotes notes = session_.notes();
  notes.ownMoves = end.move;
  session_.annotate(notes);
}

void Playthrough::owePlay(Position end, double rate) {
  paused_ = pausedByChoice_ = false;
  owed_ = [this, end, rate] { pacer_->playNow(end, rate); };
}

void Playthrough::payWhatIsOwed() {
  if (owed_) doWhatIsOwed();
}

void Playthrough::queue(const Pour& pour) {
  finishHandiwork();
  pacer_->finishReenacting();
  if (!admit(pour)) return;
  undoably(pacer_->instant(), [&] {
    // Its first rock at once, so that a puzzle counts the action from now.
    const Position end = session_.act(pour);
    noteOwnMove(end);
    owePlay(pour.count == 1 ? end : Position{end.move - 1, 1});
  });
}

void Playthrough::skip() {
  setEditing(false);
  if (pacer_->finished()) {
    notices_.tell("Nothing to skip: the world is at rest");
    return;
  }
  finishHandiwork();
  const Tally before = session_.timeline().simulation().tally();
  const std::set<Cell> poured = yetToBePoured(session_);
  const Stopwatch watch;
  undoably(pacer_->instant(), [&] { session_.skip(pacer_->shown().position); });
  notices_.tell(
      describeSkip(before, session_.timeline().simulation().tally(), poured, watch.seconds()),
      Notice::Kind::Skip);
  ++skips_;
  skippedTo_ = whereTheLastRockLies(session_);
  arrive();
}

void Playthrough::restart() {
  if (editing() && takesTurns()) return notices_.tell("This is the puzzle's start already");
  finishHandiwork();
  keepBuilding();
  const bool dropsDrawings = holdDrawings(session_.moves(), session_.level().moves);
  undoably(pacer_->instant(), [&] { session_.restart(); });
  detail::SessionNotes notes = session_.notes();
  if (dropsDrawings) {
    notes.work = ++works_;
    session_.annotate(notes);
    notices_.tell("Restarted. Undo brings back what you drew, and so do the autosaves.");
  }
  session_.seek(notes.start);
  arrive();
  paused_ = false;
}

/// Undoes or redoes, and shows the picture that was left there.
void Playthrough::travel(void (Session::*go)()) {
  const std::optional<Moment> caught = momentOfLastCatch(session_);
  const auto moved = session_.notes().moved;
  noteScene(pacer_->instant());
  (session_.*go)();
  // A saved game keeps no pictures, but its catches know their moments.
  if (!showTheSceneNoted({}) && caught &&
      session_.position() == Position{caught->position.move + 1, 0} &&
      session_.position() == session_.end())
    pacer_->seek(*caught);
  // The box goes with its cells.
  const bool back = go == &Session::undo;
  if (const auto move = back ? moved : session_.notes().moved;
      move && moved != session_.notes().moved) {
    floating_.reset();
    state_.selection =
        std::make_shared<SelectionState>(SelectionState{back ? move->first : move->second, {}});
  }
  paused_ = !pacer_->finished();
  pausedByChoice_ = false;
}

void Playthrough::undo() {
  notices_.dropNews();
  finishHandiwork();
  if (floating_ && session_.gestures() > floating_->before.gestures) undoneFloating_ = floating_;
  if (session_.canUndo()) travel(&Session::undo);
}

void Playthrough::redo() {
  finishHandiwork();
  if (!session_.canRedo()) return;
  travel(&Session::redo);
  floatAgain();
}

void Playthrough::scrub(Moment target) {
  finishHandiwork();
  if (target == pacer_->shown() && !pacer_->moving()) return;
  keepBuilding();
  pacer_->seek(target);
  paused_ = !pacer_->finished();
  pausedByChoice_ = false;
}

void Playthrough::stepThroughMoves(int moves) {
  finishHandiwork();
  const auto [at, into] = pacer_->shown();
  seek({at.move + (moves < 0 && (at.part > 0 || into > 0) ? 0 : moves), 0});
}

void Playthrough::open(Level level, std::string source) {
  openAs(works_ + 1, std::move(level), std::move(source));
  ++works_;
}

void Playthrough::openMade(Level level, std::string source) {
  level.bookmark = {level.moves, {}, {}, {.paused = true}};
  open(std::move(level), std::move(source));
  detail::SessionNotes notes = session_.notes();
  notes.made = true;
  session_.annotate(notes);
}

void Playthrough::openAs(Count work, Level level, std::string source) {
  const SavedView view = level.bookmark ? level.bookmark->view : SavedView{};
  const std::optional<Position> unkept = editUnderWay(level);
  if (!unkept) adoptBuilding(level);
  const detail::SessionNotes notes{view.editing || unkept || isADraft(level), unkept.has_value(),
                                   work, unkept.value_or(startOf(level))};
  if (opened_) {
    finishHandiwork();
    session_.openWithNotes(std::move(level), std::move(source), notes);
  } else {
    session_ = Session(std::move(level), std::move(source), pulse_, notes);
  }
  // From here the level is open, and nothing may call that off.
  const Lending steady(commandsPulse_, steadyPulse);
  attempt_.reset();
  floating_.reset();
  marked_.reset();
  state_.selection.reset();
  pacer_->jump();
  notices_.dropNews();
  opened_ = paused_ = true;
  pausedByChoice_ = false;
  resumed_ = false;
  owed_ = [this, view] { resume(view); };
}

void Playthrough::resume(const SavedView& view) {
  resumed_ = true;
  session_.resume();
  pacer_->restore(view);
  pausedByChoice_ = view.paused;
  paused_ = view.paused || (!pacer_->finished() && session_.position() > Position{});
}

void Playthrough::replay(const std::vector<Move>& solution) {
  open(withMovesQueued(session_.level(), solution), session_.source());
}

}  // namespace scree

#include "game/play/playthrough.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/formats/text.hpp"
#include "engine/session/foresight.hpp"
#include "game/play/building.hpp"
#include "game/playback/replay.hpp"
#include "game/work/job.hpp"

namespace scree {
namespace {

bool hasGoals(const Level& level) { return level.puzzle && !level.puzzle->goals.empty(); }

std::string describeSkip(const Tally& before, const Tally& after, double seconds) {
  std::vector<std::string> parts;
  if (after.rocksPlaced > before.rocksPlaced)
    parts.push_back(counted(after.rocksPlaced - before.rocksPlaced, "rock"));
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
  bool cancelled = false;
  try {
    runAside(
        [&](Playthrough&) {
          command(*this);
          if (owed_) return;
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
  return {state, pacer_->takeFootage(), std::exchange(notices_, {})};
}

void Playthrough::followPuzzle() {
  if (editing() || !hasGoals(session_.level())) {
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

/// A win that is shorter than the puzzle's own solution takes its place.
void Playthrough::recordSolution() {
  const bool won = attempt_ && attempt_->state()->won && atRest();
  if (std::exchange(judged_, won) || !won) return;
  const std::vector<Move> actions = attempt_->state()->actions;
  Puzzle puzzle = attempt_->referee().puzzle();
  const Level& level = session_.level();
  if (puzzle.solution.size() <= actions.size() && !faultInSolution(level, pulse_)) return;
  if (session_.canRedo()) return;
  puzzle.solution = actions;
  puzzle.budget.par = static_cast<int>(actions.size());
  session_.revise(level.title, level.description, std::move(puzzle), Gesture::Continued);
  notices_.tell("Recorded as this puzzle's solution, for a par of " + grouped(std::ssize(actions)));
  followPuzzle();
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
  undoably(pacer_->instant(), [&] { owePlay(session_.act(move, gesture)); });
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
    owePlay(pour.count == 1 ? end : Position{end.move - 1, 1});
  });
}

/// What is in mid-motion stays where it is shown, as part of the edit.
void Playthrough::edit(const Shape& shape) {
  const Instant before = pacer_->instant();
  Shape built = shape;
  if (pacer_->world().moving()) {
    pacer_->reachIn().paint(shape);
    Block block = pacer_->hand()->freeze(session_.tiles());
    if (!block.runs.empty()) built = Shape::of(std::move(block));
    pacer_->letGo({});
  }
  undoably(before, [&] {
    const Position painted = session_.edit(built);
    noteBuilding(painted);
    owePlay(painted);
  });
}

void Playthrough::noteBuilding(Position painted) {
  detail::SessionNotes notes = session_.notes();
  notes.start = painted;
  notes.unkept = true;
  session_.annotate(notes);
}

/// Must come before anything that could drop what edit mode has just built.
void Playthrough::keepBuilding() {
  detail::SessionNotes notes = session_.notes();
  if (!std::exchange(notes.unkept, false)) return;
  session_.keepMoves();
  session_.annotate(notes);
}

bool Playthrough::mayBuild() {
  const bool may = !hasGoals(session_.level()) || editing();
  if (!may) notices_.tell("Building is off during a puzzle");
  return may;
}

void Playthrough::clear() {
  if (!mayBuild()) return;
  finishHandiwork();
  undoably(pacer_->instant(), [&] { session_.clear(); });
  if (editing()) noteBuilding({session_.end().move - 1, 1});
  arrive();
}

void Playthrough::skip() {
  setEditing(false);
  if (pacer_->finished()) {
    notices_.tell("Nothing to skip: the world is at rest");
    return;
  }
  finishHandiwork();
  const Tally before = session_.timeline().simulation().tally();
  const Stopwatch watch;
  undoably(pacer_->instant(), [&] { session_.skip(pacer_->shown().position); });
  notices_.tell(describeSkip(before, session_.timeline().simulation().tally(), watch.seconds()),
                Notice::Kind::Skip);
  ++skips_;
  skippedTo_ = whereTheLastRockLies(session_);
  arrive();
}

void Playthrough::restart() {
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
  noteScene(pacer_->instant());
  (session_.*go)();
  const auto scene = std::static_pointer_cast<const Instant>(session_.notes().scene);
  noteScene({});
  if (scene) {
    pacer_->returnTo(*scene);
  } else {
    pacer_->jump();
    // A saved game keeps no pictures, but its catches know their moments.
    if (caught && session_.position() == Position{caught->position.move + 1, 0} &&
        session_.position() == session_.end())
      pacer_->seek(*caught);
  }
  paused_ = !pacer_->finished();
  pausedByChoice_ = false;
}

void Playthrough::undo() {
  notices_.dropNews();
  finishHandiwork();
  if (session_.canUndo()) travel(&Session::undo);
}

void Playthrough::redo() {
  finishHandiwork();
  if (session_.canRedo()) travel(&Session::redo);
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

void Playthrough::openAs(Count work, Level level, std::string source) {
  const std::optional<Position> editing = editUnderWay(level);
  if (!editing) adoptBuilding(level);
  const detail::SessionNotes notes{editing.has_value(), editing.has_value(), work,
                                   editing.value_or(startOf(level))};
  if (opened_) {
    finishHandiwork();
    session_.openWithNotes(std::move(level), std::move(source), notes);
  } else {
    session_ = Session(std::move(level), std::move(source), pulse_, notes);
  }
  // From here the level is open, and nothing may call that off.
  const Lending steady(commandsPulse_, steadyPulse);
  attempt_.reset();
  pacer_->jump();
  notices_.dropNews();
  opened_ = paused_ = true;
  pausedByChoice_ = false;
  resumed_ = false;
  owed_ = [this] { resume(); };
}

void Playthrough::resume() {
  resumed_ = true;
  session_.resume();
  arrive();
  paused_ = paused_ && session_.position() > Position{};
}

void Playthrough::replay(const std::vector<Move>& solution) {
  open(withMovesQueued(session_.level(), solution), session_.source());
}

Level Playthrough::asLevel() const {
  Level level = session_.level();
  const bool built = session_.moves() != level.moves || session_.notes().start != Position{};
  if (hasGoals(level) && (!editing() || !built)) return level;
  level.moves.clear();
  if (!session_.taps().empty() && !hasGoals(level))
    level.moves.emplace_back(Pour::of(session_.taps()));
  const Grid& now = session_.grid();
  level.grid = Grid(now.size());
  level.grid.copy(now, now.everything(), now.everything().begin);
  if (!hasGoals(level)) keepStrata(session_.timeline().simulation(), level.grid, pulse_);
  const bool outdated = hasGoals(level) && faultInSolution(level, pulse_);
  if (outdated && level.puzzle) level.puzzle->solution.clear();
  return level;
}

void Playthrough::noteEditing(bool editing) {
  detail::SessionNotes notes = session_.notes();
  notes.editing = editing;
  session_.annotate(notes);
}

void Playthrough::setEditing(bool editing) {
  if (editing == this->editing()) return;
  finishHandiwork();
  pacer_->finishReenacting();
  const Level& level = session_.level();
  const bool played = session_.moves() != level.moves;
  if (editing && hasGoals(level)) {
    // An author edits the puzzle, not the wreck of an attempt at it.
    if (played) session_.restart();
    session_.seek(session_.end());
    arrive();
  }
  if (!editing && hasGoals(level) && (played || session_.notes().start != Position{})) {
    openAs(session_.notes().work, asLevel(), session_.source());
    doWhatIsOwed();
  }
  keepBuilding();
  noteEditing(editing);
  paused_ = pausedByChoice_ = false;
}

void Playthrough::revise(const std::function<void(detail::LevelText&)>& change, unsigned field) {
  finishHandiwork();
  detail::LevelText text = *session_.parts().text;
  change(text);
  const bool goesOn = field != 0 && typing_ == std::pair(field, session_.revision());
  session_.revise(std::move(text.title), std::move(text.description), std::move(text.puzzle),
                  goesOn ? Gesture::Continued : Gesture::New);
  typing_ = {field, session_.revision()};
}

}  // namespace scree

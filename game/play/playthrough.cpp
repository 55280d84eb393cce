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
  if (pour == nullptr) return std::nullopt;
  const std::vector<Point> path = pathOfRock(session.grid(), pour->source(pour->count - 1));
  return path.empty() ? std::nullopt : std::optional(path.back());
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
  state.moving = opened_ && !paused_ && (editing() ? pacer_->moving() : !state.finished);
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
  paused_ = session_.position() < session_.end();
}

void Playthrough::advance(double seconds, Count rocksInTheAir) {
  if (!paused_)
    pacer_->advance(seconds, editing() ? Pacer::Feed::No : Pacer::Feed::Yes, rocksInTheAir);
}

void Playthrough::step(double seconds, Count rocksInTheAir) {
  setEditing(false);
  paused_ = true;
  pacer_->advance(seconds, Pacer::Feed::Yes, rocksInTheAir);
}

void Playthrough::setPaused(bool paused) {
  if (!paused) setEditing(false);
  paused_ = paused;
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

void Playthrough::act(const Move& move, Gesture gesture, double seconds) {
  if (!admit(move)) return;
  owePlay(session_.act(move, gesture), seconds);
}

void Playthrough::owePlay(Position end, double seconds) {
  paused_ = false;
  owed_ = [this, end, seconds] { pacer_->playNow(end, seconds); };
}

void Playthrough::queue(const Pour& pour) {
  if (!admit(pour)) return;
  // Its first rock at once, so that a puzzle counts the action from now.
  const Position end = session_.act(pour);
  owePlay(pour.count == 1 ? end : Position{end.move - 1, 1});
}

void Playthrough::paint(const Shape& shape) {
  if (!editing()) return act(Paint{{shape}});
  const Position painted = session_.edit(shape);
  noteBuilding(painted);
  owePlay(painted);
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

void Playthrough::clear() {
  if (hasGoals(session_.level()) && !editing()) {
    notices_.tell("Building is off during a puzzle");
    return;
  }
  session_.clear();
  if (editing()) noteBuilding({session_.end().move - 1, 1});
  arrive();
}

void Playthrough::skip() {
  setEditing(false);
  if (pacer_->finished()) {
    notices_.tell("Nothing to skip: the world is at rest");
    return;
  }
  const Tally before = session_.timeline().simulation().tally();
  const Stopwatch watch;
  session_.skip(pacer_->shown());
  notices_.tell(describeSkip(before, session_.timeline().simulation().tally(), watch.seconds()),
                Notice::Kind::Skip);
  ++skips_;
  skippedTo_ = whereTheLastRockLies(session_);
  arrive();
}

void Playthrough::restart() {
  keepBuilding();
  const bool dropsDrawings = holdDrawings(session_.moves(), session_.level().moves);
  session_.restart();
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

void Playthrough::undo() {
  notices_.dropNews();
  if (!session_.canUndo()) return;
  session_.undo();
  arrive();
}

void Playthrough::redo() {
  if (!session_.canRedo()) return;
  session_.redo();
  arrive();
}

void Playthrough::seek(Position target) {
  if (target == session_.position()) return;
  keepBuilding();
  session_.seek(target);
  arrive();
}

void Playthrough::stepThroughMoves(int moves) {
  const Position at = session_.position();
  seek({at.move + (moves < 0 && at.part > 0 ? 0 : moves), 0});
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
  const Grid& now = session_.grid();
  level.grid = Grid(now.size());
  level.grid.copy(now, now.everything(), now.everything().begin);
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
  paused_ = false;
}

void Playthrough::revise(const std::function<void(detail::LevelText&)>& change, unsigned field) {
  detail::LevelText text = *session_.parts().text;
  change(text);
  const bool goesOn = field != 0 && typing_ == std::pair(field, session_.revision());
  session_.revise(std::move(text.title), std::move(text.description), std::move(text.puzzle),
                  goesOn ? Gesture::Continued : Gesture::New);
  typing_ = {field, session_.revision()};
}

}  // namespace scree

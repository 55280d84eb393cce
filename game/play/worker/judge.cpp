#include "game/play/worker/judge.hpp"

#include "engine/formats/text.hpp"
#include "engine/puzzle/ink.hpp"
#include "engine/world/drawing.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/store/records.hpp"

namespace scree {

/// One puzzle's referee, and the actions that it has seen.
struct Judge::Attempt {
  Attempt(const Session& session, const Pulse& pulse)
      : level(session.parts()), key(puzzleKey(session.level())), referee(session.level(), pulse) {
    referee.mark(start);
    if (session.level().isPlayedWithInk()) {
      board = std::make_shared<Grid>(start.grid);
      playTheDrawing(session);
    }
    report();
  }

  /// The first place at or after the playhead where an action may go in.
  Position nextPlace(const Session& session) const {
    const Position at = session.position();
    const Count next = std::max<Count>(std::ssize(*level.opening), at.move + (at.part > 0 ? 1 : 0));
    return std::min(session.end(), Position{next, 0});
  }

  std::span<const Move> actionsIn(const Session& session) const {
    if (board) {
      const bool drawn =
          !drawingIn(session.moves(), *level.opening).value_or(Paint{}).shapes.empty();
      return std::span(session.moves())
          .subspan(drawn ? placeOfDrawing(*level.opening) : 0, drawn ? 1 : 0);
    }
    const auto played =
        std::span(session.moves()).first(static_cast<std::size_t>(nextPlace(session).move));
    const auto all = played.subspan(std::min(played.size(), level.opening->size()));
    // A save can hold any number of moves, but one past the budget is enough to rule out a win.
    return all.first(std::min<std::size_t>(all.size(), maxActions + 1));
  }

  bool isUpWith(const Session& session) const {
    return session.parts() == level && std::ranges::equal(actionsIn(session), actions);
  }

  /// The taps run whether or not there is one, and whether or not it counts.
  void playTheDrawing(const Session& session) {
    const std::span<const Move> now = actionsIn(session);
    actions.assign(now.begin(), now.end());
    referee.goBack(start);
    referee.play(now.empty() || referee.objection(now.front()) ? Move(Paint{}) : now.front());
  }

  void playTheActions(const Session& session) {
    const std::span<const Move> now = actionsIn(session);
    if (std::ranges::mismatch(actions, now).in1 != actions.end()) referee.goBack(start);
    actions.assign(now.begin(), now.end());
    for (const Move& action : now.subspan(static_cast<std::size_t>(referee.spent()))) {
      if (referee.objection(action)) break;
      referee.play(action);
    }
  }

  void follow(const Session& session) {
    if (isUpWith(session)) return;
    board ? playTheDrawing(session) : playTheActions(session);
    report();
  }

  void report() {
    const bool allCount = !actions.empty() && referee.spent() == std::ssize(actions);
    state = std::make_shared<AttemptState>(AttemptState{
        .key = key,
        .budget = referee.puzzle().budget,
        .actions = {actions.begin(), actions.begin() + referee.spent()},
        .score = referee.score(),
        .board = board,
        .allowsLeft = referee.allows(Side::Left),
        .allowsRight = referee.allows(Side::Right),
        .won = allCount && referee.won(),
        .spoiled = referee.spoiled(),
        .sticksLeft = {referee.sticksLeft({}), referee.sticksLeft({Side::Left, {}, Stick::Torch{}}),
                       referee.sticksLeft({Side::Left, {}, Stick::Bomb{1}}),
                       referee.sticksLeft({Side::Left, {}, Stick::Heavy{1}})}});
    goals = std::make_shared<std::vector<ShownGoal>>(
        goalsOf(referee, goals ? *goals : std::vector<ShownGoal>()));
  }

  detail::LevelParts level;
  std::string key;
  Referee referee;
  Referee::Mark start;
  std::shared_ptr<const Grid> board;
  std::vector<Move> actions;
  std::shared_ptr<const AttemptState> state;
  std::shared_ptr<const std::vector<ShownGoal>> goals;
};

void Judge::follow() {
  // Taken out while it works, so that a referee which is cancelled half way is not used again.
  std::shared_ptr<Attempt> attempt = std::move(attempt_);
  if (watched_.editing() || !watched_.isPuzzle() || givenUpAt_ == session_.revision()) return;
  if (attempt && attempt->level != session_.parts()) attempt.reset();
  try {
    if (!attempt) attempt = std::make_shared<Attempt>(session_, watched_.pulse);
    attempt->follow(session_);
    attempt_ = std::move(attempt);
  } catch (const NoEndInSight& stop) {
    givenUpAt_ = session_.revision();
    notices_.tell(std::string("This puzzle cannot be judged: ") + stop.what(),
                  Notice::Kind::Warning);
  }
}

void Judge::forgetIfBehind() {
  if (attempt_ && !attempt_->isUpWith(session_)) forget();
}

bool Judge::refuse(std::string objection) {
  objection.front() = static_cast<char>(std::toupper(objection.front()));
  notices_.tell(objection);
  return false;
}

bool Judge::admitDrawing(const Paint& drawing) {
  validate(drawing, session_.grid().size(), session_.grid().materials());
  follow();
  if (!attempt_) return false;
  const std::optional<std::string> objection =
      inkingOf(drawing, *attempt_->board, attempt_->state->budget).objection;
  return !objection || refuse(*objection);
}

bool Judge::admit(const Move& move) {
  if (watched_.isDrawnOn()) return refuse("This puzzle is played by drawing");
  follow();
  if (!attempt_) return true;
  if (attempt_->state->won) return refuse("Solved already. Undo or restart to try another way.");
  if (const std::optional<std::string> objection = attempt_->referee.objection(move))
    return refuse(*objection);
  const Position place = attempt_->nextPlace(session_);
  if (session_.position() != place || place != session_.end()) {
    // A new move drops the moves that have been played and gone back over. Going to the end first
    // makes that all of those after `place`.
    session_.seek(session_.end());
    session_.seek(place);
    pacer_.jump();
  }
  return true;
}

void Judge::recordSolution() {
  const Level& level = session_.level();
  // A drawing is known to win before it has run, and may be changed without ever running.
  const bool drawn = watched_.isDrawnOn();
  const bool won = attempt_ && attempt_->state->wonBy(session_.notes(), level.moves) &&
                   (drawn || watched_.atRest());
  const bool isLess =
      won && drawn && attempt_->state->score < attempt_->state->budget.par.value_or(maxInk + 1);
  if ((std::exchange(wasWon_, won) && !isLess) || !won || session_.canRedo()) return;
  const std::vector<Move>& actions = attempt_->state->actions;
  Puzzle puzzle = attempt_->referee.puzzle();
  const Count score = attempt_->state->score;
  const std::optional<Count> stored = scoreOfSolution(level, watched_.pulse);
  const bool stands = stored && *stored <= score;
  if (stands && puzzle.budget.par) return;
  if (!stands) puzzle.solution = actions;
  const Count par = stands ? *stored : score;
  puzzle.budget.par = static_cast<int>(par);
  session_.revise(level.title, level.description, std::move(puzzle), Gesture::Continued);
  if (!stands) notices_.tell("Recorded as this puzzle's solution, for a par of " + grouped(par));
  follow();
}

void Judge::report(WorldState& state) const {
  state.attempt = attempt_ ? attempt_->state : nullptr;
  if (attempt_) state.goals = attempt_->goals;
}

}  // namespace scree

// Edit mode, and the making of puzzles: what they start from, and their solutions.
#include "engine/formats/text.hpp"
#include "game/play/building.hpp"
#include "game/play/playthrough.hpp"

namespace scree {
namespace {

/// As much of the stored solution as it takes to win; or none, if it does not.
std::vector<Move> trueSolutionOf(const Level& level, const Pulse& pulse) {
  Referee referee(level, pulse);
  std::vector<Move> played;
  for (const Move& move : referee.puzzle().solution) {
    if (referee.objection(move)) break;
    referee.play(move);
    played.push_back(move);
    if (referee.won()) return played;
  }
  return {};
}

/// A shorter way may have opened, unless there can be none.
void forgetPar(Puzzle& puzzle) {
  puzzle.budget.par = puzzle.solution.size() == 1 ? std::optional(1) : std::nullopt;
}

/// With nothing that bears only on how a win is judged.
Puzzle rulesOf(Puzzle puzzle) {
  puzzle.solution.clear();
  puzzle.budget.par.reset();
  puzzle.budget.actions = maxActions;
  puzzle.budget.preview = true;
  return puzzle;
}

}  // namespace

/// What is in mid-motion stays where it is shown, as part of the edit.
void Playthrough::edit(const Shape& shape, Walls walls, Gesture gesture) {
  const Instant before = pacer_->instant();
  std::vector<Shape> built;
  if (pacer_->world().moving() && !shape.flip) {
    pacer_->reachIn().paint(shape, walls);
    Block block = pacer_->hand()->freeze(session_.tiles());
    if (!block.runs.empty()) built.push_back(Shape::of(std::move(block)));
    pacer_->letGo({});
  }
  if (built.empty()) built = shapesFor(shape, walls, session_.timeline().simulation(), pulse_);
  if (built.empty()) return;
  undoably(before, [&] {
    for (const Shape& part : built) {
      payWhatIsOwed();
      const Position painted = session_.edit(part, std::exchange(gesture, Gesture::Continued));
      noteBuilding(painted);
      owePlay(painted);
    }
  });
}

void Playthrough::noteBuilding(Position painted) {
  detail::SessionNotes notes = session_.notes();
  notes.start = painted;
  notes.unkept = true;
  session_.annotate(notes);
  doubt_ = Doubt::ParToo;
}

/// Must come before anything that could drop what edit mode has just built.
void Playthrough::keepBuilding() {
  detail::SessionNotes notes = session_.notes();
  if (!std::exchange(notes.unkept, false)) return;
  session_.keepMoves();
  session_.annotate(notes);
}

bool Playthrough::mayBuild() {
  const bool may = !takesTurns() || editing();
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

bool Playthrough::startsAsShown() const {
  return session_.moves() == session_.level().moves && session_.position() == session_.end() &&
         session_.taps().empty() && session_.notes().start == Position{};
}

Level Playthrough::asLevel() const {
  Level level = session_.level();
  if (takesTurns() && (!editing() || startsAsShown())) return level;
  level.moves.clear();
  if (!session_.taps().empty() && !takesTurns())
    level.moves.emplace_back(Pour::of(session_.taps()));
  const Grid& now = session_.grid();
  level.grid = Grid(now.size());
  level.grid.copy(now, now.everything(), now.everything().begin);
  if (!takesTurns()) keepStrata(session_.timeline().simulation(), level.grid, pulse_);
  if (!takesTurns() || !level.puzzle || level.puzzle->solution.empty()) return level;
  if (std::vector<Move> solution = trueSolutionOf(level, pulse_);
      solution != level.puzzle->solution) {
    level.puzzle->solution = std::move(solution);
    forgetPar(*level.puzzle);
  }
  return level;
}

/// As part of the edit that made them false, so that undoing it brings them back.
void Playthrough::checkSolution() {
  const Doubt doubt = std::exchange(doubt_, Doubt::Nothing);
  const std::optional<Puzzle> stored = session_.level().puzzle;
  if (doubt == Doubt::Nothing || !editing() || !takesTurns() || !stored) return;
  if (stored->solution.empty() && !stored->budget.par) return;
  const Level start = asLevel();
  Puzzle puzzle = *stored;
  puzzle.solution = trueSolutionOf(start, pulse_);
  if (doubt == Doubt::ParToo || puzzle.solution != stored->solution) forgetPar(puzzle);
  if (puzzle == *stored) return;
  if (puzzle.solution.empty() && !stored->solution.empty())
    notices_.tell("The recorded solution no longer wins, so it has been dropped");
  const bool typing = typing_.second == session_.revision();
  session_.revise(start.title, start.description, std::move(puzzle), Gesture::Continued);
  if (typing) typing_.second = session_.revision();
}

/// A win that is shorter than the puzzle's own solution takes its place.
void Playthrough::recordSolution() {
  const Level& level = session_.level();
  const bool won = attempt_ && attempt_->state()->wonBy(session_.notes(), level.moves) && atRest();
  if (std::exchange(judged_, won) || !won || session_.canRedo()) return;
  const std::vector<Move> actions = attempt_->state()->actions;
  Puzzle puzzle = attempt_->referee().puzzle();
  const bool stands = puzzle.solution.size() <= actions.size() && !faultInSolution(level, pulse_);
  if (stands && puzzle.budget.par) return;
  if (!stands) puzzle.solution = actions;
  const Count par = std::ssize(puzzle.solution);
  puzzle.budget.par = static_cast<int>(par);
  session_.revise(level.title, level.description, std::move(puzzle), Gesture::Continued);
  if (!stands) notices_.tell("Recorded as this puzzle's solution, for a par of " + grouped(par));
  followPuzzle();
}

void Playthrough::noteEditing(bool editing) {
  detail::SessionNotes notes = session_.notes();
  notes.editing = editing;
  session_.annotate(notes);
}

/// An author edits the puzzle, not the wreck of an attempt at it; and as it was drawn, though some
/// of it falls when play begins.
void Playthrough::showThePuzzlesStart() {
  if (session_.moves() != session_.level().moves) session_.restart();
  session_.seek(session_.end());
  arrive();
  const Grid& drawn = session_.level().grid;
  if (!session_.moves().empty() || drawn == session_.grid()) return;
  noteEditing(true);
  const Shape unsettled = Shape::of(blockOf(drawn, pointAt(1, 1), drawn.bounds(), drawn.size()));
  edit(unsettled, Walls::Covered, Gesture::Continued);
  payWhatIsOwed();
  doubt_ = Doubt::Nothing;
}

/// What that leaves out stays in the old autosave.
void Playthrough::startThePuzzleAsShown() {
  const std::vector<Move>& moves = session_.moves();
  const bool dropsMoves = detail::movesUpTo(moves, session_.position()) != moves;
  const bool dropsTaps = !session_.taps().empty();
  openAs(dropsMoves || dropsTaps ? ++works_ : session_.notes().work, asLevel(), session_.source());
  doWhatIsOwed();
  if (!dropsMoves && !dropsTaps) return;
  detail::SessionNotes notes = session_.notes();
  notes.made = true;
  session_.annotate(notes);
  notices_.tell(std::string(dropsTaps ? "A puzzle has no taps, so they are left out."
                                      : "The puzzle starts from where you had gone back to.") +
                    " Undo brings back the rest, and so do the autosaves.",
                Notice::Kind::Warning);
}

void Playthrough::setEditing(bool editing) {
  if (editing == this->editing()) return;
  finishHandiwork();
  pacer_->finishReenacting();
  if (editing && takesTurns()) showThePuzzlesStart();
  if (!editing && takesTurns() && !startsAsShown()) startThePuzzleAsShown();
  if (!editing || !takesTurns()) keepBuilding();
  noteEditing(editing);
  paused_ = pausedByChoice_ = false;
}

void Playthrough::revise(const std::function<void(detail::LevelText&)>& change, unsigned field) {
  finishHandiwork();
  detail::LevelText text = *session_.parts().text;
  const Puzzle before = text.puzzle.value_or(Puzzle{});
  change(text);
  if (const Puzzle after = text.puzzle.value_or(Puzzle{}); after != before)
    doubt_ = rulesOf(after) != rulesOf(before) ? Doubt::ParToo : Doubt::Solution;
  const bool goesOn = field != 0 && typing_ == std::pair(field, session_.revision());
  session_.revise(std::move(text.title), std::move(text.description), std::move(text.puzzle),
                  goesOn ? Gesture::Continued : Gesture::New);
  typing_ = {field, session_.revision()};
}

}  // namespace scree

#include "game/play/frames/par_search.hpp"

#include "engine/formats/text.hpp"
#include "engine/puzzle/solver.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {
namespace {

/// Seconds. A win that the first search finds is recorded at once, and the second seeks a shorter.
constexpr double firstLook = 0.5;
constexpr double secondLook = 30;
/// A search among drawings never ends by itself.
constexpr double secondLookAtDrawings = 8;

}  // namespace

void ParSearch::start() {
  const auto prepare = [this](Playthrough& play, const Pulse&) -> FollowUp {
    return [this, level = std::make_shared<const Level>(play.editor().asLevel())] {
      puzzle_ = level;
      known_.clear();
      search(firstLook);
    };
  };
  game_.post(FileWork{"Preparing the puzzle", prepare});
}

void ParSearch::search(double timeLimit) {
  timeLimit_ = timeLimit;
  level_ = game_.state().level;
  moves_ = game_.state().moves;
  search_.start([level = puzzle_, timeLimit](const Pulse& pulse) {
    return solve(*level, {}, {std::size_t{512} << 20, deadline(timeLimit, pulse)});
  });
}

/// A change of solution or par does not count, since the search itself records those.
bool ParSearch::puzzleHasChanged() const {
  const WorldState& state = game_.state();
  const auto unsolved = [](std::optional<Puzzle> puzzle) {
    if (!puzzle) return puzzle;
    puzzle->solution.clear();
    puzzle->budget.par.reset();
    return puzzle;
  };
  return state.level.world != level_.world || state.moves != moves_ ||
         (state.level.text != level_.text &&
          unsolved(state.text().puzzle) != unsolved(level_.text->puzzle));
}

void ParSearch::record(const std::vector<Move>& solution) {
  const std::vector<Move>& stored = puzzle_->puzzle ? puzzle_->puzzle->solution : known_;
  known_ = !stored.empty() && stored.size() < solution.size() ? stored : solution;
  store(known_, std::ssize(known_));
}

void ParSearch::store(const std::vector<Move>& solution, Count par) {
  game_.postAimed([solution, par](Playthrough& play) {
    detail::LevelText text = *play.session().parts().text;
    if (text.puzzle) {
      text.puzzle->solution = solution;
      text.puzzle->budget.par = static_cast<int>(par);
    }
    play.editor().revise(std::move(text));
  });
}

/// The search sets out from the stored drawing, so what it finds is no worse.
void ParSearch::takeDrawing(const SolverResult& found) {
  const bool goesOn = timeLimit_ < secondLookAtDrawings;
  if (!found.bestKnown.empty()) {
    store(found.bestKnown, found.leastInk);
    notices_.tell(
        "It can be won with " + grouped(found.leastInk) +
        (goesOn ? " ink. Looking for less…" : " ink. That is the least found, and is not proven."));
  } else if (!goesOn) {
    notices_.tell("No drawing that wins was found. Play it and win, to record one.");
  }
  if (goesOn) search(secondLookAtDrawings);
}

void ParSearch::take(const SolverResult& found) {
  if (puzzle_->isPlayedWithInk()) return takeDrawing(found);
  using Outcome = SolverResult::Outcome;
  if (found.outcome == Outcome::Impossible)
    return notices_.tell("It cannot be won within its budget", Notice::Kind::Warning);
  if (found.outcome == Outcome::Solved) {
    record(found.solution);
    return notices_.tell("The par is " + grouped(std::ssize(found.solution)) +
                         ": no shorter solution exists");
  }
  if (!found.bestKnown.empty() && (known_.empty() || found.bestKnown.size() < known_.size()))
    record(found.bestKnown);
  const std::string win = "It can be won in " + counted(std::ssize(known_), "action");
  const std::string tooFew = counted(std::max(0, found.ruledOut), "action");
  if (timeLimit_ < secondLook) {
    if (!known_.empty()) notices_.tell(win + ". Looking for a shorter way…");
    return search(secondLook);
  }
  notices_.tell(known_.empty()
                    ? "The solver gave up. It takes more than " + tooFew + ", if it can be won."
                    : win + ", which is the par for now. It takes more than " + tooFew + ".",
                Notice::Kind::Warning);
}

void ParSearch::tick() {
  if (running() && puzzleHasChanged()) cancel();
  if (search_.ready()) notices_.reportFailureOf([this] { take(search_.take()); });
}

}  // namespace scree

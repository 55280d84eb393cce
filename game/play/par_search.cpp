#include "game/play/par_search.hpp"

#include "engine/formats/text.hpp"

namespace scree {

void ParSearch::start() {
  const auto prepare = [this](Playthrough& play, const Pulse&) -> Game::FileWork::Sequel {
    return [this, level = std::make_shared<const Level>(play.asLevel())] {
      level_ = game_.state().level;
      moves_ = game_.state().moves;
      search_.start([level](const Pulse& pulse) {
        constexpr double patience = 30;
        const auto outOfTime = [&pulse, watch = Stopwatch()] {
          pulse();
          return watch.seconds() > patience;
        };
        return solve(*level, {}, {std::size_t{512} << 20, outOfTime});
      });
    };
  };
  game_.post(Game::FileWork{"Preparing the puzzle", prepare});
}

void ParSearch::tick() {
  if (game_.state().level != level_ || game_.state().moves != moves_) cancel();
  if (!search_.ready()) return;
  SolverResult found;
  try {
    found = search_.take();
  } catch (const std::bad_alloc&) {
    return notices_.fail(outOfMemory);
  } catch (const InputError& error) {
    return notices_.fail(error.what());
  }
  if (found.outcome == SolverResult::Outcome::Impossible)
    return notices_.tell("It cannot be won within its budget", Notice::Kind::Warning);
  if (found.outcome != SolverResult::Outcome::Solved) {
    return notices_.tell("The solver gave up. It takes more than " +
                             counted(std::max(0, found.ruledOut), "action") + ", if it can be won.",
                         Notice::Kind::Warning);
  }
  notices_.tell("The par is " + grouped(std::ssize(found.solution)) +
                ": no shorter solution exists");
  game_.postAimed([solution = std::move(found.solution)](Playthrough& play) {
    play.revise([&](detail::LevelText& text) {
      if (!text.puzzle) return;
      text.puzzle->solution = solution;
      text.puzzle->budget.par = static_cast<int>(solution.size());
    });
  });
}

}  // namespace scree

// scree-cli solve: the shortest solution on standard output, and the verdict on standard error.
#include <fmt/format.h>

#include "engine/formats/move_text.hpp"
#include "engine/puzzle/solver.hpp"
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"

namespace scree::cli {
namespace {

std::string verdictOn(const SolverResult& result, const SolveOptions& options) {
  using enum SolverResult::Outcome;
  if (result.outcome == Solved)
    return "the shortest solution has " + counted(std::ssize(result.solution), "action");
  if (result.outcome == Impossible) return "proven: no solution fits the budget";
  const std::string limit = result.outcome == OutOfTime
                                ? fmt::format("time limit of {} s", options.seconds)
                                : fmt::format("memory limit of {} MiB", options.mebibytes);
  const std::string known =
      result.ruledOut > 0 ? "; there is no solution of up to " + counted(result.ruledOut, "action")
                          : "";
  return fmt::format("undecided: the {} ran out{}", limit, known);
}

}  // namespace

int runSolve(const Input& input, const SolveOptions& options) {
  const Level level = input.level();
  if (!level.puzzle)
    throw InputError(input.name() + ": the level has no goals, so there is nothing to solve");
  SolverResult result;
  double seconds = 0;
  {
    Progress progress([] { return "searching"; });
    const auto outOfTime = [&] {
      progress.beat();
      return progress.seconds() > options.seconds;
    };
    result = solve(level, {}, {static_cast<std::size_t>(options.mebibytes) << 20, outOfTime});
    seconds = progress.seconds();
  }
  writeStandardOutput(formatMoves(result.solution, level.grid.size()));
  tell(fmt::format("{}: {} ({} tried in {:.2f} s)", input.name(), verdictOn(result, options),
                   counted(result.actionsTried, "action"), seconds));
  if (options.randomGames > 0) {
    tell(fmt::format("{}: random play wins {} of {}", input.name(),
                     grouped(randomWins(level, options.randomGames, 1)),
                     counted(options.randomGames, "game")));
  }
  return result.outcome == SolverResult::Outcome::Solved ? 0 : 1;
}

}  // namespace scree::cli

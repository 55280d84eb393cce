// scree-cli solve: the shortest solution on standard output, and the verdict on standard error.
#include <fmt/format.h>

#include "engine/formats/move_text.hpp"
#include "engine/puzzle/solver.hpp"
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"

namespace scree::cli {
namespace {

std::string verdictOnDrawings(const SolverResult& result, const SolveOptions& options) {
  if (result.bestKnown.empty())
    return fmt::format("undecided: no drawing that wins was found in {} s", options.seconds);
  return fmt::format("the least ink found is {}, which is not proven to be the least",
                     result.leastInk);
}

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
  const std::string found =
      result.bestKnown.empty() ? "" : fmt::format("; one of {} exists", result.bestKnown.size());
  return fmt::format("undecided: the {} ran out{}{}", limit, known, found);
}

/// `spent` is the seconds of the limit that are not for this work.
SolverLimits limitsFor(const SolveOptions& options, Progress& progress, double spent) {
  const std::uint64_t bytes = static_cast<std::uint64_t>(options.mebibytes) << 20;
  return {static_cast<std::size_t>(std::min<std::uint64_t>(bytes, SIZE_MAX)),
          [&progress, left = options.seconds - spent] {
            progress.beat();
            return progress.seconds() > left;
          }};
}

std::string playAtRandom(const Level& level, const SolveOptions& options, double spent) {
  Progress progress([] { return "playing at random"; });
  const detail::RandomPlay played =
      detail::playAtRandom(level, options.randomGames, 1, limitsFor(options, progress, spent));
  std::string report =
      fmt::format("random play wins {} of {}", grouped(played.wins), counted(played.games, "game"));
  if (played.games < options.randomGames) {
    report += fmt::format("; the {} limit ran out before the other {}",
                          spent + progress.seconds() > options.seconds ? "time" : "memory",
                          grouped(options.randomGames - played.games));
  }
  return report;
}

}  // namespace

int runSolve(const Input& input, const SolveOptions& options) {
  const Level level = input.level();
  if (!level.hasGoals())
    throw InputError(input.name() + ": the level has no goals, so there is nothing to solve");
  SolverResult result;
  double searched = 0;
  {
    Progress progress([] { return "searching"; });
    // A search that runs out of time must leave some for the random games.
    result =
        solve(level, {},
              limitsFor(options, progress, options.randomGames > 0 ? options.seconds / 10 : 0));
    searched = progress.seconds();
  }
  const bool drawn = level.isPlayedWithInk();
  writeStandardOutput(formatMoves(drawn ? result.bestKnown : result.solution, level.grid.size()));
  tell(fmt::format("{}: {} ({} tried in {:.2f} s)", input.name(),
                   drawn ? verdictOnDrawings(result, options) : verdictOn(result, options),
                   counted(result.actionsTried, drawn ? "drawing" : "action"), searched));
  if (options.randomGames > 0) tell(input.name() + ": " + playAtRandom(level, options, searched));
  if (drawn) return result.bestKnown.empty() ? 1 : 0;
  return result.outcome == SolverResult::Outcome::Solved ? 0 : 1;
}

}  // namespace scree::cli

// scree-cli skip: the final grid, and nothing else.
#include <fmt/format.h>

#include "engine/formats/grid_text.hpp"
#include "engine/rules/rules.hpp"
#include "engine/skip/simulation.hpp"
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"

namespace scree::cli {
namespace {

std::string describe(std::size_t done, std::size_t moves, const Tally& tally) {
  return fmt::format("{} of {} done, {} placed", grouped(static_cast<Count>(done)),
                     counted(static_cast<Count>(moves), "move"),
                     counted(tally.rocksPlaced, "rock"));
}

/// Prints the final world. `play(Simulation&, next)` plays from move `next`, and returns how many.
template <class Play>
void skipThrough(Grid grid, std::size_t moves, Alphabet alphabet, Play play) {
  Simulation simulation(std::move(grid));
  {
    std::size_t done = 0;
    Progress progress([&] { return describe(done, moves, simulation.tally()); });
    simulation.setPulse(progress.pulse());
    simulation.settle();
    while (done < moves) done += play(simulation, done);
  }
  printGrid(simulation.grid(), alphabet, writeStandardOutput);
}

void skipContest(Contest contest) {
  const std::span<const std::uint16_t> numbers = contest.numbers;
  skipThrough(std::move(contest.grid), numbers.size(), Alphabet::Contest,
              [&](Simulation& simulation, std::size_t next) {
                const std::uint16_t number = numbers[next];
                std::size_t played = 1;
                if (contest.kind == ContestKind::Minerals) {
                  simulation.throwStick({alternatingSide(next), Height(number)});
                } else {
                  while (next + played < numbers.size() && numbers[next + played] == number)
                    ++played;
                  simulation.dropRocks({Column(number), simulation.grid().top()},
                                       static_cast<Count>(played));
                }
                return played;
              });
}

void playSlowly(Level& level) {
  Tally tally;
  std::size_t done = 0;
  Progress progress([&] { return describe(done, level.moves.size(), tally); });
  rules::settle(level.grid, progress.pulse());
  for (; done < level.moves.size(); ++done)
    rules::apply(level.grid, level.moves[done], tally, progress.pulse());
}

}  // namespace

int runSkip(const Input& input, bool slow) {
  FileContents file = input.read();
  if (!slow && kindOf(input.path, file.text()) == FileKind::Contest) {
    skipContest(input.contest(file.text()));
    return 0;
  }
  Level level = input.level(file.text());
  file = {};
  if (slow) {
    playSlowly(level);
    printGrid(level.grid, level.alphabet, writeStandardOutput);
    return 0;
  }
  skipThrough(std::move(level.grid), level.moves.size(), level.alphabet,
              [&](Simulation& simulation, std::size_t next) {
                simulation.apply(level.moves[next]);
                return std::size_t{1};
              });
  return 0;
}

}  // namespace scree::cli

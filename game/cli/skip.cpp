// scree-cli skip: the final grid, and nothing else.
#include <fmt/format.h>

#include <utility>

#include "engine/formats/grid_text.hpp"
#include "engine/formats/repeat_text.hpp"
#include "engine/rules/rules.hpp"
#include "engine/skip/simulation.hpp"
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"

namespace scree::cli {
namespace {

/// Counts sticks and rocks rather than moves, since one pour may be most of the work.
std::string describe(const Tally& done, Count planned) {
  if (planned < 0) return counted(done.rocksPlaced, "rock") + " placed";
  return fmt::format("{} of {} sticks and rocks done, {} placed",
                     grouped(done.sticks + done.rocksPlaced + done.rocksBlocked), grouped(planned),
                     counted(done.rocksPlaced, "rock"));
}

/// Less than 0 with taps, which give what there is room for.
Count sticksAndRocksIn(std::span<const Move> moves) {
  if (std::ranges::any_of(moves, [](const Move& move) { return tapsOf(&move) != nullptr; }))
    return -1;
  Count total = 0;
  for (const Move& move : moves) total += detail::shapesOf(&move) != nullptr ? 0 : partsOf(move);
  return total;
}

/// Settles the world and calls `play()`, under a line of progress.
template <class Play>
void skipThrough(Simulation& simulation, Count planned, Play play) {
  Progress progress([&] { return describe(simulation.tally(), planned); });
  simulation.setPulse(progress.pulse());
  simulation.settle();
  play();
  simulation.setPulse({});
}

void playQuickly(Simulation& simulation, const Level& level) {
  simulation.setPatience(level.patience);
  skipThrough(simulation, sticksAndRocksIn(level.moves), [&] {
    for (const Move& move : level.moves) simulation.apply(move);
  });
}

/// The plain rules would play for ever without knowing it, so the fast paths go first and find out.
void refuseWhatWouldNotEnd(const Level& level, const std::string& name) {
  const auto isLong = [](const Move& move) {
    return tapsOf(&move) != nullptr || partsOf(move) > Effort::betweenPulses;
  };
  if (std::ranges::none_of(level.moves, isLong)) return;
  Simulation scout(level.grid);
  playQuickly(scout, level);
  if (scout.countedInRepeats() <= mostRepeatedPlainly * level.patience) return;
  throw InputError(fmt::format(
      "{}: {}, and --slow would play {} more grains and drops; leave it out, or give a greater "
      "--patience",
      name, sentenceOn(scout.ledger().repeat), grouped(scout.countedInRepeats())));
}

void skipContest(Contest contest, std::span<char> scratch) {
  const std::span<const std::uint16_t> numbers = contest.numbers;
  Simulation simulation(std::move(contest.grid));
  skipThrough(simulation, std::ssize(numbers), [&] {
    if (contest.kind == ContestKind::Rocks) return simulation.dropRocks(numbers);
    for (std::size_t stick = 0; stick < numbers.size(); ++stick)
      simulation.throwStick({alternatingSide(stick), Height(numbers[stick])});
  });
  printGrid(simulation.grid(), Alphabet::Contest, writeStandardOutput, scratch);
}

void playSlowly(Level& level) {
  Tally tally;
  Progress progress(
      [&, planned = sticksAndRocksIn(level.moves)] { return describe(tally, planned); });
  rules::settle(level.grid, progress.pulse());
  for (const Move& move : level.moves) {
    const auto* const pour = std::get_if<Pour>(&move);
    if (pour == nullptr) {
      rules::apply(level.grid, move, tally, progress.pulse());
      continue;
    }
    // The rules count a pour when it ends, so a long one goes in slices.
    const Count slice = Count{pour->width()} << 12;
    for (Count done = 0; done < pour->count; done += slice) {
      rules::apply(level.grid, pour->slice(done, std::min(done + slice, pour->count)), tally,
                   progress.pulse());
    }
  }
}

}  // namespace

int runSkip(const Input& input, bool slow) {
  FileContents file = input.read();
  if (!slow && input.isContest(file.text())) {
    // Fresh pages cost more than printing does, so the output goes through the input's.
    skipContest(input.contest(file.text()), {file.buffer.data(), file.size});
    return 0;
  }
  Level level = input.level(file.text());
  file = {};
  if (slow) {
    refuseWhatWouldNotEnd(level, input.name());
    playSlowly(level);
    printGrid(level.grid, level.alphabet, writeStandardOutput);
    return 0;
  }
  Simulation simulation(std::exchange(level.grid, {}));
  playQuickly(simulation, level);
  if (simulation.countedInRepeats() > 0)
    tell(input.name() + ": " + sentenceOn(simulation.ledger().repeat));
  printGrid(simulation.grid(), level.alphabet, writeStandardOutput);
  return 0;
}

}  // namespace scree::cli

// Seeking in a long history, and the memory that the history takes.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "engine/session/timeline.hpp"
#include "engine/world/random.hpp"
#include "tests/bench/scenes.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

constexpr double frameSeconds = 1.0 / 60;
constexpr int seeks = 100;

/// Seeks to random rocks of a history that has been played once. Gives the 95th percentile.
Trial seekAtRandom(Count rounds) {
  const Scene scene = caveInTheRain(2048, 512, rounds);
  Timeline timeline(scene.grid, scene.moves);
  timeline.seek(timeline.end());
  Random random(6);
  std::vector<double> seconds;
  for (int seek = 0; seek < seeks; ++seek) {
    const Position target{2 * random.between(0, static_cast<int>(rounds) - 1),
                          random.between(0, 99)};
    seconds.push_back(secondsOf([&] { timeline.seek(target); }));
  }
  std::ranges::sort(seconds);
  timeline.seek(timeline.end());
  return {seconds[seeks * 95 / 100 - 1], timeline.grid().hash(),
          static_cast<double>(timeline.snapshots().bytes()) / (1 << 20)};
}

const Best& measureSeeks(const std::string& name, Count rounds) {
  const Best& best = measure(name + "/seek", 2, [=] { return seekAtRandom(rounds); });
  expectSameGrid(name, best, measure(name + "/skip", 1, [=] {
                   const Scene scene = caveInTheRain(2048, 512, rounds);
                   Grid end;
                   const double seconds = secondsOf([&] { end = skip(scene.grid, scene.moves); });
                   return Trial{seconds, end.hash()};
                 }));
  return best;
}

std::string historyMemory(const Trial& trial) {
  constexpr std::size_t cap = Snapshots::defaultCap >> 20;
  return fmt::format("history {:.0f} of {} MiB{}", trial.mebibytes, cap,
                     trial.mebibytes <= cap ? "" : ", **missed**");
}

}  // namespace

void addSeekBenchmarks() {
  const Best& usual = measureSeeks("history", 10'000);
  const Best& tenfold = measureSeeks("long-history", 100'000);
  report({&usual}, [&] {
    return Row{.scene = "seek, 1M rocks and 10,000 sticks",
               .time = duration(usual->seconds),
               .target = "≤ " + duration(frameSeconds),
               .met = usual->seconds <= frameSeconds,
               .memory = historyMemory(*usual)};
  });
  report({&usual, &tenfold}, [&] {
    const double ratio = tenfold->seconds / usual->seconds;
    return Row{.scene = "seek, ten times the moves",
               .time = duration(tenfold->seconds),
               .baseline = "the row above",
               .result = times(ratio) + " the time",
               .target = "≤ 2 ×",
               .met = ratio <= 2,
               .memory = historyMemory(*tenfold)};
  });
}

}  // namespace scree::bench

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
constexpr int seeks = 200;
constexpr int roundsInAFilling = 10'000;

/// The world has room for one filling only, so the sky is cleared before each of the others.
Scene history(int fillings) {
  constexpr int side = 2048;
  Scene scene = caveInTheRain(side, 512, Count{fillings} * roundsInAFilling);
  for (int filling = fillings - 1; filling > 0; --filling) {
    scene.moves.insert(scene.moves.begin() + 2 * filling * roundsInAFilling,
                       Paint{{{Cell::Empty, rectAt(1, side / 2 + 1, side, side)}}});
  }
  return scene;
}

/// Seeks to random places in a history that has been played once. Gives the 95th percentile.
Trial seekAtRandom(int fillings) {
  const Scene scene = history(fillings);
  Timeline timeline(scene.grid, scene.moves);
  timeline.seek(timeline.end());
  Random random(6);
  std::vector<double> seconds;
  for (int seek = 0; seek < seeks; ++seek) {
    Position target{random.between(0, static_cast<int>(scene.moves.size()) - 1), 0};
    target.part = random.between(0, static_cast<int>(partsOf(*timeline.moveAt(target))) - 1);
    seconds.push_back(secondsOf([&] { timeline.seek(target); }));
  }
  std::ranges::sort(seconds);
  timeline.seek(timeline.end());
  return {seconds[seeks * 95 / 100 - 1], timeline.grid().hash(),
          static_cast<double>(timeline.snapshots().bytes()) / (1 << 20)};
}

const Best& measureSeeks(const std::string& name, int fillings) {
  const Best& best = measure(name + "/seek", 2, [=] { return seekAtRandom(fillings); });
  expectSameGrid(name, best, measure(name + "/skip", 1, [=] {
                   const Scene scene = history(fillings);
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

/// What the game's skip costs: tints, and the snapshots that a later seek starts from.
void addSkipWithHistory() {
  constexpr Count rocks = 4'000'000;
  const Best& best = measure("rain/history", 3, [] {
    const Scene scene = rain({4096, 4096}, 512, rocks);
    Timeline timeline(scene.grid, scene.moves);
    timeline.seek({0, 0});
    const double seconds = secondsOf([&] { timeline.seek(timeline.end()); });
    return Trial{seconds, 0, static_cast<double>(timeline.snapshots().bytes()) / (1 << 20)};
  });
  report({&best}, [&] {
    return Row{.scene = "rain over 512 columns, with tints and history",
               .time = duration(best->seconds),
               .each = duration(best->seconds / rocks),
               .memory = historyMemory(*best)};
  });
}

}  // namespace

void addSeekBenchmarks() {
  addSkipWithHistory();
  const Best& usual = measureSeeks("history", 1);
  const Best& tenfold = measureSeeks("long-history", 10);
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

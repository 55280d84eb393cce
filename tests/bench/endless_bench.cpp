// Skipping taps that may go on for ever, in the game's default world and with its tints.
#include <fmt/format.h>

#include "engine/scree.hpp"
#include "tests/bench/harness.hpp"
#include "tests/bench/suites.hpp"

namespace scree::bench {
namespace {

/// The hash is 0 if no end was found.
Trial skipToTheEnd(const Level& level) {
  Timeline timeline(level.grid, level.moves);
  bool ended = true;
  const double seconds = secondsOf([&] {
    try {
      timeline.seek(timeline.end());
    } catch (const NoEndInSight&) {
      ended = false;
    }
  });
  return {seconds, ended ? timeline.grid().hash() : 0};
}

bool endsWithin(const Best& trial, double seconds) {
  return trial->hash != 0 && trial->seconds <= seconds;
}

std::string timeOf(const Best& trial) {
  return duration(trial->seconds) + (trial->hash == 0 ? ", and no end" : "");
}

void addFile(const std::string& name, int format) {
  const Best& skip = measure(fmt::format("endless/{}/format {}", name, format), 3, [=] {
    Level level = loadLevel(SCREE_SOURCE_DIR "/tests/faults/slow/endless-" + name + ".toml");
    level.grid.setMaterials(builtInMaterials(format));
    return skipToTheEnd(level);
  });
  report({&skip}, [=, &skip] {
    return Row{.scene = fmt::format("endless-{}, in format {}", name, format),
               .time = timeOf(skip),
               .target = "≤ 50 ms",
               .met = endsWithin(skip, 50e-3)};
  });
}

Level pairOfTaps(const Material& left, const Material& right, bool overALake) {
  const auto tapAt = [](int column, Cell material) {
    return Tap{Column(column), Column(column), Column(column), Height(117), 6, maxCount, material};
  };
  Level level;
  level.grid = Grid({256, 132});
  if (overALake) level.grid.fill(rectAt(1, 1, 256, 40), Cell::Water);
  level.moves = {TapRun::of({tapAt(94, left.cell), tapAt(164, right.cell)})};
  return level;
}

void addPairs() {
  std::vector<Material> pourable = builtInMaterials().rows();
  std::erase_if(pourable,
                [](const Material& row) { return !isGrain(row.cell) && !isLiquid(row.cell); });
  std::vector<const Best*> pairs;
  for (auto left = pourable.begin(); left != pourable.end(); ++left) {
    for (auto right = left; right != pourable.end(); ++right) {
      for (const bool lake : {false, true}) {
        pairs.push_back(&measure(fmt::format("endless/pairs/{} and {}/{}", left->name, right->name,
                                             lake ? "lake" : "dry"),
                                 1, [one = *left, other = *right, lake] {
                                   return skipToTheEnd(pairOfTaps(one, other, lake));
                                 }));
      }
    }
  }
  const auto addRow = [&](const char* which, std::size_t tenths, int milliseconds) {
    report(pairs, [=] {
      std::vector<const Best*> sorted = pairs;
      std::ranges::sort(sorted, {}, [](const Best* pair) {
        return std::pair((*pair)->hash == 0, (*pair)->seconds);
      });
      const auto inTime = [&](const Best* pair) { return endsWithin(*pair, milliseconds / 1e3); };
      const Best* const slowest = sorted[(sorted.size() * tenths + 9) / 10 - 1];
      return Row{.scene = fmt::format("pairs of taps, dry or over a lake: {}", which),
                 .time = timeOf(*slowest),
                 .result = fmt::format("{} of {} in time", std::ranges::count_if(pairs, inTime),
                                       pairs.size()),
                 .target = fmt::format("≤ {} ms", milliseconds),
                 .met = inTime(slowest)};
    });
  };
  addRow("nine in ten", 9, 16);
  addRow("all", 10, 100);
}

}  // namespace

void addEndlessBenchmarks() {
  for (const char* const name : {"oil", "powder", "three"}) {
    for (const int format : {2, 3}) addFile(name, format);
  }
  addPairs();
}

}  // namespace scree::bench

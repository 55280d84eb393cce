// Contest files: the whole scree-cli process against a plain copy of its input.
#include "engine/formats/grid_text.hpp"
#include "tests/bench/baselines.hpp"
#include "tests/bench/process.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

constexpr Size contestSize{30, 30'000};
constexpr Count contestRocks = 100'000;
constexpr int processRuns = 300;

void addContest(const std::string& name, const std::string& title, const MakeScene& make) {
  const Best& stacks = measure(name + "/stacks", 1, [=] {
    const Scene scene = make();
    Grid grid = scene.grid;
    const double seconds = secondsOf([&] { playByStacks(grid, scene); });
    return Trial{seconds, hashOf(formatGrid(grid, Alphabet::Contest))};
  });
  // The two take turns, since a process's start-up time drifts with the state of the machine.
  const auto input = std::make_shared<std::string>();
  const auto copy = std::make_shared<double>(1e9);
  const Best& skip = measure(name + "/scree-cli", processRuns, [=] {
    if (input->empty()) *input = writeScene(make());
    *copy = std::min(*copy, runProcess({"dd", "bs=2M", "status=none", "if=" + *input}).seconds);
    return runProcess({SCREE_CLI, "skip", "--as", "rocks", *input});
  });
  expectSameGrid(name, skip, stacks);
  report({&skip}, [=, &skip, memory = PeakMemory(name + "/memory", make)] {
    const double ratio = skip->seconds / *copy;
    return Row{.scene = title,
               .time = duration(skip->seconds),
               .baseline = "dd " + duration(*copy),
               .result = times(ratio) + " the time",
               .target = "≤ 2 ×",
               .met = ratio <= 2,
               .each = duration(skip->seconds / contestRocks),
               .memory = memory.text()};
  });
}

}  // namespace

void addContestBenchmarks() {
  addContest("contest-empty", "contest, empty",
             [] { return randomRain(contestSize, contestSize.width, contestRocks); });
  addContest("contest-pegs", "contest, pegs under one spout",
             [] { return pegsUnderSpout(contestSize, contestRocks); });
  addContest("contest-walls", "contest, scattered walls",
             [] { return randomRain(contestSize, contestSize.width, contestRocks, 200); });
}

}  // namespace scree::bench

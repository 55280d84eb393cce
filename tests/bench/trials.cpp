#include "tests/bench/trials.hpp"

#include <fmt/format.h>

#include "engine/skip/simulation.hpp"
#include "tests/bench/process.hpp"

namespace scree::bench {
namespace {

constexpr int runs = 9;
constexpr int baselineRuns = 3;

/// Keeps the latest scene, so that the runs of one benchmark make it once.
const Scene& sceneOf(const std::string& name, const MakeScene& make) {
  static std::string latestName;
  static Scene latest;
  if (latestName != name) latest = make();
  latestName = name;
  return latest;
}

}  // namespace

const Best& measureSkip(const std::string& name, const MakeScene& make, Tints tints) {
  return measure(name, runs, [=] {
    const Scene& scene = sceneOf(name, make);
    Simulation simulation(tints == Tints::Kept ? Grid::withTracking(scene.grid) : scene.grid);
    simulation.settle();
    const double seconds = secondsOf([&] {
      for (const Move& move : scene.moves) simulation.apply(move);
      simulation.dropRocks(scene.columns);
    });
    return Trial{seconds, simulation.grid().hash()};
  });
}

const Best& measureBaseline(const std::string& name, const MakeScene& make, Play play) {
  return measure(name, baselineRuns, [=] {
    const Scene& scene = sceneOf(name, make);
    Grid grid = scene.grid;
    const double seconds = secondsOf([&] { play(grid, scene); });
    return Trial{seconds, grid.hash()};
  });
}

void reportAtMost(const std::string& title, const Best& longer, const std::string& baseline,
                  const Best& shorter, double most, const std::function<std::string()>& memory) {
  report({&longer, &shorter}, [=, &longer, &shorter] {
    const double ratio = longer->seconds / shorter->seconds;
    return Row{.scene = title,
               .time = duration(longer->seconds),
               .baseline = baseline + " " + duration(shorter->seconds),
               .result = times(ratio) + " the time",
               .target = fmt::format("≤ {} ×", most),
               .met = ratio <= most,
               .memory = memory ? memory() : ""};
  });
}

PeakMemory::PeakMemory(const std::string& name, const MakeScene& make, Limit most)
    : peak_(&measure(name, 1, [make, most, limit = limit_] {
        const Scene scene = make();
        *limit = most.bytesACell * static_cast<double>(scene.grid.size().cells()) / (1 << 20) +
                 most.mebibytes;
        Command command{SCREE_CLI, "skip", writeScene(scene)};
        if (!scene.columns.empty()) command.insert(command.end(), {"--as", "rocks"});
        return peakMemoryOf(command);
      })) {}

std::string PeakMemory::text() const {
  if (!*peak_) return "";
  const double peak = (*peak_)->mebibytes;
  return fmt::format("{:.0f} of {:.0f} MiB{}", peak, *limit_,
                     peak <= *limit_ ? "" : ", **missed**");
}

}  // namespace scree::bench

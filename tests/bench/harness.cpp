#include "tests/bench/harness.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <deque>

#include "engine/formats/text.hpp"

namespace scree::bench {
namespace {

struct PlannedRow {
  std::vector<const Best*> needed;
  std::function<Row()> make;
};

struct Comparison {
  std::string scene;
  const Best* ours;
  const Best* theirs;
};

std::deque<Best> bests;
std::vector<PlannedRow> rows;
std::vector<Comparison> comparisons;

double processorSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

std::string threeDigits(double value) {
  if (value >= 100) return grouped(std::llround(value));
  return fmt::format("{:.{}f}", value, value >= 10 ? 1 : 2);
}

void printTable() {
  fmt::print(
      "\n| scene | time | baseline | result | target | verdict | each | with tints | peak memory "
      "|\n|---|--:|--:|--:|--:|---|--:|--:|--:|\n");
  for (const PlannedRow& planned : rows) {
    if (!std::ranges::all_of(planned.needed, &Best::has_value)) continue;
    const Row row = planned.make();
    fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} | {} |\n", row.scene, row.time,
               row.baseline, row.result, row.target,
               row.met ? (*row.met ? "met" : "**missed**") : "", row.each, row.tints, row.memory);
  }
}

bool gridsAgree() {
  bool agree = true;
  for (const auto& [scene, ours, theirs] : comparisons) {
    if (!*ours || !*theirs || (*ours)->hash == (*theirs)->hash) continue;
    fmt::print(stderr, "{}: the two ways of playing it give different grids\n", scene);
    agree = false;
  }
  return agree;
}

}  // namespace

const Best& measure(const std::string& name, int times, std::function<Trial()> trial) {
  Best& best = bests.emplace_back();
  const auto run = [&best, trial = std::move(trial)](benchmark::State& state) {
    while (state.KeepRunning()) {
      const Trial latest = trial();
      state.SetIterationTime(latest.seconds);
      if (!best || latest.seconds < best->seconds) best = latest;
    }
    if (best) state.SetLabel("best " + duration(best->seconds));
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers.
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(times)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
  return best;
}

double secondsOf(const std::function<void()>& work) {
  const double start = processorSeconds();
  work();
  return processorSeconds() - start;
}

void report(std::vector<const Best*> needed, std::function<Row()> row) {
  rows.push_back({std::move(needed), std::move(row)});
}

void expectSameGrid(const std::string& scene, const Best& ours, const Best& theirs) {
  comparisons.push_back({scene, &ours, &theirs});
}

std::string duration(double seconds) {
  if (seconds >= 1) return threeDigits(seconds) + " s";
  if (seconds >= 1e-3) return threeDigits(seconds * 1e3) + " ms";
  if (seconds >= 1e-6) return threeDigits(seconds * 1e6) + " µs";
  return threeDigits(seconds * 1e9) + " ns";
}

std::string times(double ratio) { return threeDigits(ratio) + " ×"; }

int runAll(int argumentCount, char** arguments) {
  benchmark::Initialize(&argumentCount, arguments);
  if (benchmark::ReportUnrecognizedArguments(argumentCount, arguments)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  printTable();
  return gridsAgree() ? 0 : 1;
}

}  // namespace scree::bench

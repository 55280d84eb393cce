// Timing trials under Google Benchmark, and the table of their results against the targets.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace scree::bench {

/// The outcome of one run.
struct Trial {
  double seconds = 0;
  /// A hash of the final grid, or of the output.
  std::uint64_t hash = 0;
  double mebibytes = 0;
};

/// The best run of a benchmark. Empty until it has run, and for good if a filter leaves it out.
using Best = std::optional<Trial>;

/// Registers `trial` to be run so many `times`. The reference stays valid.
const Best& measure(const std::string& name, int times, std::function<Trial()> trial);

/// The processor time that `work` takes.
double secondsOf(const std::function<void()>& work);

struct Row {
  std::string scene;
  std::string time;
  std::string baseline = {};
  std::string result = {};
  std::string target = {};
  /// Empty for a row that has no target.
  std::optional<bool> met = {};
  std::string each = {};
  std::string tints = {};
  std::string memory = {};
};

/// Adds a row to the table, if all of `needed` have run by the end.
void report(std::vector<const Best*> needed, std::function<Row()> row);

/// Fails the run if both trials ran and their hashes differ.
void expectSameGrid(const std::string& scene, const Best& ours, const Best& theirs);

/// "12.3 ms", in the unit that suits.
std::string duration(double seconds);
/// "4.56 ×", "12,300 ×".
std::string times(double ratio);

/// Runs the benchmarks and prints the table, as Markdown. Returns the exit status.
int runAll(int argumentCount, char** arguments);

}  // namespace scree::bench

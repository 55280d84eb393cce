// scree-bench: takes Google Benchmark's options, such as --benchmark_filter=rain.
#include <fmt/format.h>

#include "tests/bench/process.hpp"
#include "tests/bench/suites.hpp"

int main(int argumentCount, char** arguments) {
  using namespace scree::bench;
  try {
    if (argumentCount > 2 && arguments[1] == peakMemoryFlag)
      return printPeakMemory({arguments + 2, arguments + argumentCount});
    addContestBenchmarks();
    addSkipBenchmarks();
    addFlowBenchmarks();
    addMaterialBenchmarks();
    addHardBenchmarks();
    addEndlessBenchmarks();
    addWeightBenchmarks();
    addSeekBenchmarks();
#if SCREE_GAME
    addFrameBenchmarks();
    addLiveBenchmarks();
    addResponseBenchmarks();
    addEndingBenchmarks();
#endif
    return runAll(argumentCount, arguments);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
  }
}

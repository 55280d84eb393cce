// Each function registers some benchmarks, and their rows of the table.
#pragma once

namespace scree::bench {

void addContestBenchmarks();
void addSkipBenchmarks();
void addFlowBenchmarks();
void addMaterialBenchmarks();
void addHardBenchmarks();
void addEndlessBenchmarks();
void addWeightBenchmarks();
void addSeekBenchmarks();
void addFrameBenchmarks();
void addLiveBenchmarks();
/// Only where the game is built.
void addResponseBenchmarks();
void addEndingBenchmarks();

}  // namespace scree::bench

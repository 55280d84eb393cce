// Running whole programs on scenes written as files.
#pragma once

#include <filesystem>

#include "tests/bench/harness.hpp"
#include "tests/bench/scenes.hpp"

namespace scree::bench {

using Command = std::vector<std::string>;

/// A path in a temporary folder, which goes when the benchmarks end.
std::filesystem::path scratchFile(const std::string& name);

/// Writes a level, or a contest file if the scene has columns, and returns its path.
std::filesystem::path writeScene(const Scene& scene);

/// Runs `command` with its output in a new file. Gives its processor time and the output's hash.
Trial runProcess(const Command& command);
std::uint64_t hashOf(std::string_view text);

/// A child's peak memory starts at its parent's size, so a fresh copy of this program, called with
/// this flag and a command, stands between.
inline constexpr std::string_view peakMemoryFlag = "--print-peak-memory-of";
int printPeakMemory(const Command& command);
Trial peakMemoryOf(Command command);

}  // namespace scree::bench

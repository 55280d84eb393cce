#include "tests/bench/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "engine/formats/files.hpp"
#include "engine/formats/grid_text.hpp"
#include "engine/formats/level_file.hpp"

namespace scree::bench {
namespace {

struct ScratchFolder {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("scree-bench-{}", getpid());

  ScratchFolder() { std::filesystem::create_directory(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

rusage runToEnd(Command command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  // Opened here, so that neither making the file nor emptying an old one is charged to the child.
  std::filesystem::remove(scratchFile("output"));
  const int output = open(scratchFile("output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  pid_t child = 0;
  int status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  rusage usage{};
  if (status == 0) wait4(child, &status, 0, &usage);
  posix_spawn_file_actions_destroy(&actions);
  close(output);
  if (status != 0) throw std::runtime_error(fmt::format("failed: {}", fmt::join(command, " ")));
  return usage;
}

double secondsIn(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

std::filesystem::path scratchFile(const std::string& name) {
  static const ScratchFolder folder;
  return folder.path / name;
}

std::filesystem::path writeScene(const Scene& scene) {
  const std::filesystem::path path = scratchFile(scene.columns.empty() ? "scene.toml" : "scene.in");
  std::ofstream file(path);
  if (scene.columns.empty()) {
    Level level;
    level.grid = scene.grid;
    level.moves = scene.moves;
    file << formatLevel(level);
  } else {
    file << fmt::format("{} {}\n{}{}\n{}\n", scene.grid.height(), scene.grid.width(),
                        formatGrid(scene.grid, Alphabet::Contest), scene.columns.size(),
                        fmt::join(scene.columns, "\n"));
  }
  return path;
}

std::uint64_t hashOf(std::string_view text) { return std::hash<std::string_view>{}(text); }

Trial runProcess(const Command& command) {
  const rusage usage = runToEnd(command);
  return {secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime),
          hashOf(readFile(scratchFile("output")).text())};
}

int printPeakMemory(const Command& command) {
  fmt::print("{}\n", runToEnd(command).ru_maxrss);
  return 0;
}

Trial peakMemoryOf(Command command) {
  command.insert(command.begin(),
                 {std::filesystem::read_symlink("/proc/self/exe"), std::string(peakMemoryFlag)});
  Trial trial = runProcess(command);
  trial.mebibytes = std::stod(std::string(readFile(scratchFile("output")).text())) / 1024;
  return trial;
}

}  // namespace scree::bench

// Where the game's files are.
#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

namespace scree {

struct Folders {
  std::filesystem::path levels;
  std::filesystem::path data;

  std::filesystem::path autosaves() const { return data / "autosaves"; }
  std::filesystem::path stamps() const { return data / "stamps"; }
  std::filesystem::path pictures() const { return data / "pictures"; }
};

/// What a folder holds, by name, without hidden files. Empty if it cannot be read.
inline std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace scree

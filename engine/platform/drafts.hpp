// The names of drafts: the temporary files that are written and then renamed over their targets.
#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <vector>

namespace scree::platform {

inline constexpr std::string_view draftMark = ".scree-";

inline std::filesystem::path folderOf(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

inline std::filesystem::path newDraftIn(const std::filesystem::path& folder) {
  return folder / (std::string(draftMark) + std::to_string(std::random_device()()) + ".tmp");
}

inline std::vector<std::filesystem::path> draftsIn(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> drafts;
  std::error_code unreadable;
  for (std::filesystem::directory_iterator entry(folder, unreadable);
       !unreadable && entry != std::filesystem::directory_iterator(); entry.increment(unreadable)) {
    if (entry->path().extension() != ".tmp") continue;
    const std::string name = entry->path().stem().string();
    if (name.starts_with(draftMark) &&
        name.find_first_not_of("0123456789", draftMark.size()) == std::string::npos)
      drafts.push_back(entry->path());
  }
  return drafts;
}

}  // namespace scree::platform

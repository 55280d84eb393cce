// Walks the file system, to open a file or to name one.
#pragma once

#include "game/ui/widgets/widgets.hpp"
#include "game/work/job.hpp"

namespace scree {

class FilePicker {
 public:
  FilePicker();

  /// Each returns a file once the player has settled on it.
  std::optional<std::filesystem::path> drawForOpening(Ui& ui);
  std::optional<std::filesystem::path> drawForSaving(Ui& ui, std::string_view title);
  bool retitles() const { return retitles_; }

 private:
  struct Entry {
    std::filesystem::path path;
    bool folder = false;
  };

  void enter(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> drawListing(Ui& ui, float reserved);

  std::filesystem::path folder_;
  std::string typedPath_;
  std::string name_;
  bool retitles_ = true;
  std::vector<Entry> entries_;
  Stopwatch sinceListed_;
};

}  // namespace scree

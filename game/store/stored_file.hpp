// A file that the game keeps for the player, and must never destroy.
#pragma once

#include <filesystem>
#include <functional>

#include "game/work/notices.hpp"

namespace scree {

/// For a new file. Such names sort by age.
std::string nameByTheClock();

/// Every failure is told to the player, and none is thrown.
class StoredFile {
 public:
  using Parser = std::function<void(std::string_view text, const std::string& name)>;

  explicit StoredFile(std::filesystem::path path) : path_(std::move(path)) {}

  /// Hands the file's text and name to `parse`, and returns whether that worked. If it throws
  /// InputError, the file is damaged and is set aside.
  bool read(Notices& notices, const Parser& parse);

  /// Returns whether it worked. It leaves alone a file that could not be read or set aside, or that
  /// a newer version wrote.
  bool write(Notices& notices, std::string_view text) const;
  /// Reads the file afresh and writes what `print` then gives, while other copies of the game wait.
  bool update(Notices& notices, const Parser& parse, const std::function<std::string()>& print);

 private:
  void setAside(Notices& notices, const std::string& cause);

  std::filesystem::path path_;
  bool untouchable_ = false;
};

}  // namespace scree

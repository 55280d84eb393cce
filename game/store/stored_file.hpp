// A file that the game keeps for the player, and must never destroy.
#pragma once

#include <filesystem>
#include <functional>

#include "game/store/notices.hpp"

namespace scree {

/// Every failure is told to the player, and none is thrown.
class StoredFile {
 public:
  StoredFile(std::filesystem::path path, Notices& notices)
      : path_(std::move(path)), notices_(notices) {}

  /// Hands the file's text and name to `parse`, and returns whether that worked. If it throws
  /// InputError, the file is damaged and is set aside.
  bool read(const std::function<void(std::string_view text, const std::string& name)>& parse);

  /// Leaves alone a file that could not be read or set aside, or that a newer version wrote.
  void write(std::string_view text);

 private:
  void setAside(const std::string& cause);

  std::filesystem::path path_;
  Notices& notices_;
  bool untouchable_ = false;
};

/// An advisory lock, which ends with this object or with the process.
class FileLock {
 public:
  enum class Wait : bool { No, Yes };
  FileLock(const std::filesystem::path& path, Wait wait);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  bool heldByAnother() const { return heldByAnother_; }

 private:
  int descriptor_;
  bool heldByAnother_;
};

}  // namespace scree

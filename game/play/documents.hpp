// Levels on their way in and out: files, pasted text, share codes and pictures.
#pragma once

#include <filesystem>
#include <list>

#include "game/play/game.hpp"
#include "game/view/canvas.hpp"

namespace scree {

/// A level, a contest file, a share code or a PNG. Throws InputError or FileError.
Level readAnyLevel(const std::filesystem::path& path);

/// A failure is told to the player, and leaves the world as it was.
class Documents {
 public:
  /// `wait` is called over and over while a slow file is read or written, and may throw Cancelled.
  Documents(Game& game, Notices& notices, Pulse wait)
      : game_(game), notices_(notices), wait_(std::move(wait)) {}

  /// Each returns whether it worked.
  bool open(const std::filesystem::path& path);
  bool paste(std::string text);
  bool save(const std::filesystem::path& path);
  bool exportLevel(const std::filesystem::path& path);
  std::optional<std::string> shareCode();

  /// These write a new file in `folder`, named after the level. The replay is made in the
  /// background.
  void savePicture(const Canvas& frame, const std::filesystem::path& folder);
  void saveReplay(const std::filesystem::path& folder);

  /// Reloads the level if its file has changed, and reports a finished replay.
  void tick(double seconds);
  bool filming() const { return replay_.started(); }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  template <class Work>
  bool aside(Work work);
  bool write(const std::filesystem::path& path, Level level);
  std::filesystem::path freeName(const std::filesystem::path& folder,
                                 std::string_view extension) const;
  void watch(const std::string& source);

  Game& game_;
  Notices& notices_;
  Pulse wait_;
  std::string watched_;
  Stamp stamp_;
  double untilNextLook_ = 0;
  Job<std::filesystem::path> replay_;
  /// Cancelled reads, which cannot be interrupted.
  std::list<std::future<void>> abandoned_;
};

/// `title` with nothing in it that a file system would take for more than a name.
std::string fileNameFor(std::string_view title);

}  // namespace scree

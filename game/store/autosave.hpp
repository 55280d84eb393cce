// Work in progress, saved without being asked. Each piece of work has a file of its own, so neither
// another level nor another copy of the game can overwrite it.
#pragma once

#include <future>

#include "engine/session/session.hpp"
#include "game/store/stored_file.hpp"

namespace scree {

class Autosave {
 public:
  static constexpr std::size_t filesKept = 40;

  Autosave(const std::filesystem::path& dataFolder, Notices& notices);

  const std::filesystem::path& folder() const { return folder_; }
  /// Newest first.
  std::vector<std::filesystem::path> files() const;

  /// The newest work that can be read. Its file makes way for the next autosave.
  std::optional<Level> recover();

  /// The file that the recovered work was opened from, if any.
  const std::string& recoveredSource() const { return recoveredSource_; }

  /// Takes the session as it stands to be on disk already.
  void markSaved(const Session& session);
  /// Saves in the background, if there is something new and the last save was a while ago.
  void tick(const Session& session, double seconds);
  /// Returns once the session is on disk, or that has failed.
  void flush(const Session& session);

 private:
  bool changed(const Session& session) const {
    return session.revision() != revision_ || session.position() != position_;
  }
  void begin(const Session& session);
  void finish();
  std::filesystem::path newName() const;

  std::filesystem::path folder_;
  Notices& notices_;
  std::filesystem::path file_;
  /// An earlier file of the same work, removed once `file_` is safely written.
  std::filesystem::path superseded_;
  std::string recoveredSource_;
  std::string source_;
  Count firstRevision_ = -1;
  Count worldNumber_ = -1;
  Count revision_ = -1;
  Position position_;

  double wait_ = 0;
  /// Gives the seconds that it took.
  std::future<double> writing_;
};

}  // namespace scree

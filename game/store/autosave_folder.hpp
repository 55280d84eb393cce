// The autosaves on disk: a file for each piece of work, which no other piece and no other copy of
// the game will touch. Any thread may call these.
#pragma once

#include <atomic>
#include <filesystem>

#include "engine/platform/system.hpp"
#include "game/store/save_point.hpp"
#include "game/work/notices.hpp"

namespace scree {

/// The file of one piece of work. Only the write under way may touch it, but for the atomics.
struct AutosaveSlot {
  /// Without its ending. Empty until there is something to keep.
  std::string name;
  /// Held while the work is open.
  std::unique_ptr<platform::Lock> lock;
  /// Of the file as it was left, to tell whether another copy has since gone on with it.
  std::filesystem::file_time_type written;
  /// The name of the file that it was last saved to: its own, or the one for levels only viewed.
  std::string keptIn;

  /// The part of the file that holds the grid. It is made once, however often the moves are saved.
  struct GridPart {
    std::shared_ptr<const detail::StartingWorld> world;
    bool packed = false;
    int format = 1;
    std::string bytes;
  };
  std::optional<GridPart> gridPart;

  std::atomic<double> secondsTaken = 0;
  std::atomic<bool> failed = false;
};

/// It runs on a worker, so it must own all it uses.
using LevelMaker = std::function<Level(const Pulse&)>;

struct RecoveredWork {
  Level level;
  /// The file that it was opened from, if any, and whether that has changed since.
  std::string source;
  bool sourceIsNewer = false;
  /// An ending was painted since, and is in an autosave of its own.
  bool paintingIsNewer = false;
  /// Null for a level that was only looked at.
  std::shared_ptr<AutosaveSlot> slot;
};

class AutosaveFolder {
 public:
  static constexpr std::uintmax_t defaultBudget = std::uintmax_t{256} << 20;

  enum class Worth : std::uint8_t {
    /// The player made it.
    Work,
    /// It can be had again. One file holds the latest of these, for the next start.
    Viewed
  };

  explicit AutosaveFolder(std::filesystem::path path, std::uintmax_t budget = defaultBudget);
  /// For one of a browser's tabs, each of which returns to its own work, and to what it last
  /// viewed. `recalled` names the file that it had open before a reload, if any.
  static AutosaveFolder forATab(std::filesystem::path path, std::string recalled);

  const std::filesystem::path& path() const { return path_; }
  /// Newest first.
  std::vector<std::filesystem::path> files() const;
  /// The same, with only the newest of what was viewed.
  std::vector<std::filesystem::path> filesToList() const;

  static bool holdsWork(const std::filesystem::path& file);
  /// When it was last changed: "30 Dec 2026, 14:05".
  static std::string dateOf(const std::filesystem::path& file);

  /// The tab's own; or else the newest that can be read, and that no running copy has open.
  /// Never a painting, which was not the open level.
  std::optional<RecoveredWork> recover(Notices& notices) const;
  /// Unless its work is open somewhere.
  void remove(const std::filesystem::path& file, Notices& notices) const;

  /// Makes the disk say what `save` does. A failure is told, and noted in the slot.
  void store(AutosaveSlot& slot, const SavePoint& save, Worth worth, Notices& notices) const;
  /// The work is no longer open. If another autosave has the same bytes, only one is kept.
  void release(AutosaveSlot& slot) const;

  /// As store(), for a painted level that is not open. With no `paint`, it removes the file.
  void storePainting(AutosaveSlot& slot, const LevelMaker& paint, Notices& notices) const;

  /// Removes the drafts and locks of copies that were killed.
  void sweep() const;

 private:
  std::filesystem::path lockFor(const std::string& name) const;
  std::optional<std::filesystem::path> fileOf(const std::string& name) const;
  void claim(AutosaveSlot& slot) const;
  std::filesystem::path write(const std::string& name, AutosaveSlot& slot,
                              const SavePoint& save) const;
  void keepToBudget(Notices& notices) const;
  void forgetClosedTabs() const;

  std::filesystem::path path_;
  std::uintmax_t budget_;
  std::string recalled_;
  /// The name of the file for what is only viewed, and a tab's hold on that.
  std::string viewed_;
  std::shared_ptr<platform::Lock> viewedLock_;
};

}  // namespace scree

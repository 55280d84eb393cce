// Which work is saved without being asked, and when. A piece of work is one level that was opened,
// with all that the player has done to it.
#pragma once

#include <map>

#include "game/store/autosave_folder.hpp"
#include "game/store/write_queue.hpp"

namespace scree {

class Autosave {
 public:
  Autosave(AutosaveFolder folder, WriteQueue& writes)
      : folder_(std::move(folder)), writes_(writes) {}

  const AutosaveFolder& folder() const { return folder_; }

  /// The next level to be opened was recovered from this file, and goes on being saved to it.
  void adopt(std::shared_ptr<AutosaveSlot> slot) { adopted_ = std::move(slot); }
  /// Must be told of each change, so that work is saved as it was when the player left it.
  void follow(const SavePoint& save);
  /// Saves, if there is something new and the last save was a while ago.
  void tick(double seconds);
  /// Queues a save now, if there is something new, and again each that has failed.
  void hurry();
  /// Queues the last save of the open work.
  void leave();
  /// The player has saved this to a file of their own.
  void noteSaved(const SavePoint& save);
  /// Queues the deleting of an autosave.
  void remove(const std::filesystem::path& file);
  bool idle() const { return writes_.idle(); }

  /// The paint on a sheet has changed, and `paint` makes the level as it now is; or is null, if the
  /// sheet is blank. Each sheet has one file, which is written once the paint has been left alone.
  void followPainting(Count sheet, LevelMaker paint);
  /// Queues those saves now.
  void hurryPaintings();
  /// The sheet's file stays as it is, and later changes go to a new one. Null if it has none.
  std::shared_ptr<AutosaveSlot> finishPainting(Count sheet);
  /// That file is to be removed, as soon as `work` is safely in its own.
  void replacePainting(std::shared_ptr<AutosaveSlot> painting, Count work);

  /// The name of the file that holds what is open, if any does. No write may be under way.
  std::string keptIn() const { return open_ ? works_.at(open_->notes.work).slot->keptIn : ""; }
  /// The latest piece of the player's work that is in no file, if there is one.
  std::optional<SavePoint> unsaved() const;

 private:
  struct Work {
    /// As it was opened.
    detail::LevelParts firstLevel;
    detail::SharedMoves firstMoves;
    /// It counts as the player's even if nothing changes.
    bool alwaysKept = false;
    std::shared_ptr<AutosaveSlot> slot;
    /// As it was last sent to its slot, and as the player last saved it.
    std::optional<SavePoint> submitted{};
    std::optional<SavePoint> saved{};
  };

  struct Painting {
    std::shared_ptr<AutosaveSlot> slot = std::make_shared<AutosaveSlot>();
    /// Let go once it is on the disk, since it may hold a large world.
    LevelMaker paint;
    bool changed = false;
    /// Since it was last changed or sent to its slot.
    double seconds = 0;
  };

  void store(Painting& painting);
  void tickPaintings(double seconds);
  AutosaveFolder::Worth worthOf(const SavePoint& save) const;
  void store(const SavePoint& save);
  void storeWhatIsOpen();
  void release(Count work);

  AutosaveFolder folder_;
  WriteQueue& writes_;
  std::map<Count, Work> works_;
  std::map<Count, Painting> paintings_;
  /// By the work that each has become.
  std::map<Count, std::shared_ptr<AutosaveSlot>> replacedPaintings_;
  std::shared_ptr<AutosaveSlot> adopted_;
  std::optional<SavePoint> open_;
  bool changed_ = false;
  double sinceSaved_ = std::numeric_limits<double>::infinity();
};

}  // namespace scree

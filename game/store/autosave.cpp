#include "game/store/autosave.hpp"

namespace scree {
namespace {

using Worth = AutosaveFolder::Worth;

bool sameOnDisk(const SavePoint& a, const SavePoint& b) {
  return a.level == b.level && a.moves == b.moves && a.position == b.position &&
         a.reached == b.reached && a.source == b.source;
}

bool isBlank(const SavePoint& save) {
  return save.moves->empty() && !save.level.text->puzzle &&
         std::ranges::all_of(save.level.world->tiles, [](const auto& tile) { return !tile; });
}

bool sameMoves(const detail::SharedMoves& a, const detail::SharedMoves& b) {
  return a == b || *a == *b;
}

}  // namespace

Worth Autosave::worthOf(const SavePoint& save) const {
  const Work& work = works_.at(save.notes.work);
  if (*save.level.text != *work.firstLevel.text) return Worth::Work;
  // A recovered file that never had a move was kept for its words.
  if (isBlank(save) && !(work.precious && work.firstMoves->empty())) return Worth::Nothing;
  if (work.precious || save.level.world != work.firstLevel.world ||
      !sameMoves(save.level.opening, work.firstLevel.opening))
    return Worth::Work;
  // What is won in a puzzle is kept with the player's progress.
  const std::optional<Puzzle>& puzzle = save.level.text->puzzle;
  const bool attempt = puzzle && !puzzle->goals.empty() && !save.notes.editing;
  const bool asFound =
      sameMoves(save.moves, work.firstMoves) || sameMoves(save.moves, save.level.opening);
  return attempt || asFound ? Worth::Viewed : Worth::Work;
}

void Autosave::follow(const SavePoint& save) {
  const bool another = !open_ || open_->notes.work != save.notes.work;
  const bool known = works_.contains(save.notes.work);
  if (another && open_) {
    // A restart has dropped drawings, and saving would now drop them from their file too.
    if (!known && open_->level.world == save.level.world) {
      works_.at(open_->notes.work).precious = true;
      changed_ = true;
    }
    leave();
  }
  changed_ = changed_ || (open_ ? !sameOnDisk(*open_, save) : !adopted_);
  if (!known) {
    const bool recovered = adopted_ != nullptr;
    works_[save.notes.work] = {save.level, save.moves, recovered,
                               recovered ? std::move(adopted_) : std::make_shared<AutosaveSlot>()};
  }
  open_ = save;
}

void Autosave::submit(const SavePoint& save, bool last) {
  const std::shared_ptr<AutosaveSlot> slot = works_.at(save.notes.work).slot;
  const std::string key = "autosave " + std::to_string(save.notes.work);
  if (std::exchange(changed_, false) || slot->failed) {
    writes_.submit(key, [folder = folder_, slot, save, worth = worthOf(save)](Notices& notices) {
      folder.store(*slot, save, worth, notices);
    });
    sinceSaved_ = 0;
  }
  if (last)
    writes_.submit(key + " left", [folder = folder_, slot](Notices&) { folder.release(*slot); });
}

void Autosave::tick(double seconds) {
  sinceSaved_ += seconds;
  if (!open_ || !writes_.idle()) return;
  const AutosaveSlot& slot = *works_.at(open_->notes.work).slot;
  // On a slow disk, saving takes a quarter of the time at most.
  if (sinceSaved_ >= (slot.failed ? 20 : std::max(1.0, 3 * slot.secondsTaken)))
    submit(*open_, false);
}

void Autosave::hurry() {
  if (open_) submit(*open_, false);
}

void Autosave::leave() {
  if (open_) submit(*open_, true);
  open_.reset();
}

}  // namespace scree

#include "game/store/autosave.hpp"

#include <bit>

namespace scree {
namespace {

using Worth = AutosaveFolder::Worth;

bool sameOnDisk(const SavePoint& a, const SavePoint& b) {
  return a.level == b.level && a.moves == b.moves && a.position == b.position &&
         a.reached == b.reached && a.view == b.view && a.source == b.source;
}

bool sameMoves(const detail::SharedMoves& a, const detail::SharedMoves& b) {
  return a == b || *a == *b;
}

double secondsBetweenSavesTo(const AutosaveSlot& slot) {
  // On a slow disk, saving takes a quarter of the time at most.
  return slot.failed ? 20 : std::max(1.0, 3 * slot.secondsTaken);
}

}  // namespace

Worth Autosave::worthOf(const SavePoint& save) const {
  const Work& work = works_.at(save.notes.work);
  if (save.notes.made || *save.level.text != *work.firstLevel.text) return Worth::Work;
  const bool blank = save.moves->empty() && !save.level.text->puzzle && !save.hasGrid();
  // A blank world is not work, unless it was recovered blank: then its title or text was the work.
  if (blank && !(work.alwaysKept && work.firstMoves->empty())) return Worth::Viewed;
  if (work.alwaysKept || save.level.world != work.firstLevel.world ||
      !sameMoves(save.level.opening, work.firstLevel.opening))
    return Worth::Work;
  // What is won in a puzzle is kept with the player's progress.
  const bool attempt = save.hasGoals() && !save.notes.editing;
  const bool asFound =
      sameMoves(save.moves, work.firstMoves) || sameMoves(save.moves, save.level.opening);
  return attempt || asFound ? Worth::Viewed : Worth::Work;
}

void Autosave::follow(const SavePoint& save) {
  const bool another = !open_ || open_->notes.work != save.notes.work;
  const bool known = works_.contains(save.notes.work);
  if (another && open_) {
    // A restart has dropped drawings and begun a new piece of work. The old one must keep its file.
    if (!known && open_->level.world == save.level.world) {
      works_.at(open_->notes.work).alwaysKept = true;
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

void Autosave::store(const SavePoint& save) {
  Work& work = works_.at(save.notes.work);
  work.submitted = save;
  const auto replaced = replacedPaintings_.find(save.notes.work);
  const auto painting = replaced != replacedPaintings_.end() ? replaced->second : nullptr;
  writes_.submit(
      "autosave " + std::to_string(save.notes.work),
      [folder = folder_, slot = work.slot, save, worth = worthOf(save), painting](Notices& told) {
        folder.store(*slot, save, worth, told);
        if (painting && worth == Worth::Work && !slot->failed)
          folder.storePainting(*painting, nullptr, told);
      });
}

void Autosave::store(Painting& painting) {
  painting.changed = false;
  painting.seconds = 0;
  // By slot, since a sheet's finished painting may still be waiting when its next is queued.
  writes_.submit("painting " + std::to_string(std::bit_cast<std::uintptr_t>(painting.slot.get())),
                 [folder = folder_, slot = painting.slot, paint = painting.paint](Notices& told) {
                   folder.storePainting(*slot, paint, told);
                 });
}

void Autosave::followPainting(Count sheet, LevelMaker paint) {
  if (!paint && !paintings_.contains(sheet)) return;
  Painting& painting = paintings_[sheet];
  painting.paint = std::move(paint);
  painting.changed = true;
  painting.seconds = 0;
}

void Autosave::tickPaintings(double seconds) {
  for (auto& [sheet, painting] : paintings_) {
    painting.seconds += seconds;
    if (!writes_.idle()) continue;
    const AutosaveSlot& slot = *painting.slot;
    if (!painting.changed && !slot.failed) {
      painting.paint = nullptr;
    } else if (painting.seconds >= secondsBetweenSavesTo(slot)) {
      store(painting);
    }
  }
}

void Autosave::hurryPaintings() {
  for (auto& [sheet, painting] : paintings_) {
    if (painting.changed || painting.slot->failed) store(painting);
  }
}

std::shared_ptr<AutosaveSlot> Autosave::finishPainting(Count sheet) {
  hurryPaintings();
  const auto finished = paintings_.extract(sheet);
  return finished ? finished.mapped().slot : nullptr;
}

void Autosave::replacePainting(std::shared_ptr<AutosaveSlot> painting, Count work) {
  replacedPaintings_[work] = std::move(painting);
  changed_ = true;
}

void Autosave::release(Count work) {
  writes_.submit("leave " + std::to_string(work), [folder = folder_, slot = works_.at(work).slot](
                                                      Notices&) { folder.release(*slot); });
}

void Autosave::storeWhatIsOpen() {
  if (!open_ || !(std::exchange(changed_, false) || works_.at(open_->notes.work).slot->failed))
    return;
  store(*open_);
  sinceSaved_ = 0;
}

void Autosave::tick(double seconds) {
  // First, since a world in motion always has something to save, and could keep them waiting.
  tickPaintings(seconds);
  sinceSaved_ += seconds;
  if (open_ && writes_.idle() &&
      sinceSaved_ >= secondsBetweenSavesTo(*works_.at(open_->notes.work).slot))
    storeWhatIsOpen();
}

void Autosave::hurry() {
  for (const auto& [number, work] : works_) {
    const bool open = open_ && open_->notes.work == number;
    if (open || !work.slot->failed || !work.submitted || worthOf(*work.submitted) != Worth::Work)
      continue;
    store(SavePoint(*work.submitted));
    release(number);
  }
  storeWhatIsOpen();
  hurryPaintings();
}

void Autosave::leave() {
  storeWhatIsOpen();
  if (open_) release(open_->notes.work);
  open_.reset();
}

void Autosave::remove(const std::filesystem::path& file) {
  writes_.submit("delete " + file.string(),
                 [folder = folder_, file](Notices& told) { folder.remove(file, told); });
}

void Autosave::noteSaved(const SavePoint& save) {
  if (const auto work = works_.find(save.notes.work); work != works_.end())
    work->second.saved = save;
}

std::optional<SavePoint> Autosave::unsaved() const {
  std::optional<SavePoint> latest;
  for (const auto& [number, work] : works_) {
    if (!work.slot->failed || !work.submitted || worthOf(*work.submitted) != Worth::Work) continue;
    if (!work.saved || work.saved->level != work.submitted->level ||
        !sameMoves(work.saved->moves, work.submitted->moves))
      latest = work.submitted;
  }
  return latest;
}

}  // namespace scree

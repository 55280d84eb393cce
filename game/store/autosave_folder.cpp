#include "game/store/autosave_folder.hpp"

#include <fmt/chrono.h>

#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/packing.hpp"
#include "engine/formats/toml_table.hpp"
#include "game/store/folders.hpp"
#include "game/store/stored_file.hpp"
#include "game/work/job.hpp"

namespace scree {
namespace fs = std::filesystem;
namespace {

constexpr const char* lastViewed = "last viewed";
constexpr const char* paintingPrefix = "painting ";
constexpr const char* plainEnding = ".toml";
constexpr const char* packedEnding = ".toml.gz";
/// In bytes of text. A longer autosave is compressed.
constexpr std::uintmax_t largeFile = 1 << 20;

/// The work's own file is named in a comment on the first line, so an autosave is a plain level.
constexpr std::string_view sourceMark = "# source = ";

std::string sourceIn(std::string_view text) {
  if (!text.starts_with(sourceMark)) return {};
  const std::string line = fmt::format("format = 1\n{}", takeUntil(text, '\n').substr(2));
  return parseToml(line, "autosave", 1)["source"].value_or("");
}

std::string nameOf(const fs::path& file) {
  return (file.extension() == ".gz" ? file.stem() : file).stem().string();
}

bool holdsAPainting(const fs::path& file) { return nameOf(file).starts_with(paintingPrefix); }

/// What `print(TextSink)` writes, compressed or not.
template <class Print>
std::string bytesOf(bool packed, Print print) {
  std::string plain;
  detail::Packer packer(detail::Packing::Gzip);
  print([&](std::string_view text) {
    packed ? packer.add(text) : static_cast<void>(plain += text);
    steadyPulse();
  });
  return packed ? packer.finish() : plain;
}

std::string packedCopyOf(std::string_view text) {
  return bytesOf(true, [&](const detail::TextSink& write) {
    for (std::size_t at = 0; at < text.size(); at += largeFile) write(text.substr(at, largeFile));
  });
}

bool isLarge(const SavePoint& save) {
  constexpr std::size_t bytesInAMove = 16;
  return (save.hasGrid() ? static_cast<std::uintmax_t>(save.size().cells()) : 0) +
             bytesInAMove * (save.moves->size() + save.level.opening->size()) >
         largeFile;
}

bool sameBytes(const fs::path& a, const fs::path& b) {
  try {
    return fs::file_size(a) == fs::file_size(b) && readFile(a).text() == readFile(b).text();
  } catch (const std::runtime_error&) {
    return false;
  }
}

/// Release 1 did not compress its autosaves. Returns the file's path, which is new if that worked.
fs::path compress(const fs::path& file) {
  fs::path smaller = fs::path(file) += ".gz";
  try {
    writeFile(smaller, packedCopyOf(readFile(file).text()));
  } catch (const std::runtime_error&) {
    return file;
  }
  fs::last_write_time(smaller, fs::last_write_time(file));
  fs::remove(file);
  return smaller;
}

}  // namespace

AutosaveFolder::AutosaveFolder(fs::path path, std::uintmax_t budget)
    : path_(std::move(path)), budget_(budget), viewed_(lastViewed) {}

AutosaveFolder AutosaveFolder::forATab(fs::path path, std::string recalled) {
  AutosaveFolder folder(std::move(path));
  std::error_code unwritable;
  fs::create_directories(folder.path_, unwritable);
  const auto take = [&](const std::string& name) {
    folder.viewed_ = name;
    folder.viewedLock_ = std::make_shared<platform::Lock>(folder.lockFor(name));
    return !folder.viewedLock_->heldByAnother();
  };
  // A duplicated tab recalls a file that the first tab still holds, so it needs a name of its own.
  if (!recalled.starts_with(lastViewed) || !take(recalled))
    take(fmt::format("{} {}", lastViewed, nameByTheClock()));
  folder.recalled_ = std::move(recalled);
  return folder;
}

std::vector<fs::path> AutosaveFolder::files() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code gone;
  for (const fs::path& file : entriesOf(path_)) {
    if (file.string().ends_with(plainEnding) || file.string().ends_with(packedEnding))
      dated.emplace_back(fs::last_write_time(file, gone), file);
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> paths(dated.size());
  std::ranges::transform(dated, paths.begin(), [](const auto& entry) { return entry.second; });
  return paths;
}

std::vector<fs::path> AutosaveFolder::filesToList() const {
  std::vector<fs::path> listed;
  for (bool hasViewed = false; const fs::path& file : files()) {
    if (holdsWork(file) || !std::exchange(hasViewed, true)) listed.push_back(file);
  }
  return listed;
}

bool AutosaveFolder::holdsWork(const fs::path& file) {
  return !nameOf(file).starts_with(lastViewed);
}

std::string AutosaveFolder::dateOf(const fs::path& file) {
  using Calendar = std::chrono::system_clock;
  std::error_code gone;
  const fs::file_time_type written = fs::last_write_time(file, gone);
  if (gone) return {};
  const auto age =
      std::chrono::duration_cast<Calendar::duration>(fs::file_time_type::clock::now() - written);
  const std::tm date = fmt::localtime(Calendar::to_time_t(Calendar::now() - age));
  // By hand, since fmt's formatter of dates is slow to compile.
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  return fmt::format("{} {} {}, {:02}:{:02}", date.tm_mday,
                     months.substr(3 * static_cast<std::size_t>(date.tm_mon), 3),
                     1900 + date.tm_year, date.tm_hour, date.tm_min);
}

fs::path AutosaveFolder::lockFor(const std::string& name) const {
  return path_ / ("." + name + ".lock");
}

std::optional<fs::path> AutosaveFolder::fileOf(const std::string& name) const {
  std::error_code unknown;
  for (const char* const ending : {plainEnding, packedEnding}) {
    if (fs::path file = path_ / (name + ending); fs::exists(file, unknown)) return file;
  }
  return std::nullopt;
}

std::optional<RecoveredWork> AutosaveFolder::recover(Notices& notices) const {
  std::vector<fs::path> all = files();
  const bool paintedLast = !all.empty() && holdsAPainting(all.front());
  std::erase_if(all, holdsAPainting);
  if (const auto own = std::ranges::find(all, recalled_, nameOf); own != all.end())
    std::rotate(all.begin(), own, own + 1);
  for (const fs::path& file : all) {
    const std::string own = nameOf(file);
    std::error_code gone;
    auto lock = own == viewed_ ? nullptr : std::make_unique<platform::Lock>(lockFor(own));
    const bool inUse = lock && lock->heldByAnother();
    if (inUse && own != recalled_) continue;
    RecoveredWork work;
    work.paintingIsNewer = paintedLast;
    if (holdsWork(file)) {
      work.slot = std::make_shared<AutosaveSlot>();
      work.slot->keptIn = own;
    }
    // If another tab has the file open, the slot stays nameless, and so is saved to a new file.
    if (work.slot && !inUse) {
      work.slot->name = own;
      work.slot->lock = std::move(lock);
      work.slot->written = fs::last_write_time(file, gone);
    }
    const auto parse = [&](std::string_view bytes, const std::string& name) {
      const std::optional<FileContents> unpacked = detail::unpackedFile(bytes, name);
      const std::string_view text = unpacked ? unpacked->text() : bytes;
      work.level = parseLevel(text, name);
      work.source = sourceIn(text);
    };
    if (!StoredFile(file).read(notices, parse)) continue;
    work.sourceIsNewer = fs::last_write_time(work.source, gone) > fs::last_write_time(file, gone);
    return work;
  }
  return std::nullopt;
}

void AutosaveFolder::remove(const fs::path& file, Notices& notices) const {
  const platform::Lock inUse(lockFor(nameOf(file)));
  if (holdsWork(file) && inUse.heldByAnother()) {
    return notices.tell("That autosave is open, here or in another window, so it stays",
                        Notice::Kind::Warning);
  }
  std::error_code error;
  fs::remove(file, error);
  error ? notices.fail(fmt::format("cannot delete {}: {}", file.string(), error.message()))
        : notices.tell("The autosave has been deleted");
}

/// Work that comes back by undo goes on in its old file, unless another copy has taken that up.
void AutosaveFolder::claim(AutosaveSlot& slot) const {
  if (slot.lock) return;
  if (!slot.name.empty()) {
    slot.lock = std::make_unique<platform::Lock>(lockFor(slot.name));
    const std::optional<fs::path> file = fileOf(slot.name);
    std::error_code gone;
    if (!slot.lock->heldByAnother() && (!file || fs::last_write_time(*file, gone) == slot.written))
      return;
  }
  slot.name = nameByTheClock();
  slot.lock = std::make_unique<platform::Lock>(lockFor(slot.name));
}

fs::path AutosaveFolder::write(const std::string& name, AutosaveSlot& slot,
                               const SavePoint& save) const {
  const bool large = isLarge(save);
  std::optional<AutosaveSlot::GridPart>& kept = slot.gridPart;
  if (!kept || kept->world != save.level.world || kept->packed != large) {
    const Grid grid =
        detail::gridFrom(save.size(), save.materials(), save.level.world->tiles, steadyPulse);
    kept = {save.level.world, large, detail::formatOf(grid),
            bytesOf(large, [&](const detail::TextSink& sink) { detail::printWorld(grid, sink); })};
  }

  const Stopwatch watch;
  fs::path file = path_ / (name + (large ? packedEnding : plainEnding));
  const Level level = save.saveWithoutGrid();
  detail::FileDraft draft(file);
  draft.append(bytesOf(large, [&, format = kept->format](const detail::TextSink& sink) {
    sink(fmt::format("{}{}\n", sourceMark, tomlString(save.source)));
    detail::printHeading(level, format, sink);
  }));
  draft.append(kept->bytes);
  draft.append(bytesOf(
      large, [&](const detail::TextSink& sink) { detail::printPlay(level, save.size(), sink); }));
  draft.flush();
  draft.commit();
  slot.secondsTaken = watch.seconds();
  fs::remove(path_ / (name + (large ? plainEnding : packedEnding)));
  return file;
}

void AutosaveFolder::store(AutosaveSlot& slot, const SavePoint& save, Worth worth,
                           Notices& notices) const {
  constexpr const char* topic = "autosave";
  try {
    // If this fails, so does the write, with a plainer message.
    std::error_code unwritable;
    fs::create_directories(path_, unwritable);
    if (worth == Worth::Work || !slot.name.empty()) claim(slot);
    if (worth == Worth::Work) {
      slot.written = fs::last_write_time(write(slot.name, slot, save));
      keepToBudget(notices);
    } else {
      const bool first = !fileOf(viewed_);
      write(viewed_, slot, save);
      if (first) forgetClosedTabs();
      // The player has undone all that it held.
      if (const std::optional<fs::path> file = slot.name.empty() ? std::nullopt : fileOf(slot.name))
        fs::remove(*file);
    }
    slot.keptIn = worth == Worth::Work ? slot.name : viewed_;
    slot.failed = false;
    notices.resolve(topic);
  } catch (const std::exception& error) {
    slot.failed = true;
    notices.fail(fmt::format("Autosave failed: {}", causeOf(error)), topic);
  }
}

void AutosaveFolder::release(AutosaveSlot& slot) const {
  slot.gridPart.reset();
  const std::unique_ptr<platform::Lock> lock = std::move(slot.lock);
  const std::optional<fs::path> own = lock ? fileOf(slot.name) : std::nullopt;
  if (!own) return;
  for (const fs::path& other : files()) {
    if (other == *own || !holdsWork(other) || holdsAPainting(other) || !sameBytes(other, *own))
      continue;
    const platform::Lock inUse(lockFor(nameOf(other)));
    if (inUse.heldByAnother()) continue;
    // Renaming, and not removing, keeps the newer date, so that the next start finds this work.
    std::error_code failed;
    fs::rename(*own, other, failed);
    return;
  }
}

void AutosaveFolder::storePainting(AutosaveSlot& slot, const LevelMaker& paint,
                                   Notices& notices) const {
  constexpr const char* topic = "painting";
  try {
    if (slot.name.empty()) slot.name = paintingPrefix + nameByTheClock();
    const fs::path plain = path_ / (slot.name + plainEnding);
    const fs::path packed = path_ / (slot.name + packedEnding);
    std::error_code ignored;
    if (paint) {
      const Stopwatch watch;
      const std::string text = bytesOf(false, [&](const detail::TextSink& sink) {
        detail::printLevel(paint(steadyPulse), sink);
      });
      const bool large = text.size() > largeFile;
      fs::create_directories(path_, ignored);
      // Held only for now, so that the player may delete the file but the budget may not.
      const platform::Lock inUse(lockFor(slot.name));
      writeFile(large ? packed : plain, large ? packedCopyOf(text) : text);
      fs::remove(large ? plain : packed, ignored);
      slot.secondsTaken = watch.seconds();
      keepToBudget(notices);
    } else {
      fs::remove(plain, ignored);
      fs::remove(packed, ignored);
    }
    slot.failed = false;
    notices.resolve(topic);
  } catch (const std::exception& error) {
    slot.failed = true;
    notices.fail(fmt::format("The painting could not be autosaved: {}", causeOf(error)), topic);
  }
}

void AutosaveFolder::keepToBudget(Notices& notices) const {
  // A small file takes more of the disk than its size says.
  const auto costOf = [](const fs::path& file) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(file, gone);
    return gone ? 0 : std::max<std::uintmax_t>(size, 16 << 10);
  };
  const std::vector<fs::path> newestFirst = files();
  std::uintmax_t total = 0;
  for (const fs::path& file : newestFirst) total += costOf(file);
  if (total <= budget_) return;

  // The oldest go first; but large worlds before small ones, which they would push out by dozens.
  std::vector<fs::path> all;
  for (const bool large : {true, false}) {
    std::copy_if(newestFirst.rbegin(), newestFirst.rend(), std::back_inserter(all),
                 [&](const fs::path& file) { return (costOf(file) > largeFile) == large; });
  }
  std::vector<std::string> removed;
  for (const bool removing : {false, true}) {
    for (fs::path& file : all) {
      const std::uintmax_t cost = costOf(file);
      const bool compressible = file.extension() == plainEnding && cost > largeFile;
      if (total <= budget_ || (!removing && !compressible)) continue;
      const platform::Lock inUse(lockFor(nameOf(file)));
      if (inUse.heldByAnother()) continue;
      if (!removing) {
        file = compress(file);
      } else if (std::string date = dateOf(file); fs::remove(file)) {
        removed.push_back(std::move(date));
      }
      total = total - cost + costOf(file);
    }
  }
  if (removed.empty()) return;
  notices.tell(
      fmt::format("The autosaves passed {} MiB, so {} removed: that of {}{}", budget_ >> 20,
                  removed.size() == 1 ? "one was" : "some were", removed.front(),
                  removed.size() == 1 ? "" : fmt::format(" and {} more", removed.size() - 1)),
      Notice::Kind::Warning);
}

/// The newest few stay, since a tab that the browser has put to sleep looks closed.
void AutosaveFolder::forgetClosedTabs() const {
  constexpr int mostKept = 16;
  for (int viewed = 0; const fs::path& file : files()) {
    if (holdsWork(file) || ++viewed <= mostKept) continue;
    if (const platform::Lock inUse(lockFor(nameOf(file))); !inUse.heldByAnother()) fs::remove(file);
  }
}

void AutosaveFolder::sweep() const {
  platform::clearDrafts(path_);
  std::error_code unreadable;
  for (fs::directory_iterator entry(path_, unreadable);
       !unreadable && entry != fs::directory_iterator(); entry.increment(unreadable)) {
    // If no copy holds this lock, taking it and letting it go removes its file.
    if (entry->path().extension() == ".lock") const platform::Lock stale(entry->path());
  }
}

}  // namespace scree

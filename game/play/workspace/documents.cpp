#include "game/play/workspace/documents.hpp"

#include <fmt/core.h>

#include "engine/formats/argument.hpp"
#include "engine/formats/comments.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/share_code.hpp"
#include "engine/formats/sniff.hpp"
#include "engine/platform/page.hpp"
#include "engine/platform/system.hpp"
#include "game/media/decoding.hpp"
#include "game/media/ending.hpp"
#include "game/media/pictures.hpp"
#include "game/media/png.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {
namespace fs = std::filesystem;

/// A level; or a picture, and then the level has only its title.
struct Reading {
  Level level;
  std::shared_ptr<const Canvas> picture{};
  ImportChoice choice{};
};

namespace {

constexpr Size blankSize{256, 132};

bool isPicture(std::string_view bytes) {
  return detail::sniff({}, bytes.substr(0, 8)).content == detail::Content::Picture;
}

Reading readPicture(std::string_view bytes, const fs::path& name) {
  Reading reading{{}, std::make_shared<Canvas>(decodePicture(bytes, name.string()))};
  reading.level.title = name.stem().string();
  reading.choice = suggestionFor(*reading.picture);
  return reading;
}

/// A level, a contest file, a share code or a picture.
Reading readAnyFile(const fs::path& path) {
  const FileContents file = readFile(path);
  return isPicture(file.text()) ? readPicture(file.text(), path)
                                : Reading{parseAny(file.text(), path)};
}

/// As readAnyFile(), but it may be "-" or a code itself.
Reading readArgument(const std::string& argument) {
  const detail::Argument given(argument);
  const FileContents file = given.read();
  return isPicture(file.text()) ? readPicture(file.text(), given.name())
                                : Reading{given.parse(file.text())};
}

Reading readPasted(std::string_view bytes, std::string_view where) {
  if (isPicture(bytes)) return readPicture(bytes, "Pasted picture");
  std::string_view words = withoutByteOrderMark(bytes);
  if (words.empty()) throw InputError(std::string(where) + " holds no text or picture");
  // A file manager copies a file as its path.
  constexpr std::size_t longestPath = 4096;
  const fs::path path = words.size() < longestPath ? trimmed(words) : "";
  std::error_code unknown;
  if (path.has_root_directory() && fs::is_regular_file(path, unknown)) return readAnyFile(path);
  if (detail::sniff({}, bytes).content == detail::Content::Contest && !wholeNumber(takeWord(words)))
    throw InputError(std::string(where) + " holds no share code, level or contest input");
  return {parseAny(bytes, "Pasted")};
}

std::string sourceNameOf(const fs::path& path) { return platform::fullPath(path).string(); }

fs::path freeName(const fs::path& folder, std::string_view title, std::string_view extension) {
  std::error_code error;
  fs::create_directories(folder, error);
  for (int number = 1;; ++number) {
    fs::path path = folder / fmt::format("{}-{}{}", fileNameFor(title), number, extension);
    if (!fs::exists(path, error)) return path;
  }
}

detail::FileDraft draftOf(const fs::path& path, std::string_view bytes) {
  detail::FileDraft draft(path);
  draft.append(bytes);
  draft.flush();
  return draft;
}

/// Tells the player of a new file. In a browser it is only in memory, so it is also downloaded.
void handOver(const fs::path& path, Notices& notices) {
  platform::Page* const page = platform::page();
  if (page != nullptr) page->download(path);
  notices.tell(page != nullptr ? "Downloading " + path.filename().string()
                               : "Saved " + path.string());
}

std::vector<detail::Comment> commentsOf(const fs::path& source) {
  std::error_code gone;
  if (lowerCase(source.extension().string()) != ".toml" || !fs::is_regular_file(source, gone))
    return {};
  const FileContents file = readFile(source);
  std::vector<detail::Comment> comments = detail::commentsIn(file.text());
  try {
    if (!comments.empty()) parseLevel(file.text(), "");
  } catch (const InputError&) {
    // The file has been damaged since it was opened. The save goes ahead without its comments.
    return {};
  }
  return comments;
}

detail::FileDraft draftOf(const fs::path& path, const Level& level,
                          const std::vector<detail::Comment>& comments, const Pulse& pulse) {
  detail::FileDraft draft(path);
  std::string whole;
  Count bytes = 0;
  detail::printLevel(level, [&](std::string_view text) {
    bytes += std::ssize(text);
    if (bytes > maxFileBytes)
      throw FileError("cannot write " + path.string() + ": it would be past the limit of 256 MiB");
    comments.empty() ? draft.append(text) : static_cast<void>(whole += text);
    pulse();
  });
  if (!comments.empty()) draft.append(detail::withComments(whole, comments));
  draft.flush();
  return draft;
}

/// With every move, even after a rewind, since the picture needs them all.
Level wholeFromTheStart(const SavePoint& save, const Pulse& pulse) {
  Level level = save.save(pulse);
  level.bookmark.reset();
  return level;
}

Level versionOf(Playthrough& play, Documents::Version version, bool painted, const Pulse& pulse) {
  const WorldState& state = play.state();
  using enum Documents::Version;
  if (painted && (version == Shared || version == Replay)) return wholeFromTheStart(state, pulse);
  if (version == Save || version == Unsaved) return state.save(pulse);
  if (version == Replay) return state.replay(pulse);
  return version == Shared && !state.hasGoals() ? state.playedPart(pulse) : play.editor().asLevel();
}

/// For a Level, or its text alone. It also drops a description that says the level is empty.
template <class Titled>
void nameAfter(const fs::path& path, Documents::Title title, Titled& level) {
  if (title == Documents::Title::FromTheName &&
      fileNameFor(path.stem().string()) != fileNameFor(level.title))
    level.title = path.stem().string();
  if (level.description.starts_with("Nothing here yet")) level.description.clear();
}

}  // namespace

std::string fileNameFor(std::string_view title) {
  constexpr std::size_t longest = 120;
  std::string name;
  for (const char letter : title) {
    if (name.size() >= longest && (letter & 0xC0) != 0x80) break;
    const bool plain =
        std::isalnum(static_cast<unsigned char>(letter)) != 0 || (letter & 0x80) != 0;
    if (plain || (!name.empty() && name.back() != '-')) name += plain ? letter : '-';
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "level" : lowerCase(name);
}

Documents::FileStamp Documents::stampOf(const fs::path& path) {
  std::error_code gone;
  return {fs::last_write_time(path, gone), fs::file_size(path, gone)};
}

void Documents::saw(const std::string& file, FileStamp stamp) {
  known_[file] = lookedAt_[file] = stamp;
}

bool Documents::isAsLastSeen(const fs::path& path) const {
  std::error_code unknown;
  const auto known = known_.find(path.string());
  return !fs::exists(path, unknown) || (known != known_.end() && known->second == stampOf(path));
}

FollowUp Documents::take(Playthrough& play, const Pulse& pulse, Reading reading,
                         const std::string& source, const Chooser& choose, FollowUp then) {
  if (reading.picture && !choose) {
    return
        [this, then = std::move(then),
         waiting = PendingPicture{reading.level.title, source, reading.picture, reading.choice}] {
          if (paintsAnEnding(panels_.dialog)) {
            pictureToLay = waiting.picture;
            return;
          }
          if (then) then();
          if (!game_.state().opened) create("", Terrain::Blank, blankSize, 0);
          pendingPicture = waiting;
          panels_.dialog = Dialog::Picture;
        };
  }
  if (reading.picture)
    reading.level.grid = worldOf(*reading.picture, choose(*reading.picture), pulse);
  play.history().open(std::move(reading.level), source);
  return then;
}

void Documents::openPendingPicture(FollowUp then) {
  if (!pendingPicture) return;
  const auto work = [this, taken = *pendingPicture, then = std::move(then)](
                        Playthrough& play, const Pulse& pulse) -> FollowUp {
    Level level;
    level.title = taken.title;
    level.grid = worldOf(*taken.picture, taken.choice, pulse);
    play.history().openMade(std::move(level), taken.source);
    return [this, taken, then] {
      choices_[taken.source] = taken.choice;
      pendingPicture.reset();
      if (then) then();
    };
  };
  replaceTheWorld({"Making the world", work});
}

void Documents::readPictureToLay(const fs::path& path) {
  const auto work = [this, path](Playthrough&, const Pulse& pulse) -> FollowUp {
    return [this, picture = runAbandonably(pulse, [path](const Pulse&) {
                    return std::make_shared<const Canvas>(
                        decodePicture(readFile(path).text(), path.string()));
                  })] { pictureToLay = picture; };
  };
  replaceTheWorld({"Opening", work});
}

void Documents::openPainted(LevelMaker paint, FollowUp then) {
  const auto work = [this, paint = std::move(paint), then = std::move(then)](
                        Playthrough& play, const Pulse& pulse) -> FollowUp {
    Level level = paint(pulse);
    // A puzzle's actions must stay the player's.
    if (level.opening() == level.moves) {
      play.history().openMade(std::move(level), "");
    } else {
      play.history().open(std::move(level));
    }
    return [this, then] {
      paintedWorks_.insert(game_.state().notes.work);
      game_.post([](Playthrough& opened) { opened.setPaused(false); });
      if (then) then();
    };
  };
  replaceTheWorld({"Painting", work});
}

bool Documents::isPainted() const {
  const WorldState& state = game_.state();
  return state.opened && !state.hasGoals() &&
         (paintedWorks_.contains(state.notes.work) || listsDyes(*state.moves));
}

FileWork Documents::opening(const fs::path& path, FollowUp then, Chooser choose) {
  const auto work = [this, path, autosaves = autosave_.folder().path(), then = std::move(then),
                     choose = std::move(choose)](Playthrough& play, const Pulse& pulse) {
    const FileStamp stamp = stampOf(path);
    Reading reading = runAbandonably(pulse, [path](const Pulse&) { return readAnyFile(path); });
    // An autosave is the game's own file, to be neither watched nor saved over.
    std::error_code missing;
    const std::string source =
        fs::equivalent(fs::path(sourceNameOf(path)).parent_path(), autosaves, missing)
            ? ""
            : sourceNameOf(path);
    return take(play, pulse, std::move(reading), source, choose, [this, source, stamp, then] {
      saw(source, stamp);
      if (then) then();
    });
  };
  return {"Opening", work};
}

void Documents::replaceTheWorld(FileWork work) {
  game_.interrupt();
  game_.post(std::move(work));
}

void Documents::open(const fs::path& path, FollowUp then) {
  replaceTheWorld(opening(path, std::move(then)));
}

void Documents::openFirst(const std::string& argument, const fs::path& fallback, bool scripted) {
  const Chooser choose = scripted ? Chooser(legendFor) : Chooser();
  const FollowUp openABlank = [this] { create("", Terrain::Blank, blankSize, 0); };
  const FollowUp fallBack = [this, fallback, openABlank] {
    if (fallback.empty()) return openABlank();
    FileWork first = opening(fallback, {});
    first.otherwise = openABlank;
    game_.post(std::move(first));
  };
  const auto recover = [this, folder = autosave_.folder(), fallBack](
                           Playthrough& play, const Pulse& pulse) -> FollowUp {
    auto [work, told] = runAbandonably(pulse, [folder](const Pulse&) {
      Notices problems;
      std::optional<RecoveredWork> found = folder.recover(problems);
      return std::pair(std::move(found), std::move(problems));
    });
    play.notices().absorb(told);
    if (!work) return FollowUp(fallBack);
    play.history().open(std::move(work->level), work->source);
    play.notices().tell(
        work->paintingIsNewer
            ? "Welcome back. Your painting is under Autosaves, in the list of levels."
            : "Welcome back. This is where you left off.");
    return [this, slot = work->slot, source = work->source, stale = work->sourceIsNewer] {
      autosave_.adopt(slot);
      if (!stale) saw(source, stampOf(source));
    };
  };
  const auto readGiven = [this, argument, choose](Playthrough& play, const Pulse& pulse) {
    return take(play, pulse,
                runAbandonably(pulse, [argument](const Pulse&) { return readArgument(argument); }),
                "", choose, {});
  };
  const FileWork lastWork{"Opening", recover, fallBack};
  if (argument.empty()) return game_.post(lastWork);
  FileWork given = detail::Argument(argument).isFile() ? opening(argument, {}, choose)
                                                       : FileWork{"Opening", readGiven};
  // A script must not go on to type into the player's work.
  given.otherwise = scripted ? fallBack : [this, lastWork] { game_.post(lastWork); };
  game_.post(std::move(given));
}

void Documents::paste(std::string bytes, const char* where, FollowUp then) {
  const auto work = [this, pasted = std::make_shared<const std::string>(std::move(bytes)), where,
                     then = std::move(then)](Playthrough& play, const Pulse& pulse) {
    return take(
        play, pulse,
        runAbandonably(pulse, [pasted, where](const Pulse&) { return readPasted(*pasted, where); }),
        "", {}, then);
  };
  replaceTheWorld({"Opening", work});
}

void Documents::create(std::string title, Terrain terrain, Size size, std::uint64_t seed,
                       Pieces pieces) {
  const auto work = [=, title = std::move(title)](Playthrough& play, const Pulse& pulse) {
    Level level;
    level.title = title;
    level.grid = detail::generate(terrain, size, seed, pulse);
    level.grid.setMaterials(level.materials().under(newestRules, pieces));
    play.history().open(std::move(level));
    return FollowUp();
  };
  replaceTheWorld({"Making the world", work});
}

void Documents::write(const fs::path& path, Version version, Title title, FollowUp then) {
  const bool asSave = version == Version::Save;
  const std::optional<SavePoint> unsaved =
      version == Version::Unsaved ? autosave_.unsaved() : std::nullopt;
  detail::LevelText text = game_.state().text();
  nameAfter(path, title, text);
  if (asSave && text != game_.state().text())
    game_.postAimed([text](Playthrough& play) { play.editor().revise(text); });
  const bool painted = isPainted();
  const auto work = [=, this, then = std::move(then)](Playthrough& play,
                                                      const Pulse& pulse) -> FollowUp {
    const SavePoint saved = unsaved.value_or(play.state());
    const auto level = std::make_shared<Level>(unsaved ? saved.save(pulse)
                                                       : versionOf(play, version, painted, pulse));
    nameAfter(path, title, *level);
    detail::FileDraft draft =
        runAbandonably(pulse, [path, level, source = saved.source](const Pulse& own) {
          return draftOf(path, *level, commentsOf(source), own);
        });
    // The last chance to cancel. Only the commit changes the file.
    pulse();
    draft.commit();
    const std::string file = sourceNameOf(path);
    if (asSave) play.history().setSource(file);
    handOver(path, play.notices());
    return [this, file, whole = asSave || unsaved, saved, stamp = stampOf(path), then] {
      saw(file, stamp);
      if (whole) autosave_.noteSaved(saved);
      if (then) then();
    };
  };
  game_.post(FileWork{.doing = "Saving", .work = work, .keepsWork = true});
}

void Documents::makeShareCode(Version version, std::function<void(const std::string&)> use) {
  const auto work = [version, painted = isPainted(), use = std::move(use)](
                        Playthrough& play, const Pulse& pulse) -> FollowUp {
    return [use, code = encodeShareCode(versionOf(play, version, painted, pulse), pulse)] {
      use(code);
    };
  };
  game_.post(FileWork{"Making the code", work});
}

void Documents::makeShareCode(LevelMaker paint, std::function<void(const std::string&)> use) {
  const auto work = [paint = std::move(paint), use = std::move(use)](
                        Playthrough&, const Pulse& pulse) -> FollowUp {
    return [use, code = encodeShareCode(paint(pulse), pulse)] { use(code); };
  };
  game_.post(FileWork{"Making the code", work});
}

void Documents::savePicture(const Canvas& frame, const fs::path& folder) {
  const auto work = [folder, frame = std::make_shared<const Canvas>(frame)](Playthrough& play,
                                                                            const Pulse& pulse) {
    const fs::path path = freeName(folder, play.state().text().title, ".png");
    runAbandonably(pulse, [=](const Pulse&) { return draftOf(path, encodePng(*frame)); }).commit();
    handOver(path, play.notices());
    return FollowUp();
  };
  game_.post(FileWork{.doing = "Saving", .work = work, .keepsWork = true});
}

template <class MakeLevel>
void Documents::startReplay(const fs::path& folder, const MakeLevel& make, bool painted) {
  if (makingReplay()) return;
  replayWatch_ = {};
  replayDone_ = std::make_shared<std::atomic<float>>(0);
  replay_.start([folder, part = replayDone_, make, painted](const Pulse& pulse) {
    const Level level = make(pulse);
    const Size world = level.grid.size();
    const std::string film = replayOf(
        level, painted ? filmSize(world) : pictureSize(world, 640), 10, pulse,
        [&](float done) { *part = done; }, IfEndless::EndWhereTheyStop);
    const fs::path path = freeName(folder, level.title, ".gif");
    return std::pair(path, draftOf(path, film));
  });
}

void Documents::saveReplay(const fs::path& folder) {
  const bool painted = isPainted();
  const auto make = [painted, save = SavePoint(game_.state())](const Pulse& pulse) {
    return painted ? wholeFromTheStart(save, pulse) : save.playedPart(pulse);
  };
  startReplay(folder, make, painted);
}

void Documents::savePaintedReplay(const fs::path& folder, const LevelMaker& paint) {
  startReplay(folder, paint, true);
}

std::optional<WorkProgress> Documents::replayProgress() const {
  if (!makingReplay()) return std::nullopt;
  return WorkProgress{"Making the GIF", replayWatch_.seconds(), replayDone_->load()};
}

void Documents::cancelReplay() {
  if (makingReplay()) notices_.tell("The replay was cancelled", Notice::Kind::Warning);
  replay_.drop();
}

void Documents::collectReplay() {
  auto [path, draft] = replay_.take();
  const auto work = [file = path, ready = draft](Playthrough& play, const Pulse&) mutable {
    ready.commit();
    handOver(file, play.notices());
    return FollowUp();
  };
  game_.post(FileWork{.doing = "Saving", .work = work, .keepsWork = true});
}

void Documents::tick(double seconds) {
  if (replay_.ready()) notices_.reportFailureOf([this] { collectReplay(); });

  untilNextLook_ -= seconds;
  const std::string& source = game_.state().source;
  // A save under way would look like a change.
  if (untilNextLook_ > 0 || source.empty() || game_.working()) return;
  untilNextLook_ = 0.4;
  const FileStamp stamp = stampOf(source);
  const auto [last, first] = lookedAt_.try_emplace(source, stamp);
  std::error_code gone;
  if (first || std::exchange(last->second, stamp) == stamp || !fs::is_regular_file(source, gone))
    return;
  const FollowUp tell = [this] {
    notices_.tell("The file changed, and was reloaded. Undo brings back what was here.",
                  Notice::Kind::Warning);
  };
  const auto chosen = choices_.find(source);
  const Chooser asBefore = [choice = chosen != choices_.end()
                                         ? std::optional(chosen->second)
                                         : std::nullopt](const Canvas& picture) {
    return choice && choice->material ? *choice : legendFor(picture);
  };
  replaceTheWorld(opening(source, tell, asBefore));
}

}  // namespace scree

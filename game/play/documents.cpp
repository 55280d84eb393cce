#include "game/play/documents.hpp"

#include <fmt/format.h>

#include "engine/scree.hpp"
#include "game/media/pictures.hpp"
#include "game/media/png.hpp"

namespace scree {
namespace fs = std::filesystem;
namespace {

/// The moves that the player has seen, and no more; or all, if nothing has been undone.
Level playedPart(const Session& session) {
  Level level = session.save();
  if (session.position() == session.reached()) return level;
  level.moves = session.movesPlayed();
  level.bookmark = {
      session.level().moves, {std::ssize(level.moves), 0}, {std::ssize(level.moves), 0}};
  return level;
}

}  // namespace

Level readAnyLevel(const fs::path& path) {
  if (lowerCase(path.extension().native()) != ".png") return loadLevel(path);
  Level level;
  level.title = path.stem();
  level.grid = importPng(readFile(path).text(), path);
  return level;
}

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

/// Runs `work` on another thread, and keeps the window alive meanwhile. It must own all it uses.
template <class Work>
bool Documents::aside(Work work) {
  std::future<void> done = std::async(std::launch::async, std::move(work));
  try {
    while (done.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) wait_();
    done.get();
    return true;
  } catch (const Cancelled&) {
    abandoned_.push_back(std::move(done));
  } catch (const std::bad_alloc&) {
    notices_.warn("There is not enough memory for that");
  } catch (const std::runtime_error& error) {
    notices_.warn(error.what());
  }
  return false;
}

void Documents::watch(const std::string& source) {
  std::error_code gone;
  watched_ = source;
  stamp_ = {fs::last_write_time(source, gone), fs::file_size(source, gone)};
}

bool Documents::open(const fs::path& path) {
  const auto level = std::make_shared<Level>();
  if (!aside([level, path] { *level = readAnyLevel(path); })) return false;
  std::error_code gone;
  game_.open(std::move(*level), fs::weakly_canonical(path, gone));
  watch(game_.session().source());
  return true;
}

bool Documents::paste(std::string text) {
  const std::string_view start = trimmed(withoutByteOrderMark(text));
  const bool isLevel = start.find("format") != std::string_view::npos && !isShareCode(start);
  if (!isLevel && !isShareCode(start) && (start.empty() || !wholeNumber(start.substr(0, 1)))) {
    notices_.warn("The clipboard holds no share code, level or contest input");
    return false;
  }
  const auto level = std::make_shared<Level>();
  if (!aside([level, text = std::move(text), isLevel] {
        *level = parseAny(text, isLevel ? "Pasted.toml" : "Pasted");
      }))
    return false;
  game_.open(std::move(*level));
  return true;
}

bool Documents::write(const fs::path& path, Level level) {
  if (!aside([path, level = std::move(level)] { writeFile(path, formatLevel(level)); }))
    return false;
  notices_.tell("Saved " + path.native());
  watch(game_.session().source());
  return true;
}

bool Documents::save(const fs::path& path) {
  if (!write(path, game_.session().save())) return false;
  game_.session().setSource(path);
  watch(path);
  return true;
}

bool Documents::exportLevel(const fs::path& path) { return write(path, game_.asLevel()); }

std::optional<std::string> Documents::shareCode() {
  const auto code = std::make_shared<std::string>();
  if (!aside([code, level = playedPart(game_.session())] { *code = encodeShareCode(level); }))
    return std::nullopt;
  return std::move(*code);
}

fs::path Documents::freeName(const fs::path& folder, std::string_view extension) const {
  std::error_code error;
  fs::create_directories(folder, error);
  for (int number = 1;; ++number) {
    fs::path path = folder / fmt::format("{}-{}{}", fileNameFor(game_.session().level().title),
                                         number, extension);
    if (!fs::exists(path, error)) return path;
  }
}

void Documents::savePicture(const Canvas& frame, const fs::path& folder) {
  const fs::path path = freeName(folder, ".png");
  if (aside([path, frame] { writeFile(path, encodePng(frame)); }))
    notices_.tell("Saved " + path.native());
}

void Documents::saveReplay(const fs::path& folder) {
  if (filming()) return;
  notices_.tell("Making the replay…");
  replay_.start(
      [path = freeName(folder, ".gif"), level = playedPart(game_.session())](const Pulse& pulse) {
        writeFile(path, replayOf(level, pictureSize(level.grid.size(), 640), 10, pulse));
        return path;
      });
}

void Documents::tick(double seconds) {
  try {
    if (replay_.ready()) notices_.tell("Saved " + replay_.take().native());
  } catch (const std::exception& error) {
    notices_.warn(error.what());
  }
  untilNextLook_ -= seconds;
  if (untilNextLook_ > 0) return;
  untilNextLook_ = 0.4;
  const std::string source = game_.session().source();
  const bool known = source == watched_;
  const Stamp before = stamp_;
  watch(source);
  std::error_code gone;
  if (known && stamp_ != before && fs::is_regular_file(source, gone) && open(source)) {
    notices_.tell("The file changed, and was reloaded. Undo brings back what was here.");
  }
}

}  // namespace scree

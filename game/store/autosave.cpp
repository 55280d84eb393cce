#include "game/store/autosave.hpp"

#include <fmt/chrono.h>

#include <random>
#include <utility>

#include "engine/formats/files.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/toml_table.hpp"

namespace scree {
namespace fs = std::filesystem;
namespace {

/// Levels that were only looked at share one file, so that they push no work out of the folder.
constexpr std::string_view onlyLookedAt = "last viewed.toml";

/// The work's own file is named in a comment on the first line, so an autosave is a plain level.
constexpr std::string_view sourceMark = "# source = ";

std::string sourceIn(std::string_view text) {
  if (!text.starts_with(sourceMark)) return {};
  const std::string line = fmt::format("format = 1\n{}", takeUntil(text, '\n').substr(2));
  return parseToml(line, "autosave", 1)["source"].value_or("");
}

}  // namespace

Autosave::Autosave(const fs::path& dataFolder, Notices& notices)
    : folder_(dataFolder / "autosaves"), notices_(notices) {}

std::vector<fs::path> Autosave::files() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, gone)) {
    if (entry.path().extension() == ".toml")
      dated.emplace_back(entry.last_write_time(gone), entry.path());
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> paths(dated.size());
  std::ranges::transform(dated, paths.begin(), [](const auto& entry) { return entry.second; });
  return paths;
}

std::optional<Level> Autosave::recover() {
  std::optional<Level> level;
  for (const fs::path& path : files()) {
    if (!StoredFile(path, notices_).read([&](std::string_view text, const std::string& name) {
          level = parseLevel(text, name);
          recoveredSource_ = sourceIn(text);
        }))
      continue;
    if (path.filename() != onlyLookedAt) superseded_ = path;
    break;
  }
  return level;
}

fs::path Autosave::newName() const {
  // The random part keeps apart the names that two copies choose in one second.
  return folder_ / fmt::format("{:%Y-%m-%d %H.%M.%S} {:08x}.toml",
                               fmt::localtime(std::time(nullptr)), std::random_device()());
}

void Autosave::markSaved(const Session& session) {
  if (std::exchange(worldNumber_, session.worldNumber()) != session.worldNumber())
    firstRevision_ = session.revision();
  source_ = session.source();
  revision_ = session.revision();
  position_ = session.position();
}

void Autosave::begin(const Session& session) {
  bool isWork = !superseded_.empty() || !file_.empty();
  if (session.worldNumber() != worldNumber_) {
    // An edited puzzle starts a new world, and is still the same work.
    isWork = isWork && session.source() == source_;
    superseded_.clear();
    file_.clear();
  }
  markSaved(session);
  isWork = isWork || revision_ != firstRevision_ || source_.empty() ||
           session.moves() != session.level().moves;
  if (isWork && file_.empty()) file_ = newName();
  writing_ = std::async(std::launch::async, [level = session.save(),
                                             file = isWork ? file_ : folder_ / onlyLookedAt,
                                             source = session.source()] {
    const auto start = std::chrono::steady_clock::now();
    fs::create_directories(file.parent_path());
    writeFile(file, fmt::format("{}{}\n{}", sourceMark, tomlString(source), formatLevel(level)));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
}

void Autosave::finish() {
  try {
    // A huge world is saved less often, so that saving takes a tenth of the time at most.
    wait_ = std::max(1.0, 10 * writing_.get());
  } catch (const std::exception& error) {
    notices_.warn(fmt::format("Autosave failed: {}", error.what()));
    revision_ = -1;
    wait_ = 30;
    return;
  }
  std::error_code gone;
  fs::remove(std::exchange(superseded_, {}), gone);
  for (std::vector<fs::path> all = files(); all.size() > filesKept; all.pop_back())
    fs::remove(all.back(), gone);
}

void Autosave::tick(const Session& session, double seconds) {
  if (writing_.valid()) {
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    finish();
  }
  wait_ -= seconds;
  if (wait_ <= 0 && changed(session)) begin(session);
}

void Autosave::flush(const Session& session) {
  if (writing_.valid()) finish();
  if (!changed(session)) return;
  begin(session);
  finish();
}

}  // namespace scree

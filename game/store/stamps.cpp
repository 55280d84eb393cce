#include "game/store/stamps.hpp"

#include "engine/formats/level_file.hpp"
#include "game/store/folders.hpp"
#include "game/store/stored_file.hpp"

namespace scree {

const std::vector<Stamp>& Stamps::list() {
  if (!std::exchange(asked_, true)) {
    reading_.start([folder = folder_](const Pulse& pulse) {
      std::pair<std::vector<Stamp>, Notices> found;
      for (const std::filesystem::path& file : entriesOf(folder)) {
        pulse();
        if (file.extension() != ".toml") continue;
        StoredFile(file).read(found.second, [&](std::string_view text, const std::string& name) {
          found.first.push_back({file, std::make_shared<Grid>(parseLevel(text, name).grid)});
        });
      }
      return found;
    });
  }
  if (reading_.ready()) {
    auto [stored, problems] = reading_.take();
    notices_.absorb(problems);
    std::erase_if(stored, [&](const Stamp& one) {
      return std::ranges::count(stamps_, one.file, &Stamp::file) > 0;
    });
    stamps_.insert(stamps_.begin(), stored.begin(), stored.end());
  }
  return stamps_;
}

void Stamps::add(std::shared_ptr<const Grid> cells) {
  const std::filesystem::path file = folder_ / (nameByTheClock() + ".toml");
  stamps_.push_back({file, cells});
  writes_.submit(file.string(), [file, cells = std::move(cells)](Notices& told) {
    Level level;
    level.grid = *cells;
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(file.parent_path(), reportedByTheWrite);
    told.reportFailureOf([&] { StoredFile(file).write(told, formatLevel(level)); });
  });
}

void Stamps::remove(std::size_t number) {
  const std::filesystem::path file = stamps_.at(number).file;
  stamps_.erase(stamps_.begin() + static_cast<std::ptrdiff_t>(number));
  writes_.submit(file.string(), [file](Notices& told) {
    std::error_code error;
    std::filesystem::remove(file, error);
    if (error) told.fail("cannot remove " + file.string() + ": " + error.message());
  });
}

}  // namespace scree

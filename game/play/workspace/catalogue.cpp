#include "game/play/workspace/catalogue.hpp"

#include <fmt/core.h>

#include "engine/formats/load.hpp"
#include "engine/formats/text.hpp"
#include "engine/platform/system.hpp"
#include "engine/skip/no_end.hpp"
#include "engine/world/drawing.hpp"
#include "game/media/pictures.hpp"
#include "game/store/folders.hpp"
#include "game/store/records.hpp"

namespace scree {
namespace fs = std::filesystem;
namespace {

/// "2-hooks-and-ledges" gives "Hooks and ledges".
std::string titleOf(const fs::path& folder) {
  std::string title = folder.filename().string();
  title.erase(0, std::min(title.size() - 1, title.find_first_not_of("0123456789-")));
  std::ranges::replace(title, '-', ' ');
  title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
  return title;
}

/// A level that is slow to play is shown at its start, so that it holds up no other card.
Canvas thumbnailOf(const Level& level, Position shown, const Pulse& pulse) {
  struct TooSlow : std::exception {};
  constexpr double timeLimit = 2;
  try {
    return pictureOf(level, shown, Catalogue::thumbnailSize, [late = deadline(timeLimit, pulse)] {
      if (late()) throw TooSlow();
    });
  } catch (const TooSlow&) {
    shown = {};
  } catch (const NoEndInSight&) {
    shown = {};
  }
  Level start;
  start.grid = level.grid;
  return pictureOf(start, shown, Catalogue::thumbnailSize, pulse);
}

/// A save that was made in mid-fall is shown before the fall, which is easier to recognise.
Position shownBy(const Bookmark& mark, const std::vector<Move>& moves) {
  if (mark.view.moment == 0) return mark.position;
  const Count last = mark.position.move - 1;
  const auto* const shapes =
      last >= 0 ? detail::shapesOf(&moves.at(static_cast<std::size_t>(last))) : nullptr;
  return {last, shapes != nullptr ? std::ssize(*shapes) : 0};
}

bool isDrawnOn(const fs::path& puzzle) {
  try {
    return loadLevel(puzzle).isPlayedWithInk();
  } catch (const std::runtime_error&) {
    // Its card will say what is wrong.
    return false;
  }
}

Card cardOf(const fs::path& path, const Pulse& pulse) {
  try {
    const Level level = loadLevel(path);
    // A level is shown by what it builds, if its own moves build anything.
    const Position shown = level.bookmark ? shownBy(*level.bookmark, level.moves)
                           : level.isPlayedWithInk()
                               ? Position{static_cast<Count>(placeOfDrawing(level.moves)), 0}
                           : level.moves.empty() ? Position{}
                                                 : Position{std::ssize(level.moves), 0};
    return {level.title,
            level.description,
            level.hasGoals() ? puzzleKey(level) : "",
            level.puzzle.value_or(Puzzle{}).budget,
            thumbnailOf(level, shown, pulse),
            fmt::format("{} × {}, {}", level.grid.size().width, level.grid.size().height,
                        counted(std::ssize(level.moves), "move"))};
  } catch (const std::exception& error) {
    return {path.stem().string(), error.what(), {}, {}, {}};
  }
}

}  // namespace

Catalogue::Catalogue(const fs::path& folder) : folder_(platform::fullPath(folder)) {
  sandboxes_ = entriesOf(folder_ / "sandbox");
  if (!sandboxes_.empty()) opening_ = platform::fullPath(sandboxes_.front()).string();
  std::vector<fs::path> chapters = entriesOf(folder_ / "puzzles");
  // Chapter 10 comes after chapter 9.
  std::ranges::sort(chapters, {}, [](const fs::path& chapter) {
    return std::pair(chapter.filename().string().find_first_not_of("0123456789"), chapter);
  });
  for (const fs::path& chapter : chapters) {
    const std::vector<fs::path> puzzles = entriesOf(chapter);
    chapters_.push_back(
        {titleOf(chapter), puzzles, !puzzles.empty() && isDrawnOn(puzzles.front())});
  }
  for (const fs::path& file : entriesOf(folder_ / "machines"))
    machines_.push_back({titleOf(file.stem()), file});
}

bool Catalogue::ships(const fs::path& path) const {
  return std::ranges::mismatch(folder_, path).in1 == folder_.end();
}

std::optional<fs::path> Catalogue::puzzleAfter(const fs::path& path) const {
  bool passed = false;
  for (const Chapter& chapter : chapters_) {
    for (const fs::path& puzzle : chapter.puzzles) {
      if (passed) return puzzle;
      passed = puzzle == path;
    }
  }
  return std::nullopt;
}

std::shared_ptr<const Card> Catalogue::card(const fs::path& path) {
  if (job_.ready()) cards_[making_] = std::make_shared<Card>(job_.take());
  std::error_code gone;
  const Version version{path, fs::last_write_time(path, gone)};
  if (const auto made = cards_.find(version); made != cards_.end()) return made->second;
  if (!job_.started()) {
    std::erase_if(cards_, [&](const auto& old) { return old.first.first == path; });
    making_ = version;
    job_.start([path](const Pulse& pulse) { return cardOf(path, pulse); });
  }
  return nullptr;
}

}  // namespace scree

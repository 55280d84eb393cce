// Painting the ending in its dialog, by touch.
#include <set>

#include "game/media/ending.hpp"
#include "game/media/png.hpp"
#include "tests/game/screen.hpp"

namespace scree {
namespace {

constexpr Colour leftOfThePhotograph = 0xFF0000;
constexpr Colour rightOfThePhotograph = 0x0000FF;

class PaintingTheEnding : public testing::Test {
 protected:
  PaintingTheEnding() {
    Canvas photograph({8, 8});
    photograph.fill(photograph.bounds(), leftOfThePhotograph);
    photograph.fill({{4, 0}, {8, 8}}, rightOfThePhotograph);
    data.write("photograph.png", encodePng(photograph));
  }

  void start(glm::ivec2 size = Screen::upright, const std::string& moves = "rain 1 40 800") {
    screen.emplace(data, writeBlank(data, {40, 30}, moves), size);
    screen->workspace().panels.touched = true;
  }
  /// The dialog's jobs run by the real clock.
  void waitFor(const std::string& place) {
    for (const Stopwatch watch; !screen->places().contains(place) && watch.seconds() < 20;)
      screen->frames(1, 0);
    EXPECT_TRUE(screen->places().contains(place)) << place;
  }
  void touch(const std::string& place) {
    waitFor(place);
    screen->touch(screen->middleOf(place));
  }
  void open(Action action) {
    screen->run(action);
    if (action == Action::PaintEnding) waitFor("heap");
  }
  /// Between two places in the heap, each from (0, 0) at its top left to (1, 1).
  void drag(glm::vec2 from, glm::vec2 to) {
    const Box heap = screen->places().at("heap");
    const auto pixel = [&](glm::vec2 at) {
      return glm::vec2(heap.low) + at * glm::vec2(heap.size());
    };
    screen->finger(SDL_FINGERDOWN, pixel(from));
    screen->finger(SDL_FINGERMOTION, pixel(to));
    screen->finger(SDL_FINGERUP, pixel(to));
  }
  static Level copied() {
    const std::unique_ptr<char, void (*)(void*)> code(SDL_GetClipboardText(), SDL_free);
    return decodeShareCode(code.get());
  }
  Grid endOfTheLink() {
    touch("Copy code");
    const Level level = copied();
    EXPECT_FALSE(level.bookmark);
    return skip(level.grid, level.moves);
  }
  static Dye dyeAt(const Grid& grid, int column, int height) {
    return grid.dye(grid.indexOf(pointAt(column, height)));
  }
  static Count cellsOf(Dye dye, const Grid& grid) {
    return grid.dyed() ? std::count(grid.dyes(), grid.dyes() + grid.indexCount(), dye) : 0;
  }

  std::vector<std::filesystem::path> keptWork() const {
    std::vector<std::filesystem::path> files =
        AutosaveFolder(Folders{shippedLevels, data.path()}.autosaves()).files();
    std::erase_if(files, std::not_fn(AutosaveFolder::holdsWork));
    return files;
  }
  /// Lets time pass, and waits for whatever that has queued.
  void wait(double seconds) {
    screen->workspace().writes.flush();
    for (int half = 0; half < 2; ++half) {
      screen->frames(1, seconds / 2);
      screen->workspace().writes.flush();
    }
  }
  void writeOnTheHourglass() {
    open(Action::PaintEnding);
    touch("Hourglass");
    waitFor("heap");
    touch("Words");
    screen->type("I");
  }

  TempFolder data;
  std::optional<Screen> screen;
};

TEST_F(PaintingTheEnding, APhotographBecomesALinkInEachMachine) {
  start();
  open(Action::SandPicture);
  touch("file photograph.png");
  for (const char* const machine : {"Hourglass", "Peg board", "Avalanche"}) {
    touch(machine);
    waitFor("heap");
    const Grid end = endOfTheLink();
    EXPECT_EQ(copied().title, machine);
    EXPECT_TRUE(listsDyes(copied().moves));
    EXPECT_GT(end.count(Cell::Rock), 9000);
    EXPECT_EQ(cellsOf(dyeOf(leftOfThePhotograph), end) + cellsOf(dyeOf(rightOfThePhotograph), end),
              end.count(Cell::Rock));
    EXPECT_EQ(rgbOf(dyeAt(end, end.width() / 2 - 9, 20)), leftOfThePhotograph);
    EXPECT_EQ(rgbOf(dyeAt(end, end.width() / 2 + 9, 20)), rightOfThePhotograph);
  }
  EXPECT_EQ(screen->moves(), "rain 1 40 800\n");
}

TEST_F(PaintingTheEnding, APictureThatWasOpenedGoesToAMachineAndOnToThisWorld) {
  start();
  screen->workspace().documents.open(data / "photograph.png");
  screen->frames(Screen::framesToReact);
  touch("as_sand");
  waitFor("choose_a_picture");
  touch("This world");
  waitFor("heap");
  const Grid end = endOfTheLink();
  EXPECT_EQ(cellsOf(dyeOf(leftOfThePhotograph), end), 400);
  EXPECT_EQ(cellsOf(dyeOf(rightOfThePhotograph), end), 400);
}

TEST_F(PaintingTheEnding, AStrokeOutlastsClosingAndIsUndoneAlone) {
  start();
  open(Action::PaintEnding);
  touch("swatch 0");
  drag({0.26F, 0.1F}, {0.26F, 0.9F});
  drag({0.76F, 0.1F}, {0.76F, 0.9F});
  screen->run(Action::Back);
  open(Action::PaintEnding);
  touch("undo_mark");
  const Grid end = endOfTheLink();
  EXPECT_EQ(dyeAt(end, 11, 10), dyeOf(palette::dyes.front()));
  EXPECT_EQ(dyeAt(end, 31, 10), Dye::None);
}

TEST_F(PaintingTheEnding, WordsAreTypedAndDragged) {
  start(Screen::onItsSide);
  open(Action::PaintEnding);
  touch("Words");
  screen->type("I");
  touch("swatch 0");
  const Dye red = dyeOf(palette::dyes.front());
  EXPECT_EQ(dyeAt(endOfTheLink(), 20, 8), red);
  screen->workspace().notices.clear();
  screen->frames(2);
  drag({0.5F, 0.5F}, {0.75F, 0.5F});
  const Grid end = endOfTheLink();
  EXPECT_EQ(dyeAt(end, 20, 8), Dye::None);
  EXPECT_EQ(dyeAt(end, 30, 8), red);
}

TEST_F(PaintingTheEnding, WordsFitThemselvesToTheHeapUntilTheyAreMoved) {
  // The lone grain makes the frame far wider than the block.
  start(Screen::wide, "fill mineral 1 1 16 20, rock 40");
  open(Action::PaintEnding);
  touch("Words");
  screen->type("H");
  screen->type("H");
  const auto paintedColumns = [&] {
    const Grid end = endOfTheLink();
    screen->workspace().notices.clear();
    screen->frames(2);
    std::set<int> columns;
    for (int column = 1; column <= 40; ++column) {
      for (int height = 1; height <= 20; ++height) {
        if (dyeAt(end, column, height) != Dye::None) columns.insert(column);
      }
    }
    return columns;
  };
  const std::set<int> fitted = paintedColumns();
  ASSERT_FALSE(fitted.empty());
  EXPECT_LE(*fitted.begin(), 4);
  EXPECT_GE(*fitted.rbegin(), 13);

  drag({0.2F, 0.5F}, {0.7F, 0.5F});
  touch("words");
  screen->type("H");
  EXPECT_THAT(paintedColumns(), testing::IsEmpty());
}

TEST_F(PaintingTheEnding, ADroppedPictureIsWatchedSharedAutosavedAndUndone) {
  start();
  open(Action::PaintEnding);
  screen->send(
      {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup((data / "photograph.png").c_str())}});
  waitFor("choose_a_picture");
  touch("Watch it fall");
  EXPECT_EQ(screen->workspace().panels.dialog, Dialog::None);
  EXPECT_FALSE(screen->state().paused);
  EXPECT_LT(screen->state().position, screen->state().end());

  screen->run(Action::Skip);
  EXPECT_EQ(rgbOf(dyeAt(screen->workspace().game.stage().resting, 40, 1)), rightOfThePhotograph);
  screen->workspace().game.seek(Position{0, 100});
  screen->run(Action::Copy);
  EXPECT_FALSE(copied().bookmark);
  EXPECT_TRUE(copied().moves == *screen->state().moves);

  screen->workspace().keepWork();
  const auto holdsThePaint = [](const std::filesystem::path& file) {
    return listsDyes(loadLevel(file).moves);
  };
  EXPECT_TRUE(
      std::ranges::any_of(entriesOf(screen->workspace().folders.autosaves()), holdsThePaint));
  // One for the skip, and one for the painting.
  screen->run(Action::Undo);
  screen->run(Action::Undo);
  EXPECT_EQ(screen->moves(), "rain 1 40 800\n");
}

TEST_F(PaintingTheEnding, PaintOutlastsQuittingAtOnceButIsNotWhatIsReopened) {
  start();
  writeOnTheHourglass();
  screen.reset();
  ASSERT_EQ(keptWork().size(), 1);
  const Level kept = loadLevel(keptWork().front());
  EXPECT_EQ(kept.title, "Hourglass");
  EXPECT_TRUE(listsDyes(kept.moves));
  EXPECT_FALSE(kept.bookmark);

  screen.emplace(data, "", Screen::upright);
  EXPECT_EQ(screen->moves(), "rain 1 40 800\n");
  EXPECT_EQ(keptWork().size(), 1);
}

TEST_F(PaintingTheEnding, ASheetHasOneAutosaveThatFollowsItsPaint) {
  start();
  open(Action::PaintEnding);
  wait(3);
  EXPECT_THAT(keptWork(), testing::IsEmpty());
  drag({0.26F, 0.1F}, {0.26F, 0.9F});
  wait(3);
  const std::vector<std::filesystem::path> files = keptWork();
  ASSERT_EQ(files.size(), 1);
  const Level first = loadLevel(files.front());

  drag({0.76F, 0.1F}, {0.76F, 0.9F});
  screen->run(Action::Back);
  wait(0);
  ASSERT_EQ(keptWork(), files);
  EXPECT_FALSE(loadLevel(files.front()) == first);

  open(Action::PaintEnding);
  touch("undo_mark");
  touch("undo_mark");
  wait(3);
  EXPECT_THAT(keptWork(), testing::IsEmpty());
}

TEST_F(PaintingTheEnding, WatchingItFallLeavesOneAutosave) {
  start();
  writeOnTheHourglass();
  wait(3);
  ASSERT_EQ(keptWork().size(), 1);
  touch("Watch it fall");
  screen.reset();
  EXPECT_EQ(keptWork().size(), 1);
  screen.emplace(data, "", Screen::upright);
  EXPECT_TRUE(listsDyes(*screen->state().moves));
}

TEST_F(PaintingTheEnding, APhotographIsAskedForUntilTheSheetHasOne) {
  start();
  writeOnTheHourglass();
  screen->run(Action::Back);
  open(Action::SandPicture);
  ASSERT_TRUE(screen->places().contains("no_picture"));
  touch("file photograph.png");
  waitFor("choose_a_picture");
  screen->run(Action::Back);
  open(Action::SandPicture);
  EXPECT_FALSE(screen->places().contains("no_picture"));
}

TEST_F(PaintingTheEnding, ProgressKeepsClearOfTheDialog) {
  for (const glm::ivec2 size : {Screen::upright, Screen::onItsSide, Screen::wide}) {
    screen.reset();
    start(size);
    open(Action::PaintEnding);
    screen->workspace().documents.savePaintedReplay(data.path(), [](const Pulse& pulse) -> Level {
      for (;;) pulse();
    });
    screen->frames(4);
    const Box progress = screen->places().at("progress");
    EXPECT_TRUE(progress.clipped(screen->places().at("dialog")).empty()) << size.x;
    EXPECT_LE(progress.high.y, size.y);
  }
}

TEST_F(PaintingTheEnding, TheGifLoops) {
  start(Screen::upright, "rock 20 3");
  open(Action::PaintEnding);
  drag({0.1F, 0.5F}, {0.9F, 0.5F});
  touch("Save GIF");
  while (screen->workspace().documents.makingReplay()) screen->frames(1);
  screen->frames(1);
  // The extension that asks for a number of loops, and 0 for no end.
  EXPECT_THAT(data.read("pictures/level-1.gif"),
              testing::HasSubstr(std::string("NETSCAPE2.0\x03\x01\0\0", 15)));
}

TEST_F(PaintingTheEnding, AWorldWithNothingToPaintOffersNothing) {
  start(Screen::upright, "rock 20 30 of water");
  screen->run(Action::PaintEnding);
  waitFor("no_ending");
  touch("Watch it fall");
  EXPECT_EQ(screen->workspace().panels.dialog, Dialog::Ending);
}

}  // namespace
}  // namespace scree

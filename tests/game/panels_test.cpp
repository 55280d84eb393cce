// What a finger or a click on a panel does, and what the panels leave in view.
#include "game/play/frames/audit.hpp"
#include "tests/game/screen.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

class OnScreen : public testing::TestWithParam<glm::ivec2> {
 protected:
  /// Two goals side by side, under a bar that a stick from the left along row 4 would free.
  fs::path puzzle(const std::string& budget = "actions = 2") const {
    return data.write("puzzle.toml",
                      "format = 2\ndescription = 'Bring it down.'\n"
                      "grid = '''\n#########\n......*.#\n.....**.#\n.........\n.........\n'''\n"
                      "[budget]\n" +
                          budget +
                          "\n"
                          "[[goals]]\nkind = 'mineral'\ncells = [[6, 1, 7, 1]]\n"
                          "[[goals]]\nkind = 'clear'\ncells = [[6, 3, 7, 3]]\n"
                          "[[goals]]\nkind = 'clear'\ncells = [[6, 3, 7, 3]]\n");
  }
  static void expectApart(const Screen& screen, const std::vector<std::string>& names) {
    for (const std::string& one : names) {
      for (const std::string& other : names) {
        EXPECT_TRUE(one == other ||
                    screen.places().at(one).clipped(screen.places().at(other)).empty())
            << one << " covers " << other;
      }
    }
  }

  TempFolder data;
};

TEST_P(OnScreen, ATouchOnWordsOrOutsideTheRowsThrowsNothing) {
  Screen screen(data, puzzle(), GetParam());
  screen.touch(screen.middleOf("title"));
  if (GetParam() != Screen::onItsSide) screen.touch(screen.middleOf("tips"));
  if (GetParam() == Screen::upright) screen.touch(screen.pixelOf(pointAt(2, -1)));
  screen.workspace().notices.fail("Something");
  screen.frames(3);
  screen.touch(screen.middleOf("notices"));
  EXPECT_THAT(screen.workspace().notices.list(), testing::IsEmpty());
  screen.watch();
  EXPECT_EQ(screen.moves(), "");
}

TEST_P(OnScreen, AFingerReachesTheHeavyStickAndTheBombAtTheCursor) {
  Screen screen(data, writeBlank(data, {40, 30}, "fill mineral 10 1 30 12"), GetParam());
  screen.watch();
  screen.touch(screen.middleOf("stick 4"));
  screen.touch(screen.pixelOf(pointAt(3, 6)));
  screen.watch();
  screen.touch(screen.middleOf("tool_bomb"));
  expectApart(screen, {"stick 4", "tool_bomb", "edit"});
  screen.touch(screen.pixelOf(pointAt(20, 11)));
  screen.watch();
  EXPECT_THAT(screen.moves(), testing::EndsWith("heavy left 6 3\nblast 20 11 3\n"));
}

TEST_P(OnScreen, APuzzleHasNoBombAtTheCursor) {
  Screen screen(data, puzzle(), GetParam());
  EXPECT_FALSE(screen.places().contains("tool_bomb"));
  screen.press(SDL_SCANCODE_Z, SDLK_z);
  EXPECT_TRUE(screen.workspace().toolbox.holds(ToolKind::Stick));
}

TEST_P(OnScreen, ALetterIsKeptThoughTheTypingEndsInItsFrame) {
  for (const bool finger : {false, true}) {
    Screen screen(data, puzzle(), GetParam());
    const auto press = [&](glm::vec2 pixel) { finger ? screen.touch(pixel) : screen.click(pixel); };
    screen.run(Action::Edit);
    press(screen.middleOf("title_field"));
    screen.frames(3);
    Screen::queueText("s");
    press(screen.pixelOf(pointAt(2, 2)));
    screen.frames(3);
    EXPECT_EQ(screen.state().text().title, "puzzles") << "by finger: " << finger;
    EXPECT_FALSE(SDL_IsTextInputActive());
  }
}

class TypingATitle : public testing::Test {
 protected:
  TypingATitle() {
    screen.run(Action::Edit);
    screen.click(screen.middleOf("title_field"));
  }
  std::string title() {
    screen.frames(20);
    return screen.state().text().title;
  }

  TempFolder data;
  Screen screen{data, data.write("a.toml", "format = 1\ngrid = '...'\n"), Screen::wide};
};

TEST_F(TypingATitle, AChordCountsThoughItIsOverBeforeItsFrame) {
  Screen::queueKey(SDLK_a, KMOD_LCTRL);
  Screen::queueText("dune");
  Screen::queueKey(SDLK_LEFT, KMOD_LCTRL);
  Screen::queueText("red ");
  EXPECT_EQ(title(), "red dune");
}

TEST_F(TypingATitle, EscapeEndsItAndKeepsTheWords) {
  Screen::queueText(" dune");
  Screen::queueKey(SDLK_ESCAPE);
  EXPECT_EQ(title(), "a dune");
  EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(TypingATitle, ItCanBeSavedAtOnce) {
  Screen::queueText(" dune");
  Screen::queueKey(SDLK_s, KMOD_LCTRL | KMOD_LSHIFT);
  EXPECT_EQ(title(), "a dune");
  EXPECT_EQ(screen.workspace().panels.dialog, Dialog::SaveAs);
}

TEST_P(OnScreen, TheFirstBubbleCutsTheThreadAndTheSecondSkips) {
  for (const bool finger : {false, true}) {
    const TempFolder fresh;
    Screen screen(fresh, "", GetParam());
    const auto press = [&] {
      finger ? screen.touch(screen.middleOf("prompt")) : screen.click(screen.middleOf("prompt"));
    };
    screen.watch();
    press();
    for (int frame = 0;
         frame < 60 && screen.workspace().tutorial.prompt() != Tutorial::Prompt::Skip; ++frame)
      screen.frames(1, 0.1);
    ASSERT_EQ(screen.workspace().tutorial.prompt(), Tutorial::Prompt::Skip);
    screen.frames(2);
    press();
    EXPECT_TRUE(screen.state().finished);
    EXPECT_EQ(screen.state().moves->size(), 1U);
  }
}

TEST_P(OnScreen, APinchLeavesNothingBehindWithAnyTool) {
  Screen screen(data, writeBlank(data, {40, 40}, "fill wall 1 1 9 1"), GetParam());
  screen.watch();
  for (const Tool& tool : builtInTools()) {
    if (!tool.onTheBar()) continue;
    screen.workspace().toolbox.choose(tool);
    screen.run(Action::Fit);
    const glm::vec2 middle = screen.pixelOf(pointAt(20, 30));
    screen.finger(SDL_FINGERDOWN, middle);
    screen.finger(SDL_FINGERMOTION, middle - glm::vec2(20, 0));
    screen.frames(4);
    screen.finger(SDL_FINGERDOWN, middle + glm::vec2(30, 0), 1);
    screen.finger(SDL_FINGERMOTION, middle + glm::vec2(60, 0), 1);
    for (const SDL_FingerID finger : {0, 1}) screen.finger(SDL_FINGERUP, middle, finger);
    screen.frames(4);
    EXPECT_EQ(screen.moves(), "fill wall 1 1 9 1\n") << tool.label;
    EXPECT_TRUE(screen.state().finished && !screen.state().canRedo) << tool.label;
    EXPECT_THAT(screen.workspace().game.stage().taps, testing::IsEmpty());
  }
}

TEST_P(OnScreen, ANoticeDoesNotMoveTheWorldUnderAFinger) {
  Screen screen(data, writeBlank(data, {30, 130}), GetParam());
  const glm::vec2 pixel = screen.pixelOf(pointAt(2, 40));
  screen.finger(SDL_FINGERDOWN, pixel);
  for (const char* const words : {"One", "Two", "Three"}) screen.workspace().notices.fail(words);
  screen.frames(4);
  EXPECT_EQ(screen.pixelOf(pointAt(2, 40)), pixel);
  screen.finger(SDL_FINGERUP, pixel);
  screen.watch();
  EXPECT_EQ(screen.moves(), "left 40\n");
  EXPECT_NE(screen.pixelOf(pointAt(2, 40)), pixel) << "now it makes room";
}

TEST_P(OnScreen, AHintTakesUpItsToolShowsItsTargetAndIsCoveredByNothing) {
  Screen screen(data, puzzle("actions = 2\npour = 1\ntorches = 1"), GetParam());
  Workspace& workspace = screen.workspace();
  workspace.toolbox.choose(toolOf(ToolKind::Pour));
  workspace.toolbox.stickKind = StickKind::Torch;
  screen.run(Action::Hint);
  screen.watch();
  EXPECT_TRUE(workspace.toolbox.holds(ToolKind::Stick));
  EXPECT_EQ(workspace.toolbox.stickKind, StickKind::Plain);
  expectApart(screen, {"hinted", "goal 1", "goal 2", "goal 3", "hint", "title"});

  workspace.camera().zoomAt(workspace.camera().toPixel({0, 0}), 20);
  workspace.camera().centreOn({0, 0});
  ASSERT_FALSE(workspace.camera().visible().contains(pointAt(7, 4)));
  screen.run(Action::Hint);
  screen.watch();
  // On its line, though nearer to the other side.
  screen.touch(screen.pixelOf(pointAt(6, 4)));
  screen.watch();
  EXPECT_EQ(screen.moves(), "left 4\n");
  expectApart(screen, {"outcome", "hint", "toolbar"});
}

TEST_P(OnScreen, ALossCoversNeitherHintNorTheGoals) {
  Screen screen(data, puzzle("actions = 1"), GetParam());
  screen.touch(screen.pixelOf(pointAt(1, 1)));
  screen.watch();
  expectApart(screen, {"outcome", "hint", "goal 1", "goal 2"});
  EXPECT_LE(screen.places().at("restart").high.x, GetParam().x);
}

TEST_P(OnScreen, AnAutosaveIsDeletedByASecondPressUnlessItIsOpen) {
  const fs::path old = data.write("autosaves/old.toml", formatLevel(levelOf("*")));
  Screen screen(data, writeBlank(data, {3, 3}), GetParam());
  Workspace& workspace = screen.workspace();
  screen.touch(screen.pixelOf(pointAt(1, 1)));
  screen.watch();
  workspace.keepWork();
  workspace.panels.dialog = Dialog::Autosaves;
  screen.frames(4);
  for (const fs::path& file : {data / "autosaves" / (workspace.autosave.keptIn() + ".toml"), old}) {
    for (int press = 0; press < 2; ++press) {
      EXPECT_TRUE(fs::exists(file));
      screen.touch(screen.middleOf("delete " + file.filename().string()));
      workspace.writes.flush();
    }
    EXPECT_EQ(fs::exists(file), file != old);
    workspace.notices.clear();
    screen.frames(2);
  }
}

TEST_P(OnScreen, ANoticeCoversNoDialog) {
  Screen screen(data, puzzle(), GetParam());
  for (const char* const words : {"One", "Two"}) screen.workspace().notices.fail(words);
  for (const Dialog dialog : {Dialog::Levels, Dialog::NewWorld, Dialog::Settings}) {
    screen.workspace().panels.dialog = dialog;
    screen.frames(4);
    expectApart(screen, {"dialog", "notices"});
  }
}

INSTANTIATE_TEST_SUITE_P(EachShape, OnScreen,
                         testing::Values(Screen::upright, Screen::onItsSide, Screen::wide));

TEST(Autosaves, AreDatedInWords) {
  const TempFolder data;
  EXPECT_THAT(AutosaveFolder::dateOf(data.write("any.toml", "")),
              testing::MatchesRegex("[0-9]{1,2} [A-Z][a-z]{2} 2[0-9]{3}, [0-9]{2}:[0-9]{2}"));
}

TEST(Panels, AGifShowsItsProgressUntilItIsSaved) {
  const TempFolder data;
  Screen screen(data, writeBlank(data, {40, 40}, "rock 20 300"), Screen::wide);
  screen.watch();
  const Documents& documents = screen.workspace().documents;
  commandFor(Action::Replay).run(screen.workspace());
  std::vector<float> shown;
  for (screen.frames(1); documents.makingReplay(); screen.frames(1)) {
    EXPECT_TRUE(screen.places().contains("progress"));
    shown.push_back(documents.replayProgress().value().done.value());
  }
  ASSERT_TRUE(std::ranges::is_sorted(shown));
  EXPECT_LT(shown.front(), shown.back());
  screen.frames(2);
  EXPECT_FALSE(screen.places().contains("progress"));
}

TEST(Panels, SkipCallsWhatWasPouredByItsName) {
  const TempFolder data;
  for (const auto& [moves, words] : {std::pair("drop 2 3 4 of water", "4 drops of water in"),
                                     std::pair("rock 2 3", "3 rocks in")}) {
    Table table(data, writeBlank(data, {3, 3}, moves));
    table.run(Action::Skip);
    EXPECT_THAT(table.told(), testing::StartsWith(words));
  }
}

TEST(Panels, TheHashesGoWithTheMovesThatTheyAreOf) {
  const TempFolder data;
  Table table(data, writeLevel(data, "***"));
  table.click(pointAt(1, 1));
  Audit audit;
  audit.start(table.state());
  while (audit.running()) audit.report(table.state());
  EXPECT_TRUE(audit.report(table.state()));
  table.run(Action::Undo);
  EXPECT_FALSE(audit.report(table.state()));
}

}  // namespace
}  // namespace scree

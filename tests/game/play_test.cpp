// Playing, building, puzzles and sharing, through the commands and the hand.
#include "tests/game/table.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class Play : public testing::Test {
 protected:
  TempFolder folder;
};

TEST_F(Play, SkipSaysWhatItDidAndItsUndoReturnsPaused) {
  Table table(
      folder,
      folder.write("big.toml", "format = 1\nwidth = 200\nheight = 100\nmoves = 'rock 100 5000'"));
  for (int frame = 0; frame < 10; ++frame) table.desk.tick(0.05);
  const Position pressed = table.desk.game.session().position();
  table.run(Action::Skip);
  EXPECT_THAT(table.told(), HasSubstr(counted(5000 - pressed.part, "rock") + " in "));
  EXPECT_EQ(table.shown().count(Cell::Rock), 5000);
  table.run(Action::Undo);
  table.watch();
  EXPECT_EQ(table.desk.game.session().position(), pressed);
  EXPECT_EQ(table.shown().count(Cell::Rock), pressed.part);
}

TEST_F(Play, ACancelledSkipPausesOnATrueState) {
  Table table(folder,
              folder.write("big.toml",
                           "format = 1\nwidth = 900\nheight = 900\nmoves = 'rain 1 900 700000'"));
  table.cancels = true;
  table.run(Action::Skip);
  const Session& session = table.desk.game.session();
  EXPECT_TRUE(table.desk.game.paused());
  EXPECT_LT(session.position(), session.end());
  EXPECT_EQ(table.shown(), skip(session.level().grid, session.movesPlayed()));
}

TEST_F(Play, AHeldButtonIsOneGesture) {
  Table table(folder, writeLevel(folder, "......... ......... ....***** ....*****"));
  for (const Tool tool : {Tool::Stick, Tool::Pour}) {
    table.desk.chooseTool(tool);
    table.desk.hand.pointTo(pointAt(2, tool == Tool::Stick ? 1 : 4));
    table.desk.hand.press({});
    for (int frame = 0; frame < 12; ++frame) table.desk.tick(0.05);
    table.desk.hand.release();
    EXPECT_EQ(table.moves(),
              tool == Tool::Stick ? "left 1\nleft 1\nleft 1\nleft 1\n" : "rock 2 8\n");
    table.run(Action::Undo);
    EXPECT_EQ(table.moves(), "");
  }
}

TEST_F(Play, BrushesPaintOnReleaseInEveryForm) {
  Table table(folder, writeLevel(folder, "..... ..... ....."));
  table.run(Action::WallTool);
  table.drag(pointAt(3, 1), pointAt(3, 3));
  table.run(Action::RockTool);
  table.run(Action::NextForm);
  table.drag(pointAt(1, 3), pointAt(2, 3));
  table.run(Action::MineralTool);
  table.run(Action::NextForm);
  table.click(pointAt(5, 3));
  EXPECT_EQ(table.shown(), gridOf("..#** ..#** oo#**"));
  table.desk.hand.pointTo(pointAt(3, 2));
  table.run(Action::Pick);
  EXPECT_EQ(table.desk.hand.tool, Tool::Wall);
}

TEST_F(Play, ABadFileOrCodeLeavesTheWorldAlone) {
  Table table(folder, writeLevel(folder, "*. *o"));
  EXPECT_FALSE(table.desk.documents.open(folder.write("bad.toml", "format = 1\ngrid = '.?'")));
  EXPECT_THAT(table.told(), HasSubstr("bad.toml:2: unknown character"));
  table.run(Action::Copy);
  table.copied.resize(table.copied.size() - 9);
  table.run(Action::Paste);
  EXPECT_THAT(table.told(), HasSubstr("damaged"));
  EXPECT_EQ(table.shown(), gridOf("*. *o"));
  EXPECT_FALSE(table.desk.game.session().canUndo());
}

TEST_F(Play, ACodeCarriesTheLevelAndTheMovesPlayed) {
  Table sender(folder, writeLevel(folder, "*. *. *."));
  sender.click(pointAt(1, 1));
  sender.run(Action::Copy);
  const TempFolder elsewhere;
  Table receiver(elsewhere);
  receiver.copied = sender.copied;
  receiver.run(Action::Paste);
  EXPECT_EQ(receiver.shown(), gridOf(".. *. *."));
  EXPECT_EQ(receiver.moves(), "left 1\n");
  receiver.copied = "2 2\n..\nX.\n1\n1\n";
  receiver.run(Action::Paste);
  receiver.watch();
  EXPECT_EQ(receiver.shown(), gridOf("o. #."));
}

TEST_F(Play, ALevelChangedOnDiskReloadsUndoablyButItsOwnSaveDoesNot) {
  Table table(folder, writeLevel(folder, "** **"));
  table.click(pointAt(1, 2));
  table.run(Action::Save);
  table.desk.tick(1);
  EXPECT_THAT(table.told(), HasSubstr("Saved"));
  writeLevel(folder, "###");
  table.desk.tick(1);
  EXPECT_EQ(table.shown(), gridOf("###"));
  table.run(Action::Undo);
  table.desk.tick(1);
  EXPECT_EQ(table.shown(), gridOf(".* **"));
}

TEST_F(Play, AShippedLevelIsNeverSavedOver) {
  Table table(folder);
  table.run(Action::Save);
  EXPECT_EQ(table.desk.dialog, Dialog::SaveAs);
}

TEST_F(Play, ATitleCannotLeadAPictureOutOfItsFolder) {
  Table table(folder,
              folder.write("t.toml", "format = 1\nwidth = 4\nheight = 4\ntitle = '../%s ## 동굴'"));
  table.run(Action::Picture);
  EXPECT_THAT(folder.files(), testing::Contains("pictures/s-동굴-1.png"));
}

TEST_F(Play, HintsLeadThroughTheFirstChapterToThreeStars) {
  const Chapter chapter = Catalogue(shippedLevels).chapters().front();
  Table table(folder, chapter.puzzles.front());
  for (const std::filesystem::path& puzzle : chapter.puzzles) {
    table.watch();
    ASSERT_EQ(table.desk.game.session().source(), puzzle);
    table.run(Action::WallTool);
    EXPECT_FALSE(table.desk.hand.builds());
    const Attempt& attempt = *table.desk.game.attempt();
    while (!table.desk.showsWin()) {
      table.run(Action::Hint);
      table.watch();
      table.desk.game.act(Move(attempt.hint().value()));
      table.watch();
    }
    Notices notices;
    const Records reread(folder.path(), notices);
    ASSERT_NE(reread.find(attempt.key()), nullptr);
    EXPECT_EQ(starsFor(attempt.budget(), reread.find(attempt.key())->actions), 3);
    table.run(Action::NextPuzzle);
  }
}

TEST_F(Play, AnAuthorSetsAGoalAndRecordsASolutionByPlayingIt) {
  Table table(folder, writeLevel(folder, "..#.. ..... ..... ..... ....."));
  table.run(Action::Edit);
  table.drag(pointAt(3, 4), pointAt(3, 3));
  table.desk.chooseTool(Tool::Goal);
  table.click(pointAt(3, 1));
  table.run(Action::Pause);
  table.watch();
  ASSERT_NE(table.desk.game.attempt(), nullptr);
  table.click(pointAt(1, 4));
  EXPECT_TRUE(table.desk.showsWin());
  ASSERT_TRUE(table.desk.documents.exportLevel(folder / "made.toml"));
  const Level made = loadLevel(folder / "made.toml");
  EXPECT_EQ(made.grid, gridOf("..#.. ..*.. ..*.. ..... ....."));
  EXPECT_EQ(faultInSolution(made), std::nullopt);
  EXPECT_EQ(made.puzzle.value().budget.par, 1);
}

TEST_F(Play, UndoReturnsFromEditingAPuzzleToTheAttempt) {
  Table table(folder, Catalogue(shippedLevels).chapters().back().puzzles.back());
  table.click(pointAt(1, 1));
  table.run(Action::Edit);
  EXPECT_EQ(table.moves(), "");
  table.run(Action::Undo);
  ASSERT_NE(table.desk.game.attempt(), nullptr);
  EXPECT_EQ(table.desk.game.attempt()->actions().size(), 1U);
}

TEST(Keys, FollowTheLayout) {
  const auto actionOf = [](SDL_Scancode place, SDL_Keycode typed, Uint16 held = 0) {
    const Command* const command = commandFor(SDL_Keysym{place, typed, held, 0});
    return command == nullptr ? std::nullopt : std::optional(command->action);
  };
  EXPECT_EQ(actionOf(SDL_SCANCODE_Z, 'z', KMOD_LCTRL | KMOD_LSHIFT), Action::Redo);
  EXPECT_EQ(actionOf(SDL_SCANCODE_Y, 'z', KMOD_LCTRL), Action::Undo) << "German";
  EXPECT_EQ(actionOf(SDL_SCANCODE_RIGHTBRACKET, '+'), Action::Faster) << "German";
  EXPECT_EQ(actionOf(SDL_SCANCODE_6, '-'), Action::EraseTool) << "French";
  EXPECT_EQ(actionOf(SDL_SCANCODE_Z, 0x44F, KMOD_LCTRL), Action::Undo) << "Russian";
  EXPECT_EQ(actionOf(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE), Action::Back);
}

}  // namespace
}  // namespace scree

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
  for (int frame = 0; frame < 10; ++frame) table.tick(0.05);
  const Position pressed = table.state().position;
  const std::size_t inTheAir = table.game.stage().grains.size();
  table.run(Action::Skip);
  EXPECT_THAT(table.told(), HasSubstr(counted(5000 - pressed.part, "rock") + " in "));
  EXPECT_EQ(table.shown().count(Cell::Rock), 5000);
  table.run(Action::Undo);
  table.watch();
  EXPECT_EQ(table.state().position, pressed);
  EXPECT_EQ(table.game.stage().grains.size(), inTheAir);
  EXPECT_GT(inTheAir, 0U);
}

TEST_F(Play, AHeldButtonIsOneGesture) {
  Table table(folder, writeLevel(folder, "......... ......... ....****# ....****#"));
  for (const ToolKind tool : {ToolKind::Stick, ToolKind::Pour}) {
    table.toolbox.choose(toolOf(tool));
    table.toolbox.pointTo(pointAt(2, tool == ToolKind::Stick ? 1 : 4));
    table.toolbox.press({});
    for (int frame = 0; frame < 12; ++frame) table.tick(0.05);
    table.toolbox.release();
    table.watch();
    EXPECT_EQ(table.moves(),
              tool == ToolKind::Stick ? "left 1\nleft 1\nleft 1\nleft 1\n" : "rock 2 8\n");
    table.run(Action::Undo);
    EXPECT_EQ(table.moves(), "");
  }
}

TEST_F(Play, BrushesPaintOnReleaseInEveryForm) {
  Table table(folder, writeLevel(folder, "..... ..... ....."));
  table.toolbox.choose(brushOf(Cell::Wall));
  table.drag(pointAt(3, 1), pointAt(3, 3));
  table.toolbox.choose(brushOf(Cell::Rock));
  table.run(Action::NextForm);
  table.drag(pointAt(1, 3), pointAt(2, 3));
  table.toolbox.choose(brushOf(Cell::Mineral));
  table.run(Action::NextForm);
  table.click(pointAt(5, 3));
  EXPECT_EQ(table.shown(), gridOf("..#** ..#** oo#**"));
  table.toolbox.pointTo(pointAt(3, 2));
  table.run(Action::Pick);
  EXPECT_EQ(table.toolbox.tool().material, Cell::Wall);
}

TEST_F(Play, ABadFileOrCodeLeavesTheWorldAlone) {
  Table table(folder, writeLevel(folder, "*. *o"));
  table.open(folder.write("bad.toml", "format = 1\ngrid = '.?'"));
  EXPECT_THAT(table.told(), HasSubstr("bad.toml:2: unknown character"));
  table.run(Action::Copy);
  table.copied.resize(table.copied.size() - 9);
  table.run(Action::Paste);
  EXPECT_THAT(table.told(), HasSubstr("damaged"));
  EXPECT_EQ(table.shown(), gridOf("*. *o"));
  EXPECT_FALSE(table.workspace.state().canUndo);
}

TEST_F(Play, AnErrorGoesWithTheNextSuccess) {
  Table table(folder, folder / "gone.toml");
  EXPECT_THAT(table.told(), HasSubstr("cannot read")) << "the level opened in its place is none";
  table.run(Action::Paste);
  EXPECT_THAT(table.told(), HasSubstr("holds no text or picture"));
  table.open(writeLevel(folder, "*"));
  EXPECT_EQ(table.told(), "");
}

TEST_F(Play, ACodeOnTheCommandLineOpens) {
  EXPECT_EQ(Table(folder, "'" + encodeShareCode(levelOf("*o")) + "'").shown(), gridOf("*o"));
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
  table.tick(1);
  EXPECT_THAT(table.told(), HasSubstr("Saved"));
  writeLevel(folder, "###");
  table.tick(1);
  EXPECT_EQ(table.shown(), gridOf("###"));
  table.run(Action::Undo);
  table.tick(1);
  EXPECT_EQ(table.shown(), gridOf(".* **"));
}

TEST_F(Play, AShippedLevelIsNeverSavedOver) {
  Table table(folder);
  table.run(Action::Save);
  EXPECT_EQ(table.workspace.panels.dialog, Dialog::SaveAs);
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
    ASSERT_EQ(table.state().source, puzzle);
    table.toolbox.choose(brushOf(Cell::Wall));
    EXPECT_FALSE(table.toolbox.holds(ToolKind::Brush));
    while (!table.state().showsWin()) {
      table.run(Action::Hint);
      table.watch();
      table.play([move = table.game.world().hints.move().value()](Playthrough& play) {
        play.turns().take(move);
      });
      table.watch();
    }
    table.workspace.writes.flush();
    const AttemptState& attempt = *table.state().attempt;
    const Records reread(folder.path(), table.workspace.notices, table.workspace.writes);
    ASSERT_NE(reread.find(attempt.key), nullptr);
    EXPECT_EQ(starsFor(attempt.budget, reread.find(attempt.key)->actions), 3);
    table.run(Action::NextPuzzle);
  }
}

TEST_F(Play, AnAuthorSetsAGoalAndRecordsASolutionByPlayingIt) {
  Table table(folder, writeLevel(folder, "..#.. ..... ..... ..... ....."));
  table.run(Action::Edit);
  table.drag(pointAt(3, 4), pointAt(3, 3));
  table.toolbox.choose(toolOf(ToolKind::Goal));
  table.click(pointAt(3, 1));
  table.run(Action::Pause);
  table.watch();
  ASSERT_NE(table.state().attempt, nullptr);
  table.click(pointAt(1, 4));
  EXPECT_TRUE(table.state().showsWin());
  table.write(folder / "made.toml", Documents::Version::Export);
  table.tick(0);
  const Level made = loadLevel(folder / "made.toml");
  EXPECT_EQ(made.grid, gridOf("..#.. ..*.. ..*.. ..... ....."));
  EXPECT_EQ(faultInSolution(made), std::nullopt);
  EXPECT_EQ(made.puzzle.value().budget.par, 1);
}

TEST_F(Play, UndoReturnsFromEditingAPuzzleToTheAttempt) {
  Table table(folder, Catalogue(shippedLevels).chapters().front().puzzles.back());
  table.click(pointAt(1, 1));
  table.run(Action::Edit);
  EXPECT_EQ(table.moves(), "");
  table.run(Action::Undo);
  ASSERT_NE(table.state().attempt, nullptr);
  EXPECT_EQ(table.state().attempt->actions.size(), 1U);
}

TEST_F(Play, EveryMaterialHasABrushAndKeysThreeToSixKeepTheirs) {
  for (const Material& material : builtInMaterials().rows()) {
    Table table(folder, writeLevel(folder, material.cell == Cell::Mineral ? "." : "*"));
    table.paint(material.cell, pointAt(1, 1));
    EXPECT_EQ(table.shown()[pointAt(1, 1)], material.cell);
  }
  for (int digit = 3; const Cell material : {Cell::Wall, Cell::Mineral, Cell::Rock, Cell::Empty}) {
    const auto place = static_cast<SDL_Scancode>(SDL_SCANCODE_1 + digit - 1);
    EXPECT_EQ(Keymap({}).commandFor(SDL_Keysym{place, '0' + digit++, 0, 0})->tool,
              &brushOf(material));
  }
}

TEST_F(Play, AnyShapeCanBeDrawnAtAnyMomentOfAReplayedPour) {
  for (int tenths = 0; tenths < 60; tenths += 7) {
    Table table(folder, std::string(faults) + "act-in-a-replayed-pour.toml");
    for (int tenth = 0; tenth < tenths; ++tenth) table.tick(0.1);
    table.toolbox.choose(brushOf(Cell::Wall));
    table.toolbox.form = static_cast<BrushForm>(1 + tenths % (brushForms - 1));
    table.toolbox.pointTo(pointAt(20, 60));
    table.toolbox.press({});
    table.toolbox.pointTo(pointAt(30, 70));
    table.toolbox.release();
    table.tick(0);
    EXPECT_EQ(table.told(),
              "This world is from an older Scree. From here on it plays by today's rules.\n");
    EXPECT_GT(table.shown().count(Cell::Wall), 20);
    const Level saved = table.state().save({});
    EXPECT_EQ(parseLevel(formatLevel(saved), "save").moves, saved.moves);
  }
}

TEST_F(Play, ACommandThatFailsIsToldAndLeavesTheWorldAsItWas) {
  const std::array<Game::Command, 3> firstHalves{
      [](Playthrough& play) {
        play.live().paint({Cell::Wall, rectAt(1, 1, 9, 2)});
      },
      [](Playthrough& play) {
        play.live().draw({Cell::Wall, 3}, std::array{pointAt(5, 5)});
      },
      &Playthrough::skip};
  for (const Game::Command& firstHalf : firstHalves) {
    Table table(folder, writeBlank(folder, {9, 60}, "fill rock 3 50 6 59"));
    table.pauseAfter(0.2);
    const Grid before = table.everything();
    const std::string moves = table.moves();
    table.play([&](Playthrough& play) {
      firstHalf(play);
      throw std::logic_error("a slip");
    });
    EXPECT_THAT(table.told(), HasSubstr("nothing has changed: a slip"));
    EXPECT_EQ(table.moves(), moves);
    EXPECT_EQ(table.everything(), before);
    table.run(Action::Skip);
    EXPECT_EQ(table.shown().count(Cell::Rock), 40);
  }
}

TEST(Keys, FollowTheLayout) {
  const auto actionOf = [](SDL_Scancode place, SDL_Keycode typed, Uint16 held = 0) {
    const Command* const command = Keymap({}).commandFor(SDL_Keysym{place, typed, held, 0});
    return command == nullptr ? std::nullopt : std::optional(command->action);
  };
  EXPECT_EQ(actionOf(SDL_SCANCODE_Z, 'z', KMOD_LCTRL | KMOD_LSHIFT), Action::Redo);
  EXPECT_EQ(actionOf(SDL_SCANCODE_Y, 'z', KMOD_LCTRL), Action::Undo) << "German";
  EXPECT_EQ(actionOf(SDL_SCANCODE_RIGHTBRACKET, '+'), Action::Faster) << "German";
  EXPECT_EQ(actionOf(SDL_SCANCODE_6, '-'), Action::ChooseTool) << "French";
  EXPECT_EQ(actionOf(SDL_SCANCODE_Z, 0x44F, KMOD_LCTRL), Action::Undo) << "Russian";
  EXPECT_EQ(actionOf(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE), Action::Back);
}

}  // namespace
}  // namespace scree

// Puzzles with ink, as they are played, kept, shared and made.
#include "engine/world/drawing.hpp"
#include "engine/puzzle/ink.hpp"
#include "tests/game/screen.hpp"
#include "tests/game/table.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

constexpr const char* rampPuzzle = R"(format = 3
title = "Ramp"
width = 30
height = 24
moves = """
fill wall 4 1 4 6
fill wall 12 1 12 6
fill drain 13 1 30 1
taps 20 20 24 count 30
"""
solution = "line wall behind 21 16 12 7"

[budget]
ink = 16
par = 10
regions = [[8, 7, 26, 20]]
glass = false

[[goals]]
kind = "rock"
cells = [[5, 1, 11, 6]]
count = 20
)";

class Drawing : public testing::Test {
 protected:
  static void drawTheRamp(Table& table) { table.drag(pointAt(22, 18), pointAt(11, 7)); }
  static std::string strokesOn(Table& table) {
    return formatMoves(table.state().attempt->actions, table.state().size());
  }
  /// So that a hand is as exact as it is in a window.
  static void frame(Table& table) {
    table.watch();
    table.workspace.camera().setCanvas({600, 480}, {{}, {600, 480}});
  }

  TempFolder folder;
  std::filesystem::path file = folder.write("ramp.toml", rampPuzzle);
};

TEST_F(Drawing, WaitsForStrokesAndIsWonOnceItHasRun) {
  Table table(folder, file);
  frame(table);
  EXPECT_TRUE(table.state().paused);
  EXPECT_EQ(table.shown().count(Cell::Rock), 0);
  drawTheRamp(table);
  EXPECT_EQ(table.state().attempt->score, 12);
  EXPECT_TRUE(table.game.world().ending.shown()->meetsEveryGoal());
  EXPECT_FALSE(table.state().showsWin());
  const Grid foretold = *table.game.world().ending.shown()->grid;

  table.run(Action::Pause);
  table.watch();
  EXPECT_TRUE(table.workspace.showsOwnWin());
  EXPECT_EQ(table.shown(), foretold);
  EXPECT_EQ(starsFor(table.state().attempt->budget, 12), 3);
  EXPECT_EQ(starsFor(table.state().attempt->budget, 16), 2);

  table.run(Action::Restart);
  EXPECT_EQ(table.shown().count(Cell::Rock), 0);
  EXPECT_EQ(table.state().attempt->score, 12);
}

TEST_F(Drawing, AStrokeCanBeMovedReshapedRubbedOutAndBroughtBack) {
  Table table(folder, file);
  frame(table);
  drawTheRamp(table);
  table.toolbox.pen.choose(Nib::Mover);
  table.drag(pointAt(16, 12), pointAt(18, 13));
  EXPECT_EQ(strokesOn(table), "line wall behind 24 19 13 8\n");
  table.drag(pointAt(24, 19), pointAt(20, 15));
  EXPECT_EQ(strokesOn(table), "line wall behind 20 15 13 8\n");
  table.toolbox.pen.choose(Nib::Rubber);
  table.click(pointAt(16, 11));
  EXPECT_EQ(strokesOn(table), "");
  table.run(Action::Undo);
  EXPECT_EQ(table.shown()[pointAt(16, 11)], Cell::Wall);
  table.run(Action::Clear);
  EXPECT_EQ(table.shown()[pointAt(16, 11)], Cell::Empty);
}

TEST_F(Drawing, NoHandCanBreakTheBudgetOrPartTheEndingFromTheResult) {
  forSeeds(12, [&](Random& random) {
    const TempFolder data;
    Table table(data, file);
    frame(table);
    for (int acts = 0; acts < 25; ++acts) {
      constexpr std::array commands{Action::NextMaterial, Action::NextForm, Action::Undo,
                                    Action::Redo,         Action::Pause,    Action::Skip,
                                    Action::ThrowLeft,    Action::MoveBack, Action::Restart};
      const auto interrupt = [&] {
        table.run(commands.at(static_cast<std::size_t>(random.between(0, 8))));
      };
      interrupt();
      table.toolbox.pointTo(randomPoint(random, table.state().size()));
      table.toolbox.press({random.chance(1, 8), false});
      for (int moves = random.between(0, 4); moves > 0; --moves) {
        table.toolbox.pointTo(randomPoint(random, table.state().size()));
        random.chance(1, 8) ? interrupt() : table.tick(0.1);
      }
      table.toolbox.release();
      table.tick(0.1);
      const AttemptState& attempt = *table.state().attempt;
      const std::optional<Paint> drawing =
          drawingIn(*table.state().moves, *table.state().level.opening);
      RC_ASSERT(drawing.has_value());
      RC_ASSERT(!inkingOf(*drawing, *attempt.board, attempt.budget).objection);
    }
    table.run(Action::Skip);
    table.watch();
    RC_ASSERT(table.shown() == *table.game.world().ending.shown()->grid);
  });
}

TEST_F(Drawing, ComesBackAfterARestartAndGoesThroughLinks) {
  std::string unsolved;
  std::string replay;
  {
    Table table(folder, file);
    frame(table);
    drawTheRamp(table);
    table.run(Action::Skip);
    table.game.seek(Position{3, 1});
    table.run(Action::Copy);
    unsolved = table.copied;
    table.run(Action::CopyReplay);
    replay = table.copied;
    table.workspace.close();
  }
  Table again(folder);
  again.watch();
  ASSERT_TRUE(again.state().isDrawnOn());
  EXPECT_EQ(again.state().attempt->score, 12);
  again.run(Action::Skip);
  EXPECT_TRUE(again.workspace.showsOwnWin());

  const TempFolder elsewhere;
  Table other(elsewhere, unsolved);
  other.watch();
  ASSERT_TRUE(other.state().isDrawnOn());
  EXPECT_EQ(strokesOn(other), "");
  EXPECT_TRUE(other.state().paused);
  other.copied = replay;
  other.run(Action::Paste);
  other.watch();
  EXPECT_TRUE(other.state().showsWin());
  EXPECT_FALSE(other.workspace.showsOwnWin());
}

TEST_F(Drawing, ThatHasNotWonIsThereWhenItsPuzzleIsOpenedAgain) {
  {
    Table table(folder, file);
    frame(table);
    table.drag(pointAt(22, 18), pointAt(20, 16));
    table.run(Action::Edit);
    table.run(Action::Edit);
    EXPECT_EQ(table.state().attempt->score, 3);
    table.open(writeBlank(folder, {8, 8}));
    table.workspace.close();
  }
  Table table(folder, file);
  EXPECT_EQ(table.state().attempt->score, 3);
  table.run(Action::Clear);
  table.open(file);
  EXPECT_EQ(table.state().attempt->score, 0);
}

TEST_F(Drawing, AHintIsAStrokeOfTheSolution) {
  Table table(folder, file);
  frame(table);
  table.run(Action::Hint);
  table.watch();
  EXPECT_EQ(table.game.world().hints.move(), table.state().text().puzzle->solution.front());
}

TEST_F(Drawing, AnAuthorPlacesATapAndARegionAndRecordsADrawing) {
  Table table(folder, writeBlank(folder, {30, 24}));
  frame(table);
  table.run(Action::Edit);
  table.draw(Cell::Drain, BrushForm::Rectangle, pointAt(13, 1), pointAt(30, 1));
  table.toolbox.choose(toolOf(ToolKind::Tap));
  table.toolbox.tapCount = 30;
  table.click(pointAt(24, 24));
  table.toolbox.choose(toolOf(ToolKind::Goal));
  table.drag(pointAt(1, 1), pointAt(11, 6));
  table.toolbox.choose(toolOf(ToolKind::Tap));
  table.drag(pointAt(24, 24), pointAt(20, 24));
  table.toolbox.choose(toolOf(ToolKind::Region));
  table.drag(pointAt(8, 7), pointAt(26, 20));
  table.draw(Cell::Wall, BrushForm::Rectangle, pointAt(12, 1), pointAt(12, 6));
  ASSERT_TRUE(table.state().editing());

  table.run(Action::Edit);
  frame(table);
  ASSERT_TRUE(table.state().isDrawnOn());
  drawTheRamp(table);
  EXPECT_THAT(table.told(), HasSubstr("for a par of 12"));
  table.run(Action::Skip);

  // Editing it again keeps the tap, and the solution while that still wins.
  table.run(Action::Edit);
  EXPECT_EQ(table.shown().count(Cell::Rock), 0);
  table.draw(Cell::Wall, BrushForm::Rectangle, pointAt(1, 20), pointAt(2, 20));
  table.write(folder / "made.toml", Documents::Version::Export);
  const Level made = loadLevel(folder / "made.toml");
  EXPECT_EQ(scoreOfSolution(made), 12);
  EXPECT_EQ(made.puzzle->budget.par, 12);
  EXPECT_EQ(made.puzzle->budget.regions, std::vector{rectAt(8, 7, 26, 20)});
  EXPECT_EQ(made.moves.size(), 1U);
  EXPECT_EQ(made.grid[pointAt(1, 20)], Cell::Wall);
}

TEST_F(Drawing, ATapThatIsPlacedInASandboxsEditModeWaitsAndOutlastsARestart) {
  Table table(folder, writeBlank(folder, {30, 24}));
  table.run(Action::Edit);
  table.toolbox.choose(toolOf(ToolKind::Tap));
  table.toolbox.tapCount = 30;
  table.click(pointAt(24, 24));
  EXPECT_TRUE(table.state().editing());
  EXPECT_EQ(table.shown().count(Cell::Rock), 0);
  table.run(Action::Edit);
  table.run(Action::Restart);
  table.watch();
  EXPECT_EQ(table.shown().count(Cell::Rock), 30);
}

TEST_F(Drawing, IsPlayedByAFingerOnAPhone) {
  Screen screen(folder, file, Screen::upright);
  screen.finger(SDL_FINGERDOWN, screen.pixelOf(pointAt(22, 18)));
  screen.finger(SDL_FINGERMOTION, screen.pixelOf(pointAt(16, 15)));
  screen.finger(SDL_FINGERMOTION, screen.pixelOf(pointAt(11, 7)));
  screen.finger(SDL_FINGERUP, screen.pixelOf(pointAt(11, 7)));
  EXPECT_EQ(screen.state().attempt->score, 12);
  screen.touch(screen.middleOf("run"));
  screen.watch();
  EXPECT_TRUE(screen.workspace().showsOwnWin());
  screen.touch(screen.middleOf("nib Rub out"));
  screen.touch(screen.pixelOf(pointAt(16, 12)));
  EXPECT_EQ(screen.state().attempt->score, 0);
}

}  // namespace
}  // namespace scree

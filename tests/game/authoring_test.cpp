// A puzzle has one start, for its editor, the solver, its autosave, its export and its link.
#include "tests/game/table.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class Authoring : public testing::Test {
 protected:
  /// With the usual brush, and not in edit mode: a bar on a thread, and a goal under it.
  static void drawAPuzzle(Table& table) {
    ASSERT_EQ(table.toolbox.brushSize, 5);
    table.draw(Cell::Wall, BrushForm::Free, pointAt(60, 120), pointAt(190, 120));
    table.draw(Cell::Mineral, BrushForm::Free, pointAt(128, 120), pointAt(128, 70));
    table.draw(Cell::Mineral, BrushForm::Free, pointAt(128, 70), pointAt(160, 70));
    table.draw(Cell::Mineral, BrushForm::Free, pointAt(128, 70), pointAt(96, 70));
    table.run(Action::Edit);
    table.toolbox.choose(toolOf(ToolKind::Goal));
    table.drag(pointAt(100, 1), pointAt(150, 4));
  }
  static Puzzle solved(Table& table) {
    table.workspace.parSearch.start();
    table.watch();
    table.tick(0);
    return puzzleOn(table);
  }
  static Puzzle puzzleOn(const Table& table) {
    return table.state().text().puzzle.value_or(Puzzle{});
  }
  static void playOut(Table& table, const std::vector<Move>& moves) {
    for (const Move& move : moves)
      table.play([move](Playthrough& play) { play.turns().take(move); });
    table.watch();
  }
  /// The bar is to land whole.
  std::filesystem::path blank() const {
    return data.write("blank.toml", "format = 3\npieces = 'fall'\nwidth = 256\nheight = 132\n");
  }

  TempFolder data;
  TempFolder readers;
};

TEST_F(Authoring, ADrawnPuzzleIsSolvedAndItsReaderCanWinIt) {
  Table table(data, blank());
  drawAPuzzle(table);
  const Grid start = table.shown();
  const Puzzle puzzle = solved(table);
  EXPECT_EQ(puzzle.budget.par, 5) << table.told();
  table.run(Action::Copy);
  table.write(data / "exported.toml", Documents::Version::Export);
  for (const std::filesystem::path& way :
       {std::filesystem::path(table.copied), data / "exported.toml"}) {
    Table reader(readers, way);
    reader.watch();
    EXPECT_FALSE(reader.state().editing());
    EXPECT_EQ(reader.shown(), start);
    EXPECT_EQ(reader.state().attempt->actionsLeft(), 5);
    playOut(reader, puzzle.solution);
    EXPECT_TRUE(reader.workspace.showsOwnWin());
  }
}

TEST_F(Authoring, ADraftOutlivesReloadsAndThePencil) {
  Grid start;
  {
    Table table(data, blank());
    drawAPuzzle(table);
    start = table.shown();
    table.quit();
  }
  for (int reload = 0; reload < 3; ++reload) {
    Table table(data);
    EXPECT_EQ(table.state().editing(), reload != 1);
    for (int press = 0; press < 3; ++press) {
      table.run(Action::Edit);
      table.watch();
      EXPECT_EQ(table.shown(), start);
    }
    table.quit();
  }
}

TEST_F(Authoring, WhatWasDrawnInTheAirIsBackInTheEditorAfterATestPlay) {
  const Grid drawn = gridOf(".*o ... ...");
  for (int run = 0; run < 2; ++run) {
    Table table(data, run == 0 ? writeBlank(data, {3, 3}) : "");
    if (run == 0) {
      table.run(Action::Edit);
      table.paint(Cell::Mineral, pointAt(2, 3));
      table.paint(Cell::Rock, pointAt(3, 3));
      table.toolbox.choose(toolOf(ToolKind::Goal));
      table.click(pointAt(1, 1));
    }
    for (int play = 0; play < 2; ++play) {
      table.run(Action::Edit);
      table.watch();
      EXPECT_EQ(table.shown(), gridOf("... ... .*o"));
      table.run(Action::Edit);
      EXPECT_EQ(table.shown(), drawn);
    }
    table.quit();
  }
}

TEST_F(Authoring, PlayingFromEarlierInTheDrawingKeepsTheWholeDraft) {
  Table table(data, blank());
  drawAPuzzle(table);
  const Grid whole = table.shown();
  table.game.seek(Position{1, 0});
  table.tick(0);
  table.run(Action::Edit);
  EXPECT_THAT(table.told(), HasSubstr("Undo brings back the rest"));
  table.quit();
  EXPECT_TRUE(std::ranges::any_of(table.workspace.autosave.folder().files(), [&](const auto& file) {
    const Level kept = loadLevel(file);
    return kept.hasGoals() && skip(kept.grid, kept.moves) == whole;
  }));
}

TEST_F(Authoring, SpoutsThatArePlacedBeforeAnyGoalAreKept) {
  {
    Table table(data, blank());
    table.run(Action::Edit);
    table.toolbox.choose(toolOf(ToolKind::Spout));
    table.click(pointAt(7, 9));
    table.quit();
  }
  EXPECT_THAT(puzzleOn(Table(data)).budget.spouts, testing::ElementsAre(pointAt(7, 9)));
}

TEST_F(Authoring, ALinkCopiedAfterAWinIsUnsolvedAndTheReplayEarnsNothing) {
  const std::filesystem::path file = Catalogue(shippedLevels).chapters().front().puzzles.front();
  const Level level = loadLevel(file);
  Table table(data, file);
  playOut(table, level.puzzle.value().solution);
  ASSERT_TRUE(table.workspace.showsOwnWin());
  const std::string key = table.state().attempt->key;
  table.save(data / "won.toml");
  for (const Action action : {Action::Copy, Action::CopyReplay}) {
    table.run(action);
    Table reader(readers, table.copied);
    EXPECT_EQ(reader.shown(), level.grid);
    reader.watch();
    EXPECT_EQ(reader.state().showsWin(), action == Action::CopyReplay);
    reader.run(Action::Undo);
    reader.run(Action::Redo);
    reader.quit();
    EXPECT_EQ(Table(readers).workspace.records.find(key), nullptr);
  }
  Table reader(readers, data / "won.toml");
  reader.watch();
  EXPECT_FALSE(reader.workspace.showsOwnWin());
  reader.run(Action::Restart);
  playOut(reader, level.puzzle.value().solution);
  EXPECT_NE(reader.workspace.records.find(key), nullptr);
}

TEST_F(Authoring, AnEditDropsTheSolutionThatItMakesFalseAndUndoBringsItBack) {
  Table table(data, blank());
  drawAPuzzle(table);
  const Puzzle puzzle = solved(table);
  table.draw(Cell::Wall, BrushForm::Free, pointAt(100, 30), pointAt(150, 30));
  EXPECT_THAT(table.told(), HasSubstr("no longer wins"));
  table.run(Action::Copy);
  for (const Puzzle& now : {puzzleOn(table), puzzleOn(Table(readers, table.copied))}) {
    EXPECT_THAT(now.solution, testing::IsEmpty());
    EXPECT_EQ(now.budget.par, std::nullopt);
  }
  table.run(Action::Undo);
  EXPECT_EQ(puzzleOn(table), puzzle);
}

TEST_F(Authoring, AnEditThatOpensAShorterWayDropsThePar) {
  Table table(data, blank());
  drawAPuzzle(table);
  solved(table);
  table.draw(Cell::Empty, BrushForm::Rectangle, pointAt(120, 100), pointAt(128, 100));
  EXPECT_EQ(puzzleOn(table).budget.par, std::nullopt);
  EXPECT_EQ(solved(table).budget.par, 2);
}

}  // namespace
}  // namespace scree

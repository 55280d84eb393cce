// Colours, shapes, the selection, stamps, and making a level one's own.
#include "game/input/editing.hpp"
#include "game/view/looks.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class Building : public testing::Test {
 protected:
  TempFolder folder;
};

TEST_F(Building, AChosenColourLastsThroughEveryToolUndoAndASave) {
  const Dye red = dyeOf(0xFF0000);
  Table table(folder, writeLevel(folder, "..... ..... ....."));
  for (const Cell material : {Cell::Rock, Cell::Wall}) table.toolbox.setDye(material, red);
  table.paint(Cell::Wall, pointAt(1, 1));
  table.paint(Cell::Rock, pointAt(2, 1));
  table.toolbox.choose(toolOf(ToolKind::Pour));
  table.click(pointAt(4, 3));
  table.toolbox.choose(toolOf(ToolKind::Tap));
  table.toolbox.tapCount = 1;
  table.click(pointAt(5, 3));
  table.run(Action::Undo);
  table.run(Action::Redo);
  table.run(Action::Skip);
  table.save(folder / "saved.toml");
  const Level saved = loadLevel(folder / "saved.toml");
  const Grid end = skip(saved.grid, saved.moves);
  EXPECT_EQ(end, gridOf("..... ..... #o.oo"));
  for (const int column : {1, 2, 4, 5}) EXPECT_EQ(end.dye(end.indexOf(pointAt(column, 1))), red);
  EXPECT_TRUE(sameWithDyes(table.shown(), end));
}

TEST_F(Building, AnExportKeepsItsStrata) {
  Table table(folder, std::string(shippedLevels) + "/sandbox/08-strata.toml");
  table.run(Action::Skip);
  table.write(folder / "strata.toml", Documents::Version::Export);
  table.tick(0);
  const Grid exported = loadLevel(folder / "strata.toml").grid;
  ASSERT_EQ(exported, table.shown());
  for (Index at = exported.everything().begin; at < exported.everything().end; ++at)
    ASSERT_EQ(exported.dye(at),
              looksOf(builtInMaterials()).lastingDyeOf(table.shown().contents(at)))
        << at;
}

TEST_F(Building, DrawsLinesAndCirclesAndOnlyIntoEmptyCells) {
  Table table(folder, writeLevel(folder, "..... ..... ..... ..... ....."));
  table.draw(Cell::Wall, BrushForm::Disc, pointAt(3, 3), pointAt(5, 3));
  EXPECT_EQ(table.shown(), gridOf(".###. ##### ##### ##### .###."));
  table.draw(Cell::Empty, BrushForm::Ring, pointAt(3, 3), pointAt(4, 3));
  EXPECT_EQ(table.shown(), gridOf(".###. #...# #.#.# #...# .###."));
  table.run(Action::Behind);
  table.draw(Cell::Glass, BrushForm::Line, pointAt(1, 3), pointAt(5, 3));
  table.draw(Cell::Glass, BrushForm::Free, pointAt(1, 5), pointAt(5, 5));
  EXPECT_EQ(table.shown(), gridOf("g###g #...# #g#g# #...# .###."));
}

TEST_F(Building, SandAndLiquidsLeaveWallsAloneUnlessAsked) {
  for (const BrushForm form : {BrushForm::Free, BrushForm::Rectangle, BrushForm::Line}) {
    for (const auto& [material, spared, covered] :
         {std::tuple(Cell::Rock, "o#ogo", "ooooo"), std::tuple(Cell::Water, "~#~g~", "~~~~~")}) {
      for (const bool editing : {false, true}) {
        Table table(folder, writeLevel(folder, ".#*g."));
        if (editing) table.run(Action::Edit);
        table.draw(material, form, pointAt(1, 1), pointAt(5, 1));
        EXPECT_EQ(table.shown(), gridOf(spared));
        table.run(Action::OverWalls);
        table.draw(material, form, pointAt(1, 1), pointAt(5, 1));
        EXPECT_EQ(table.shown(), gridOf(covered));
      }
    }
  }
}

TEST_F(Building, TheFloodToolStopsAtAnotherColourAndTheMoveDoesNot) {
  const auto dyesOf = [](const Grid& grid) {
    return std::array{grid.dye(grid.indexOf(pointAt(2, 1))), grid.dye(grid.indexOf(pointAt(4, 1))),
                      grid.dye(grid.indexOf(pointAt(5, 1)))};
  };
  const Dye green = dyeOf(0x00FF00);
  Level level = loadLevel(std::string(faults) + "flood-colour.toml");
  EXPECT_THAT(dyesOf(skip(level.grid, level.moves)), testing::Each(green));
  level.moves.pop_back();
  Table table(folder, folder.write("level.toml", formatLevel(level)));
  table.watch();
  table.toolbox.setDye(Cell::Wall, green);
  table.draw(Cell::Wall, BrushForm::Flood, pointAt(3, 1), pointAt(3, 1));
  EXPECT_EQ(dyesOf(table.shown()), (std::array{dyeOf(0), green, dyeOf(0x0000FF)}));
}

TEST_F(Building, ACircleThatLeavesTheWorldDrawsNothingAlongItsEdge) {
  Table whole(folder, writeBlank(folder, {21, 21}));
  whole.draw(Cell::Wall, BrushForm::Ring, pointAt(11, 11), pointAt(17, 11));
  Table cut(folder, writeBlank(folder, {21, 13}));
  cut.draw(Cell::Wall, BrushForm::Ring, pointAt(11, 3), pointAt(17, 3));
  for (int height = 1; height <= 13; ++height) {
    for (int column = 1; column <= 21; ++column)
      EXPECT_EQ(cut.shown()[pointAt(column, height)], whole.shown()[pointAt(column, height + 8)]);
  }
  EXPECT_GT(cut.shown().count(Cell::Wall), 15);
}

TEST_F(Building, AnHourglassIsPluggedWithoutLoss) {
  for (const BrushForm form : {BrushForm::Free, BrushForm::Rectangle}) {
    Table table(folder, std::string(shippedLevels) + "/sandbox/02-hourglass.toml");
    const Count rocks = table.shown().count(Cell::Rock);
    const Size size = table.state().size();
    table.pauseAfter(3);
    const Point neck = pointAt(size.width / 2, size.height / 2);
    table.draw(Cell::Wall, form, neck.moved(-12, 0), neck.moved(12, 2));
    table.run(Action::Skip);
    EXPECT_EQ(table.shown().count(Cell::Rock), rocks);
    EXPECT_EQ(table.shown()[neck.moved(0, 8)], Cell::Rock) << "the plug holds";
  }
}

TEST_F(Building, AWallDrawnThroughFallingWaterLosesNone) {
  Table table(folder, writeBlank(folder, {60, 120}, "fill water 21 81 40 110"));
  table.pauseAfter(0.3);
  ASSERT_EQ(table.everything().count(Cell::Water), 600);
  table.draw(Cell::Wall, BrushForm::Rectangle, pointAt(30, 1), pointAt(31, 120));
  table.run(Action::Skip);
  EXPECT_EQ(table.shown().count(Cell::Water), 600);
}

TEST_F(Building, CutCellsPasteWithTheirColoursAndLeaveGapsAlone) {
  Table table(folder, writeLevel(folder, "..g. ....", "fill wall:0000ff 1 1 2 1"));
  table.watch();
  table.select(rectAt(1, 1, 2, 2));
  table.run(Action::Cut);
  table.run(Action::Paste);
  table.click(pointAt(3, 1));
  EXPECT_EQ(table.shown(), gridOf("..g. ..##"));
  EXPECT_EQ(table.shown().dye(table.shown().indexOf(pointAt(4, 1))), dyeOf(0x0000FF));
  table.copied = "cells 1 1 2 2 damaged";
  table.run(Action::Paste);
  EXPECT_THAT(table.told(), HasSubstr("damaged"));
}

TEST_F(Building, PastingIntoAFallLosesNoGrain) {
  Level level;
  level.grid = Grid({30, 80});
  level.grid.fill(rectAt(10, 60, 19, 79), Cell::Rock);
  Table table(folder, folder.write("fall.toml", formatLevel(level)));
  for (int frame = 0; frame < 10; ++frame) table.tick(1.0 / 60);
  editing::hold(table.workspace, std::make_shared<Grid>(gridOf("#..........# ############")));
  table.click(pointAt(14, 10));
  EXPECT_THAT(table.moves(), testing::StartsWith("catch"));
  EXPECT_EQ(table.shown().count(Cell::Rock), 200);
  EXPECT_EQ(table.shown()[pointAt(14, 11)], Cell::Rock);
}

TEST_F(Building, StampsAreKeptBetweenRuns) {
  const auto stampsOf = [](Table& table) -> const std::vector<Stamp>& {
    table.workspace.stamps.list();
    table.watch();
    return table.workspace.stamps.list();
  };
  {
    Table table(folder, writeLevel(folder, "#. ##"));
    table.select(rectAt(1, 1, 2, 2));
    table.run(Action::KeepStamp);
  }
  {
    Table table(folder, writeLevel(folder, "."));
    ASSERT_EQ(stampsOf(table).size(), 1U);
    EXPECT_EQ(*stampsOf(table).front().cells, gridOf("#. ##"));
    table.workspace.stamps.remove(0);
  }
  Table table(folder, writeLevel(folder, "."));
  EXPECT_THAT(stampsOf(table), testing::IsEmpty());
}

TEST_F(Building, TurningOverRunsAnHourglassAgainAndTakesWhatIsInTheAir) {
  Table table(folder, std::string(shippedLevels) + "/sandbox/02-hourglass.toml");
  const Count rocks = table.shown().count(Cell::Rock);
  for (const bool editing : {false, true}) {
    for (int frame = 0; frame < 90; ++frame) table.tick(1.0 / 30);
    if (editing) table.run(Action::Edit);
    table.run(Action::TurnOver);
    if (editing) table.run(Action::Edit);
    table.tick(0.1);
    EXPECT_FALSE(table.state().finished);
  }
  table.run(Action::Skip);
  EXPECT_EQ(table.shown().count(Cell::Rock), rocks);
  const Level saved = table.state().save({});
  EXPECT_EQ(rules::play(saved.grid, parseLevel(formatLevel(saved), "save").moves), table.shown());
}

TEST_F(Building, SavingUnderANameSetsTheTitleAndKeepsComments) {
  Table table(
      folder,
      folder.write(
          "typed.toml",
          "# Mine\nformat = 1\ndescription = 'Nothing here yet: draw.'\ngrid = '*' # a gem\n"));
  table.write(folder / "My cave.toml", Documents::Version::Save, Documents::Title::FromTheName);
  table.run(Action::Save);
  const std::string text = folder.read("My cave.toml");
  EXPECT_THAT(text, testing::StartsWith("# Mine\nformat = 1\ntitle = \"My cave\"\n#"));
  EXPECT_THAT(text, HasSubstr("# a gem\ngrid"));

  folder.write("My cave.toml", "# \xFF\n" + text);
  table.save(folder / "copy.toml");
  EXPECT_EQ(loadLevel(folder / "copy.toml").grid, gridOf("*"));
}

TEST_F(Building, ANewGoalCanBeMetAndTheSolverFindsItsPar) {
  for (const Rect box : {rectAt(2, 1, 4, 2), rectAt(5, 1, 5, 2), rectAt(3, 4, 3, 5)}) {
    Table table(folder, writeLevel(folder, "..#.. ..*.. ..*.. ..... ..... ....."));
    table.run(Action::Edit);
    table.toolbox.choose(toolOf(ToolKind::Goal));
    table.drag(box.low, box.high);
    table.workspace.parSearch.start();
    table.watch();
    table.tick(0);
    const Puzzle puzzle = table.state().text().puzzle.value_or(Puzzle{});
    EXPECT_EQ(puzzle.budget.par, 1) << table.told();
    EXPECT_EQ(puzzle.solution.size(), 1U);
  }
}

}  // namespace
}  // namespace scree

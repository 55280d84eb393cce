// Colours, shapes, the selection, stamps, and making a level one's own.
#include "game/input/editing.hpp"
#include "game/view/sketch.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class Building : public testing::Test {
 protected:
  static void select(Table& table, const Rect& area) {
    table.toolbox.choose(toolOf(ToolKind::Select));
    table.drag(area.low, area.high);
  }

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
  table.workspace.documents.exportLevel(folder / "strata.toml");
  table.tick(0);
  const Grid exported = loadLevel(folder / "strata.toml").grid;
  ASSERT_EQ(exported, table.shown());
  for (Index at = exported.everything().begin; at < exported.everything().end; ++at)
    ASSERT_EQ(exported.dye(at), lastingDyeOf(table.shown().contents(at))) << at;
}

TEST_F(Building, DrawsLinesAndCirclesAndOnlyIntoEmptyCells) {
  Table table(folder, writeLevel(folder, "..... ..... ..... ..... ....."));
  const auto draw = [&](Cell material, BrushForm form, Point from, Point to) {
    table.toolbox.choose(brushOf(material));
    table.toolbox.form = form;
    table.drag(from, to);
  };
  draw(Cell::Wall, BrushForm::Disc, pointAt(3, 3), pointAt(5, 3));
  EXPECT_EQ(table.shown(), gridOf(".###. ##### ##### ##### .###."));
  draw(Cell::Empty, BrushForm::Ring, pointAt(3, 3), pointAt(4, 3));
  EXPECT_EQ(table.shown(), gridOf(".###. #...# #.#.# #...# .###."));
  table.run(Action::Behind);
  draw(matter::glass, BrushForm::Line, pointAt(1, 3), pointAt(5, 3));
  draw(matter::glass, BrushForm::Free, pointAt(1, 5), pointAt(5, 5));
  EXPECT_EQ(table.shown(), gridOf("g###g #...# #g#g# #...# .###."));
}

TEST_F(Building, ASelectionMovesMirrorsTurnsAndUndoes) {
  Table table(folder, writeLevel(folder, "..... #.... ##..g"));
  select(table, rectAt(1, 1, 2, 2));
  table.drag(pointAt(1, 1), pointAt(2, 2));
  EXPECT_EQ(table.shown(), gridOf(".#... .##.. ....g"));
  table.run(Action::Mirror);
  EXPECT_EQ(table.shown(), gridOf("..#.. .##.. ....g"));
  table.run(Action::Turn);
  EXPECT_EQ(table.shown(), gridOf(".#... .##.. ....g"));
  table.drag(pointAt(2, 2), pointAt(5, 2));
  EXPECT_EQ(table.shown(), gridOf("....# ....# ....g")) << "cut at the world's edge";
  table.run(Action::Undo);
  EXPECT_EQ(table.shown(), gridOf(".#... .##.. ....g"));
}

TEST_F(Building, CutCellsPasteWithTheirColoursAndLeaveGapsAlone) {
  Table table(folder, writeLevel(folder, "..g. ....", "fill wall:0000ff 1 1 2 1"));
  table.watch();
  select(table, rectAt(1, 1, 2, 2));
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
    select(table, rectAt(1, 1, 2, 2));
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
  table.workspace.documents.nameAfter(folder / "My cave.toml", true);
  table.save(folder / "My cave.toml");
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

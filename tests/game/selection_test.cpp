// A selection floats until it is put down, and neither makes nor loses a cell.
#include "game/view/looks.hpp"
#include "tests/game/table.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

class Selecting : public testing::Test {
 protected:
  TempFolder folder;
};

TEST_F(Selecting, MovesMirrorsAndTurnsAsOneGesture) {
  Table table(folder, writeLevel(folder, "..... #.... ##..g"));
  table.select(rectAt(1, 1, 2, 2));
  table.drag(pointAt(1, 1), pointAt(2, 2));
  EXPECT_EQ(table.shown(), gridOf(".#... .##.. ....g"));
  table.run(Action::Mirror);
  EXPECT_EQ(table.shown(), gridOf("..#.. .##.. ....g"));
  table.run(Action::Turn);
  EXPECT_EQ(table.shown(), gridOf(".#... .##.. ....g"));
  table.run(Action::Undo);
  EXPECT_EQ(table.shown(), gridOf("..... #.... ##..g"));
  EXPECT_EQ(table.toolbox.selection.area(), rectAt(1, 1, 2, 2)) << "the box goes back too";
  table.run(Action::Redo);
  EXPECT_EQ(table.toolbox.selection.area(), rectAt(2, 2, 3, 3));
}

TEST_F(Selecting, ComesBackWholeFromPastAnEdgeAndFromFourTurns) {
  for (const bool editing : {false, true}) {
    const char* const rows = "....... ##g#### .......";
    Table table(folder, writeLevel(folder, rows));
    if (editing) table.run(Action::Edit);
    table.select(rectAt(1, 2, 7, 2));
    table.drag(pointAt(1, 2), pointAt(6, 2));
    EXPECT_EQ(table.shown(), gridOf("....... .....## ......."));
    table.drag(pointAt(6, 2), pointAt(1, 2));
    EXPECT_EQ(table.shown(), gridOf(rows));
    for (int turn = 0; turn < 4; ++turn) table.run(Action::Turn);
    EXPECT_EQ(table.shown(), gridOf(rows));
  }
}

TEST_F(Selecting, FloatsAgainAfterAnUndoAndARedo) {
  const char* const rows = "....... ##g#### .......";
  Table table(folder, writeLevel(folder, rows));
  using enum Action;
  for (const Action action : {SelectAll, Action::Turn, Undo, Redo}) table.run(action);
  for (int turn = 0; turn < 3; ++turn) table.run(Action::Turn);
  EXPECT_EQ(table.shown(), gridOf(rows));
}

TEST_F(Selecting, KeepsTheStrataOfSand) {
  Table table(folder, writeBlank(folder, {61, 60}, "rock 31 900"));
  table.run(Action::Skip);
  const Grid before = table.shown();
  const auto colourAt = [](const Grid& grid, Point cell) {
    return looksOf(builtInMaterials()).lastingDyeOf(grid.contents(grid.indexOf(cell)));
  };
  ASSERT_NE(colourAt(before, pointAt(31, 1)), colourAt(before, pointAt(50, 1)));
  for (const Action action : {Action::SelectAll, Action::Mirror, Action::Back}) table.run(action);
  table.watch();
  for (int column = 10; column <= 50; ++column)
    EXPECT_EQ(colourAt(table.shown(), pointAt(62 - column, 1)),
              colourAt(before, pointAt(column, 1)));
}

TEST_F(Selecting, ASecondDragLeavesWhatLayBeneath) {
  Table table(folder, writeLevel(folder, "#.gg..."));
  table.select(rectAt(1, 1, 2, 1));
  table.drag(pointAt(1, 1), pointAt(3, 1));
  EXPECT_EQ(table.shown(), gridOf("..#g..."));
  table.drag(pointAt(3, 1), pointAt(6, 1));
  EXPECT_EQ(table.shown(), gridOf("..gg.#."));
}

TEST_F(Selecting, WhatFloatsHangsInTheAirThroughAReloadAndFallsOncePutDown) {
  {
    Table table(folder, writeLevel(folder, ".. .. oo"));
    table.select(rectAt(1, 1, 2, 1));
    table.drag(pointAt(1, 1), pointAt(1, 3));
    EXPECT_EQ(table.everything(), gridOf("oo .. .."));
    table.autosave();
    EXPECT_EQ(Table(folder, table.workspace.autosave.folder().files().front()).everything(),
              gridOf("oo .. .."));
    table.run(Action::Back);
    table.watch();
    EXPECT_EQ(table.shown(), gridOf(".. .. oo"));
  }
}

TEST_F(Selecting, SaysWhatTheEdgeCutOffOnceItIsPutDown) {
  Table table(folder, writeLevel(folder, "###"));
  table.run(Action::SelectAll);
  EXPECT_EQ(table.toolbox.selection.area(), rectAt(1, 1, 3, 1));
  table.drag(pointAt(1, 1), pointAt(3, 1));
  EXPECT_EQ(table.told(), "");
  table.run(Action::Back);
  EXPECT_THAT(table.told(), testing::HasSubstr("cut off 2 cells"));
}

TEST_F(Selecting, FallingWaterIsMirroredMovedAndErasedWhole) {
  for (const auto& [action, left] : {std::pair(Action::Mirror, 600), std::pair(Action::Turn, 600),
                                     std::pair(Action::Erase, 0)}) {
    Table table(folder, writeBlank(folder, {120, 120}, "fill water 11 81 30 110"));
    table.pauseAfter(0.3);
    table.run(Action::SelectAll);
    table.run(action);
    table.run(Action::Skip);
    EXPECT_EQ(table.shown().count(Cell::Water), left);
  }
}

TEST_F(Selecting, ConservesEveryMaterialAtAnyMoment) {
  forSeeds(40, [&](Random& random) {
    const Palette inert{
        {Cell::Empty, Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock, Cell::Water, Cell::Oil}};
    const int side = random.between(6, 30);
    Level level;
    level.grid = randomGrid(random, {side, side}, inert);
    RC_LOG() << level;
    Table table(folder, folder.write("level.toml", formatLevel(level)));
    for (int acts = 0; acts < 3; ++acts) {
      table.pauseAfter(random.between(0, 12) / 30.0);
      if (random.chance(1, 4)) table.run(Action::Edit);
      const Point corner = randomPoint(random, {side, side});
      random.chance(1, 2) ? table.run(Action::SelectAll)
                          : table.select(Rect::between(corner, randomPoint(random, {side, side})));
      const bool all = table.toolbox.selection.area() == level.grid.bounds();
      table.run(all && random.chance(1, 2) ? Action::Turn : Action::Mirror);
      table.run(Action::Back);
      table.play([](Playthrough& play) { play.setPaused(false); });
    }
    table.run(Action::Skip);
    // A hard landing turns mineral to rock.
    const auto stoneIn = [](const Grid& grid) {
      return grid.count(Cell::Mineral) + grid.count(Cell::Rock);
    };
    RC_ASSERT(stoneIn(table.shown()) == stoneIn(level.grid));
    for (const Cell material : {Cell::Wall, Cell::Water, Cell::Oil})
      RC_ASSERT(table.shown().count(material) == level.grid.count(material));
  });
}

}  // namespace
}  // namespace scree

// Acting on a world that moves, one case at a time.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/formats/level_file.hpp"
#include "engine/formats/move_text.hpp"
#include "tests/game/live_table.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

using testing::StartsWith;

/// Acts among pieces that tumble are in tumbling_test.cpp.
Level built(Size size, const std::string& fills, const std::string& moves = "") {
  Level level;
  level.grid = Grid(size, weightless());
  for (const Move& fill : movesOf(fills, level.grid)) {
    const auto& shape = std::get<Shape>(std::get<Paint>(fill).shapes.front());
    level.grid.fill(std::get<Rect>(shape.area), shape.material);
  }
  level.moves = movesOf(moves, level.grid);
  return level;
}

/// A tank of 600 rocks, which drains through a hole at columns 30 and 31 of height 50.
Level tank() {
  return built({60, 90},
               "fill wall 20 50 41 85, fill rock 21 51 40 80, fill empty 21 81 40 85,"
               "fill empty 30 50 31 50");
}

const Rect aboveTheHole = rectAt(1, 51, 60, 90);
const std::vector<Point> acrossTheHole{pointAt(29, 50), pointAt(32, 50)};

Tap tapAt(int column, int height, Count count = maxCount) {
  return {Column(column), Column(column), Column(column), Height(height), 1, count};
}

std::string movesIn(const LiveTable& table) {
  return formatMoves(table.session().moves(), table.state().size());
}

TEST(Live, APluggedTankStopsPartFullAndRunsAgainWhenUnplugged) {
  LiveTable table(tank());
  table.watchFor(1.5);
  const Count held = countIn(table.picture(), aboveTheHole, Cell::Rock);
  ASSERT_LT(held, 580);
  ASSERT_GT(held, 300);
  table.stroke({Cell::Wall}, acrossTheHole);
  table.watchToTheEnd();
  EXPECT_EQ(countIn(table.picture(), aboveTheHole, Cell::Rock), held);

  table.stroke({Cell::Empty}, {pointAt(30, 50), pointAt(31, 50)});
  table.watchToTheEnd();
  EXPECT_LT(countIn(table.picture(), aboveTheHole, Cell::Rock), 120);
}

TEST(Live, AWallIsSolidWhileItIsStillBeingDrawn) {
  LiveTable table(tank());
  table.watchFor(0.2);
  table.draw({Cell::Wall}, {pointAt(5, 20), pointAt(55, 20)});
  table.watchFor(2);
  EXPECT_EQ(countIn(table.picture(), rectAt(1, 1, 60, 19), Cell::Rock), 0);
  EXPECT_GT(countIn(table.picture(), rectAt(1, 21, 60, 30), Cell::Rock), 30);
}

TEST(Live, NothingLosesItsSpeedAtACatch) {
  const auto heightAfter = [](bool caught) {
    LiveTable table(built({40, 200}, "fill rock 5 190 5 190, fill mineral 20 190 25 192"));
    table.watchFor(0.4);
    if (caught) table.stroke({Cell::Wall}, {pointAt(38, 100)});
    table.watchFor(0.3);
    return std::pair(table.stage().grains.at(0).height, table.stage().pieces.at(0).spans);
  };
  EXPECT_EQ(heightAfter(true), heightAfter(false));
}

TEST(Live, AStickHitsAPieceInMidFallWhichThenPassesAWall) {
  LiveTable table(built({30, 60}, "fill mineral 10 50 19 52, fill wall 20 20 20 48"));
  table.watchFor(0.45);
  const Span lowest = table.stage().pieces.at(0).spans.front();
  const int height = table.stage().resting.heightOf(lowest.begin).value;
  ASSERT_LT(height, 46);
  table.throwStick(Side::Left, height);
  EXPECT_THAT(movesIn(table), StartsWith("catch "));
  table.watchToTheEnd();
  EXPECT_EQ(countIn(table.picture(), rectAt(10, 1, 19, 3), Cell::Mineral), 29);
}

TEST(Live, ActsOnAStillWorldArePlainMoves) {
  LiveTable table(built({30, 20}, "fill mineral 10 1 10 10"));
  table.watchToTheEnd();
  table.draw({Cell::Wall, 2}, {pointAt(20, 5), pointAt(25, 5)});
  table.watchFor(0.5);
  table.endStroke();
  table.throwStick(Side::Left, 5);
  table.watchToTheEnd();
  EXPECT_EQ(movesIn(table), "stroke wall 2 20 5 25 5\nleft 5\n");
}

TEST(Live, SandFallsFromAHeldBrushAndIsOneUndo) {
  LiveTable table(built({60, 60}, ""));
  table.draw({Cell::Rock, 3}, {pointAt(30, 55)});
  table.watchFor(2);
  EXPECT_GT(countIn(table.picture(), rectAt(1, 1, 60, 10), Cell::Rock), 30);
  table.endStroke();
  table.undo();
  EXPECT_EQ(table.picture().count(Cell::Rock), 0);
  EXPECT_FALSE(table.state().canUndo);
}

TEST(Live, AMineralIsHeldUntilItsStrokeEnds) {
  LiveTable table(built({30, 30}, ""));
  table.draw({Cell::Mineral}, {pointAt(10, 25), pointAt(14, 25)});
  table.watchFor(1);
  EXPECT_EQ(countIn(table.picture(), rectAt(10, 25, 14, 25), Cell::Mineral), 5);
  table.endStroke();
  table.watchToTheEnd();
  EXPECT_EQ(countIn(table.picture(), rectAt(10, 1, 14, 1), Cell::Mineral), 5);
}

TEST(Live, APieceFallsAsSoonAsTheEraserCutsIt) {
  LiveTable table(built({30, 30}, "fill wall 1 30 30 30, fill mineral 15 20 15 29"));
  table.draw({Cell::Empty}, {pointAt(10, 27), pointAt(20, 27)});
  table.watchFor(2);
  EXPECT_EQ(countIn(table.picture(), rectAt(15, 1, 15, 7), Cell::Mineral), 7);
}

TEST(Live, UndoAndCallingOffReturnToTheMomentOfTheAct) {
  for (const bool undoes : {true, false}) {
    LiveTable table(tank());
    table.watchFor(1);
    const Grid before = table.picture();
    table.draw({Cell::Wall}, acrossTheHole);
    table.watchFor(0.5);
    table.run(
        [&](Playthrough& play) { undoes ? play.history().undo() : play.live().cancelStroke(); });
    EXPECT_EQ(table.picture(), before);
    EXPECT_EQ(table.state().paused, undoes);
    table.watchToTheEnd();
    EXPECT_EQ(table.picture(), skip(tank().grid, {}));
  }
}

TEST(Live, UndoingASavedCatchReturnsToAboutItsMoment) {
  LiveTable played(tank());
  played.watchFor(1.5);
  const Count held = countIn(played.picture(), aboveTheHole, Cell::Rock);
  played.stroke({Cell::Wall}, acrossTheHole);
  LiveTable table(parseLevel(formatLevel(played.session().save()), "saved.toml"));
  table.undo();
  EXPECT_THAT(countIn(table.picture(), aboveTheHole, Cell::Rock),
              testing::AllOf(testing::Gt(held - 20), testing::Lt(held + 20)));
}

TEST(Live, ScrubsBothWaysThroughAnAvalancheAndActsFromThere) {
  LiveTable table(tank());
  table.watchToTheEnd();
  const auto heldAt = [&](double into) {
    table.run([&](Playthrough& play) { play.history().seek({{}, into}); });
    return countIn(table.picture(), aboveTheHole, Cell::Rock);
  };
  const Count late = heldAt(0.7);
  const Count early = heldAt(0.2);
  const Count halfway = heldAt(0.5);
  EXPECT_GT(early, halfway + 50);
  EXPECT_GT(halfway, late + 50);
  EXPECT_TRUE(table.state().paused);
  table.stroke({Cell::Wall}, acrossTheHole);
  table.run(&Playthrough::skip);
  EXPECT_EQ(countIn(table.picture(), aboveTheHole, Cell::Rock), halfway);
}

TEST(Live, ScrubbingAmongTapsShowsTheirStreamsAndTheAvalancheBesideThem) {
  LiveTable table(tank());
  table.addTap(tapAt(10, 80));
  table.watchFor(1.5);
  const Position then = table.state().position;
  const Count held = countIn(table.picture(), rectAt(21, 51, 40, 90), Cell::Rock);
  table.run(&Playthrough::skip);
  table.run([&](Playthrough& play) { play.history().seek({then}); });
  EXPECT_EQ(table.state().position, then);
  EXPECT_GT(countIn(table.picture(), rectAt(8, 40, 12, 80), Cell::Rock), 5);
  EXPECT_LT(std::abs(countIn(table.picture(), rectAt(21, 51, 40, 90), Cell::Rock) - held), 30);
}

TEST(Live, SkipGivesWhatWatchingOnWould) {
  const auto ending = [](bool skips) {
    LiveTable table(tank());
    table.addTap(tapAt(10, 80, 300));
    table.watchFor(1);
    table.draw({Cell::Wall}, {pointAt(5, 30), pointAt(35, 25)});
    table.watchFor(0.5);
    skips ? table.run(&Playthrough::skip) : table.endStroke();
    table.watchToTheEnd();
    return table.picture();
  };
  EXPECT_EQ(ending(true), ending(false));
}

TEST(Live, TapsRunTogetherThroughAStrokeAndGiveTheirCounts) {
  LiveTable table(built({60, 40}, ""));
  table.addTap(tapAt(15, 38, 100));
  table.addTap(tapAt(45, 38, 70));
  table.watchFor(0.5);
  table.draw({Cell::Wall}, {pointAt(30, 1)});
  const Count before = table.picture().count(Cell::Rock);
  table.watchFor(1);
  EXPECT_GT(table.picture().count(Cell::Rock), before + 30);
  table.endStroke();
  table.run(&Playthrough::skip);
  EXPECT_EQ(countIn(table.picture(), rectAt(1, 1, 29, 40), Cell::Rock), 100);
  EXPECT_EQ(countIn(table.picture(), rectAt(31, 1, 60, 40), Cell::Rock), 70);
}

TEST(Live, ABlockedTapResumesWhenCleared) {
  LiveTable table(built({9, 20}, "fill wall 1 15 9 15"));
  table.addTap(tapAt(5, 18));
  table.watchToTheEnd();
  const Count heap = table.picture().count(Cell::Rock);
  EXPECT_EQ(heap, 9);
  table.stroke({Cell::Empty}, {pointAt(5, 15)});
  table.watchToTheEnd();
  EXPECT_GT(table.picture().count(Cell::Rock), 100);
}

TEST(Live, AStrongTapHeapsUpOverANarrowGapAndTheHeapStaysWhenItIsTurnedOff) {
  LiveTable table(built({120, 120}, "fill wall 10 60 59 61, fill wall 61 60 110 61"));
  table.addTap({Column(59), Column(61), Column(59), Height(115), 10});
  table.watchFor(4);
  const Rect leftOfTheStream = rectAt(1, 62, 52, 120);
  EXPECT_GT(countIn(table.picture(), leftOfTheStream, Cell::Rock), 40);
  table.run(
      [](Playthrough& play) { play.live().changeTaps([](Taps& taps) { taps[0].on = false; }); });
  table.run(&Playthrough::skip);
  EXPECT_GT(countIn(table.picture(), leftOfTheStream, Cell::Rock), 40);
}

TEST(Live, RunningTapsKeepARedo) {
  LiveTable table(built({60, 40}, ""));
  table.addTap(tapAt(15, 38));
  table.watchFor(1);
  table.stroke({Cell::Wall}, {pointAt(10, 20), pointAt(20, 20)});
  table.undo();
  EXPECT_TRUE(table.state().paused);
  table.pause(false);
  table.watchFor(2);
  table.redo();
  EXPECT_EQ(table.picture().count(Cell::Wall), 11);
}

TEST(Live, NothingFallsInEditModeThoughItBeganInMidMotion) {
  LiveTable table(tank());
  table.watchFor(1);
  Grid expected = table.picture();
  table.run([](Playthrough& play) { play.editor().toggleEditing(); });
  table.run([](Playthrough& play) { play.live().paint({Cell::Mineral, rectAt(2, 60, 4, 60)}); });
  table.watchFor(1);
  expected.fill(rectAt(2, 60, 4, 60), Cell::Mineral);
  EXPECT_EQ(table.picture(), expected);
}

TEST(Live, TheTapToolPlacesMovesTurnsOffAndRemoves) {
  const TempFolder data;
  Table table(data, data.write("level.toml", formatLevel(built({200, 100}, ""))));
  table.workspace.camera().setCanvas({1000, 500}, {{}, {1000, 500}});
  const auto drag = [&](Point from, Point to, bool secondary = false) {
    table.toolbox.pointTo(from);
    table.toolbox.press({secondary, false});
    table.toolbox.pointTo(to);
    table.toolbox.release();
    table.tick(0.05);
  };
  const Taps& taps = table.game.stage().taps;
  table.toolbox.choose(toolOf(ToolKind::Tap));
  drag(pointAt(50, 90), pointAt(50, 90));
  drag(pointAt(150, 90), pointAt(150, 90));
  drag(pointAt(50, 90), pointAt(80, 70));
  drag(pointAt(150, 90), pointAt(150, 90));
  ASSERT_EQ(taps.size(), 2U);
  EXPECT_EQ(taps[0].mouth(), rectAt(80, 70, 80, 70));
  EXPECT_TRUE(taps[0].on && !taps[1].on);
  drag(pointAt(80, 70), pointAt(80, 70), true);
  ASSERT_EQ(taps.size(), 1U);
  table.run(Action::Undo);
  EXPECT_EQ(taps.size(), 2U);
}

TEST(Live, APausedPreviewIsWhatTheStickThenDoes) {
  const TempFolder data;
  const Level level = built({30, 60}, "fill mineral 10 40 10 52, fill wall 10 1 10 3");
  Table table(data, data.write("level.toml", formatLevel(level)));
  for (int frame = 0; frame < 20; ++frame) table.tick(1.0 / 60);
  table.run(Action::Pause);
  const Span lowest = table.game.stage().pieces.at(0).spans.front();
  table.toolbox.aiming = true;
  table.toolbox.pointTo({Column(1), table.shown().heightOf(lowest.begin) + 3});
  table.watch();
  const Previewer::Preview* const preview = table.game.world().previewer.preview();
  ASSERT_NE(preview, nullptr);
  EXPECT_EQ(preview->falling.size(), 12U);
  table.click(table.toolbox.cell());
  EXPECT_EQ(countIn(table.shown(), rectAt(10, 4, 10, 15), Cell::Mineral), 12);
}

TEST(Live, APlainStickLightsFallingPowderAsItsPreviewShows) {
  const TempFolder folder;
  Table table(folder,
              folder.write("level.toml", formatLevel(built({20, 120}, "fill powder 5 115 7 115"))));
  table.pauseAfter(0.3);
  ASSERT_EQ(table.game.stage().grains.size(), 3U);
  const Point grain = table.game.stage().grains.front().cell();
  ASSERT_LT(grain.height, Height(115));
  const Grid before = table.everything();
  table.toolbox.aiming = true;
  table.toolbox.pointTo({Column(1), grain.height});
  ASSERT_TRUE(std::holds_alternative<Stick::Plain>(table.toolbox.aimedStick().kind));
  table.watch();
  const Previewer::Preview* const preview = table.game.world().previewer.preview();
  ASSERT_NE(preview, nullptr);
  Grid foreseen = before;
  for (const Span span : preview->burning) foreseen.fill(span, Cell::Empty);
  EXPECT_EQ(before.count(Cell::Powder), 3);
  EXPECT_EQ(foreseen.count(Cell::Powder), 0);
  table.click({Column(1), grain.height});
  EXPECT_EQ(table.shown(), foreseen);
}

TEST(Live, PowderThatIsLitInMidAirBurnsWhereItIs) {
  const Rect nearTheFloor = rectAt(1, 1, 60, 60);
  const auto watchItBurn = [&](LiveTable& table) {
    do {
      table.frame();
      ASSERT_EQ(countIn(table.picture(), nearTheFloor, Cell::Powder), 0);
    } while (!table.state().finished);
    EXPECT_EQ(table.picture().count(Cell::Powder), 0);
  };
  for (const Stick::Kind kind : {Stick::Kind(Stick::Plain{}), Stick::Kind(Stick::Bomb{3})}) {
    Level level = built({60, 200}, "fill powder 20 170 39 189");
    LiveTable table(level);
    table.watchFor(0.3);
    table.pause();
    ASSERT_EQ(table.stage().grains.size(), 400U);
    const Height struck = table.stage().grains[200].cell().height;
    table.run([&](Playthrough& play) { play.live().throwStick({Side::Left, struck, kind}); });
    table.pause(false);
    watchItBurn(table);

    level.moves = table.session().moves();
    LiveTable replay(level);
    watchItBurn(replay);
  }
}

/// Aims a stick from the left into the piece that is falling, and returns its preview.
const Previewer::Preview* aimAtThePiece(Table& table, StickKind kind) {
  table.toolbox.stickKind = kind;
  table.toolbox.aiming = true;
  const Span lowest = table.game.stage().pieces.at(0).spans.front();
  table.toolbox.pointTo({Column(1), table.shown().heightOf(lowest.begin) + 6});
  table.watch();
  return table.game.world().previewer.preview();
}

TEST(Live, APausedPreviewOfABombIsWhatItThenDoes) {
  const TempFolder data;
  const Level level = built({30, 60}, "fill mineral 8 40 14 52");
  Table table(data, data.write("level.toml", formatLevel(level)));
  for (int frame = 0; frame < 20; ++frame) table.tick(1.0 / 60);
  table.run(Action::Pause);
  const Previewer::Preview* const preview = aimAtThePiece(table, StickKind::Bomb);
  ASSERT_NE(preview, nullptr);
  Grid foreseen(level.grid.size());
  for (const Span span : preview->arriving.at(Cell::Rock)) foreseen.fill(span, Cell::Rock);
  table.click(table.toolbox.cell());
  for (Index at = foreseen.everything().begin; at < foreseen.everything().end; ++at)
    ASSERT_EQ(foreseen[at] == Cell::Rock, table.shown()[at] == Cell::Rock) << at;
}

TEST(Live, APausedPreviewOfAHeavyStickIsWhatItThenDoes) {
  const TempFolder data;
  const Level level = built({30, 60}, "fill mineral 8 40 18 52");
  Table table(data, data.write("level.toml", formatLevel(level)));
  table.pauseAfter(0.3);
  table.toolbox.biteSize = 5;
  const Previewer::Preview* const preview = aimAtThePiece(table, StickKind::Heavy);
  ASSERT_NE(preview, nullptr);
  const Count foreseen = preview->cellsFilled;
  table.click(table.toolbox.cell());
  EXPECT_THAT(table.moves(), StartsWith("catch "));
  EXPECT_EQ(table.shown().count(Cell::Mineral), 11 * 13 - 21);
  EXPECT_EQ(foreseen, 21);
}

TEST(Live, TheDefaultHeavyStickCutsAThreadOfTheDefaultBrushAtAnySize) {
  for (const int side : {30, 132, 600}) {
    for (const int slant : {0, side / 3}) {
      const TempFolder data;
      Table table(data, writeBlank(data, {side, side}));
      Grid grid({side, side});
      const Stroke thread{table.toolbox.brushSize,
                          {pointAt(side / 3, side), pointAt(side / 3 + slant, side / 2)}};
      for (const Span span : spansOf({Cell::Mineral, thread}, grid)) grid.fill(span, Cell::Mineral);
      grid.fill(rectAt(1, side, side, side), Cell::Wall);
      table.toolbox.stickKind = StickKind::Heavy;
      table.toolbox.pointTo(pointAt(1, 3 * side / 4));
      const Grid after = skip(grid, std::vector<Move>{table.toolbox.aimedStick()});
      EXPECT_GT(countIn(after, rectAt(1, 1, side, 1), Cell::Mineral), 0) << side << ' ' << slant;
    }
  }
}

TEST(Live, ABombAtTheCursorDoesWhatItsPreviewShowsAndIsUndone) {
  for (const bool midFall : {false, true}) {
    const TempFolder data;
    const Level level = built({30, 60}, "fill mineral 8 40 18 52, fill rock 9 53 17 53");
    Table table(data, data.write("level.toml", formatLevel(level)));
    midFall ? table.pauseAfter(0.3) : table.watch();
    const Grid before = table.everything();
    const Height foot =
        midFall ? table.shown().heightOf(table.game.stage().pieces.at(0).spans.front().begin)
                : Height(1);
    table.toolbox.choose(toolOf(ToolKind::Blast));
    table.toolbox.bombRadius = 4;
    table.toolbox.aiming = true;
    table.toolbox.pointTo({Column(10), foot + 9});
    table.watch();
    const Previewer::Preview* const shown = table.game.world().previewer.preview();
    ASSERT_NE(shown, nullptr);
    Grid foreseen = skip(level.grid, {});
    for (const auto& [material, spans] : shown->arriving) {
      for (const Span span : spans) foreseen.fill(span, material);
    }
    table.click(table.toolbox.cell());
    EXPECT_THAT(table.moves(), StartsWith(midFall ? "catch " : "blast 10 10 4\n"));
    EXPECT_GT(table.shown().count(Cell::Rock), 30);
    for (Index at = foreseen.everything().begin; at < foreseen.everything().end; ++at)
      ASSERT_TRUE(table.shown()[at] == Cell::Empty || table.shown()[at] == foreseen[at]) << at;
    table.run(Action::Undo);
    EXPECT_EQ(table.everything(), before);
  }
}

}  // namespace
}  // namespace scree

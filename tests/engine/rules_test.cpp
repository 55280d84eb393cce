// Each rule, on the plain engine and the fast one.
#include <gtest/gtest.h>

#include "tests/support/worlds.hpp"

namespace scree {
namespace {

void expectResult(const std::string& start, const std::string& moves, const std::string& result) {
  const Level level = levelOf(start, moves);
  EXPECT_EQ(rules::play(level.grid, level.moves), gridOf(result)) << "plain, after " << moves;
  EXPECT_EQ(skip(level.grid, level.moves), gridOf(result)) << "fast, after " << moves;
}

TEST(Rocks, FallToTheFloor) { expectResult("... ... ...", "rock 2", "... ... .o."); }
TEST(Rocks, SlideLeftFirst) { expectResult("... ... .o.", "rock 2", "... ... oo."); }
TEST(Rocks, SlideRightIfTheLeftIsTaken) { expectResult("... ... oo.", "rock 2", "... ... ooo"); }
TEST(Rocks, NeedTheCellBesideThemToSlide) { expectResult("... #.# .o.", "rock 2", "... #o# .o."); }
TEST(Rocks, StopDeadOnWallsAndMinerals) {
  expectResult("..... .#.*.", "rock 2, rock 4", ".o.o. .#.*.");
}
TEST(Rocks, NeverLeaveTheWorld) { expectResult(". . .", "rock 1 2", ". o o"); }
TEST(Rocks, DropUnderARoof) { expectResult("### ... ...", "rock 2, drop 2 2", "### ... .o."); }
TEST(Rocks, RainByTurnsFromAColumn) { expectResult("....", "rain 1 4 3 from 3", "o.oo"); }
TEST(Rocks, UseUpTheirTurnWhenBlocked) { expectResult("#. ..", "rain 1 2 3", "#. .o"); }
TEST(Rocks, AvalancheLowestThenLeftmost) { expectResult("o.o o.o", "", "..o ooo"); }

TEST(Rocks, AreCountedWhenBlockedAndCostNothing) {
  Simulation simulation(gridOf(". ."));
  simulation.apply(Pour::at(pointAt(1, 2), maxCount));
  EXPECT_EQ(simulation.tally().rocksPlaced, 2);
  EXPECT_EQ(simulation.tally().rocksBlocked, maxCount - 2);
  EXPECT_LT(simulation.effort(), 100);
}

TEST(Sticks, BreakTheFirstMineral) { expectResult(".***.", "left 1, right 1", "..*.."); }
TEST(Sticks, AreStoppedByWallsAndRocks) { expectResult("#*o", "left 1, right 1", "#*o"); }
TEST(Sticks, CanMiss) { expectResult("... .*.", "left 2", "... .*."); }

TEST(Minerals, AreAnchoredByAWallAtTheirSide) { expectResult("#** ...", "", "#** ..."); }
TEST(Minerals, AreNotAnchoredByEdgesOrCorners) { expectResult("*.* .#. ...", "", "... .#. *.*"); }
TEST(Minerals, FallWhole) { expectResult(".#. .*. *** .*. ...", "left 4", ".#. ... ... *** .*."); }
TEST(Minerals, HookOnALedge) {
  expectResult("**. *.. *.. .#. ... ...", "", "... ... **. *#. *.. ...");
}
TEST(Minerals, DoNotAnchorByBrushingPast) { expectResult("*. .. .# ..", "", ".. .. .# *."); }
TEST(Minerals, CarryTheirRocks) { expectResult("o.o *** ... ...", "", "... ... o.o ***"); }
TEST(Minerals, WaitForALooseRockUnderThem) { expectResult("* o . .", "", ". . * o"); }
TEST(Minerals, JoinWhatTheyStopBeside) { expectResult(".* #* .o ..", "", ".* #* .. .o"); }

TEST(Paint, FillsWhateverWasThereAndSettles) {
  expectResult("#. .. o*", "fill rock 1 3 1 3, fill empty 2 1 2 1", ".. .. oo");
}
TEST(Paint, StrokesAreJoinedBySides) {
  expectResult("... ... ...", "stroke wall 1 1 1 3 3", ".## ##. #..");
}
TEST(Paint, FloodsStopAtOtherCells) { expectResult(".#. .#.", "flood wall 1 1", "##. ##."); }
TEST(Paint, AnEditSettlesOnlyAtItsEnd) {
  expectResult(". . .", "edit fill rock 1 3 1 3; fill wall 1 2 1 2", "o # .");
  expectResult(". . .", "fill rock 1 3 1 3, fill wall 1 2 1 2", ". # o");
}

TEST(Coordinates, AnIncrementGivesTheCoordinateItself) {
  Column column(3);
  const Column& next = ++column;
  EXPECT_EQ(&next, &column);
  EXPECT_EQ(next.value, 4);
}

}  // namespace
}  // namespace scree

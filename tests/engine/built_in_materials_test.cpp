// What the built-in materials of format 3 do together, and its fire.
#include <gtest/gtest.h>

#include "tests/support/worlds.hpp"

namespace scree {
namespace {

Grid playedBothWays(const std::string& rows, const std::string& moves = "",
                    const MaterialTable& materials = builtInMaterials()) {
  const Grid grid = gridOf(rows, materials);
  Grid end = skip(grid, movesOf(moves, grid));
  EXPECT_TRUE(sameWithDyes(end, rules::play(grid, movesOf(moves, grid))));
  return end;
}

TEST(Flames, ReachOverAGapOfOneToTheSideAndOfTwoAbove) {
  EXPECT_EQ(playedBothWays("w.w..w", "torch left 1"), gridOf(".....w"));
  EXPECT_EQ(playedBothWays("w# .# .# .# w# .# .# w#", "torch left 1"),
            gridOf("w# .# .# .# .# .# .# .#"));
  EXPECT_EQ(playedBothWays(".w# ..# w..", "torch left 1"), gridOf("..# ..# ..."));
}

TEST(Flames, DoNotGoDownOverAGapNorThroughAnything) {
  EXPECT_EQ(playedBothWays("w# .# w#", "torch left 3"), gridOf(".# .# w#"));
  EXPECT_EQ(playedBothWays("wgw", "torch left 1"), gridOf(".gw"));
  EXPECT_EQ(playedBothWays("#w w#", "torch left 1"), gridOf("#w .#"));
}

TEST(Flames, StopAtAnyGapUnderTheOlderRules) {
  EXPECT_EQ(playedBothWays("w.w", "torch left 1", builtInMaterials(2)), gridOf("..w"));
}

TEST(BuiltIn, CoalAndMossLeaveAshWhichThenFalls) {
  EXPECT_EQ(playedBothWays("cm# ..# ..#", "torch left 3"), gridOf("..# ..# hh#"));
}

TEST(BuiltIn, QuenchedLavaIsDarkButUnderTheOlderRulesHasNoColour) {
  const Grid end = playedBothWays("l~");
  EXPECT_EQ(end, gridOf("o."));
  EXPECT_LT(rgbOf(end.dye(end.indexOf(pointAt(1, 1)))) >> 16, 0x60U);
  EXPECT_FALSE(playedBothWays("l~", "", builtInMaterials(2)).dyed());
}

TEST(BuiltIn, MossFrostAndConcreteTakeAllThatIsJoined) {
  EXPECT_EQ(playedBothWays("...#. ~~~#~ ~~~#~", "rock 1 of seed").count(Cell::Water), 2);
  EXPECT_EQ(playedBothWays("z~~#~"), gridOf("zzz#~"));
  EXPECT_EQ(playedBothWays("ttto#t"), gridOf("kkkk#t"));
}

TEST(BuiltIn, PouredSaltDissolvesOnItsWayThoughBrineCoversTheBed) {
  EXPECT_EQ(playedBothWays(". . ~ ~ ~ b b", "rock 1 4 of salt"), gridOf(". b b b b b s"));
}

TEST(BuiltIn, SaltMeltsIceAndAcidSparesIronThatBrineRusts) {
  EXPECT_EQ(playedBothWays("si"), gridOf(".b"));
  EXPECT_EQ(playedBothWays("af#bfff"), gridOf("af#.rrr"));
}

TEST(BuiltIn, CoolantFreezesALakeWhichThenStaysUnderWhatIsPouredOnIt) {
  EXPECT_EQ(playedBothWays("... ... ~~~", "drop 2 3 of coolant, drop 2 3 3 of brine"),
            gridOf("... bbb zzz"));
}

TEST(BuiltIn, IceFloatsOnWaterAndMineralRisesOffItsBedInMercury) {
  const std::string air = ".......... .......... .......... .......... .......... ";
  const Grid iced = playedBothWays(air + "...iiii... ##########", "rock 1 40 of water");
  EXPECT_EQ(countIn(iced, rectAt(1, 2, 10, 3), Cell::Water), 20);
  const Grid lifted = playedBothWays(air + "...****... ##########", "rock 1 30 of mercury");
  EXPECT_EQ(countIn(lifted, rectAt(1, 4, 10, 7), Cell::Mineral), 4);
}

}  // namespace
}  // namespace scree

// How liquids and fire are shown, and caught.
#include <gtest/gtest.h>

#include "tests/game/live_table.hpp"

namespace scree {
namespace {

/// An empty world of 120 x 60 with the shapes of `building` in it, and `moves` to play.
Level basinWith(const std::string& building, const std::string& moves) {
  Level level;
  level.grid = Grid({120, 60});
  level.grid = skip(level.grid, movesOf("edit " + building, level.grid));
  level.moves = movesOf(moves, level.grid);
  return level;
}

Level damBreak() {
  return basinWith("fill wall 31 1 31 50; fill water 1 1 30 48", "fill empty 31 1 31 50");
}

std::vector<float> depthsOf(const Stage& stage) {
  std::vector<float> depths(120);
  for (const Layer& layer : stage.layers)
    depths[static_cast<std::size_t>(layer.column - 1)] += layer.high - layer.low;
  return depths;
}

TEST(Liquids, ABrokenDamSurgesAcrossAndLeavesNoCliff) {
  LiveTable table(damBreak());
  table.watchFor(0.4);
  const std::vector<float> early = depthsOf(table.stage());
  EXPECT_GT(early[34], 3);
  EXPECT_EQ(early.back(), 0);
  float highestAtTheFarWall = 0;
  while (!table.stage().layers.empty()) {
    const std::vector<float> depths = depthsOf(table.stage());
    for (std::size_t column = 1; column < depths.size(); ++column)
      ASSERT_LT(std::abs(depths[column] - depths[column - 1]), 7);
    highestAtTheFarWall = std::max(highestAtTheFarWall, depths.back());
    table.frame();
  }
  // It ends twelve deep.
  EXPECT_GT(highestAtTheFarWall, 14);
  EXPECT_EQ(table.picture(), table.session().grid());
  const Corrections& counts = table.stage().corrections;
  EXPECT_EQ(counts.cellsMoved, 30 * (48 - 12));
  EXPECT_EQ(counts.total(), 0);
}

TEST(Liquids, AWallAcrossAFloodCatchesItAndLosesNone) {
  for (const double seconds : {0.1, 0.3, 0.45}) {
    LiveTable table(damBreak());
    table.watchFor(seconds);
    table.stroke({Cell::Wall, 1}, {pointAt(100, 1), pointAt(100, 60)});
    table.watchToTheEnd();
    EXPECT_EQ(countIn(table.picture(), rectAt(1, 1, 99, 60), Cell::Water), 30 * 48) << seconds;
  }
}

TEST(Liquids, GrainsThatALakeTakesGoAsTheyEnterItAndMakeNoHeap) {
  for (const auto& [lake, grain] : {std::pair("acid", "rock"), {"lava", "powder"}}) {
    LiveTable table(basinWith(std::string("fill ") + lake + " 1 1 120 20",
                              std::string("taps 58 62 60 rate 4 count 600 of ") + grain));
    std::size_t mostFalling = 0;
    while (!table.state().finished) {
      const Grid picture = table.picture();
      const Rect bed = rectAt(1, 1, 120, 8);
      ASSERT_EQ(countIn(picture, bed, Cell::Rock) + countIn(picture, bed, Cell::Powder), 0) << lake;
      mostFalling = std::max(mostFalling, table.stage().grains.size());
      table.frame();
    }
    EXPECT_GT(mostFalling, 20) << lake;
  }
}

TEST(Liquids, APieceThatFallsIntoAcidIsEatenThoughATapRunsOn) {
  LiveTable table(basinWith("fill acid 1 1 120 20", "taps 58 62 60 rate 1"));
  table.watchFor(1);
  table.stroke({Cell::Mineral, 5}, {pointAt(50, 45), pointAt(70, 45)});
  const auto minerals = [&] {
    return countIn(table.picture(), rectAt(1, 1, 120, 60), Cell::Mineral);
  };
  table.watchFor(0.2);
  EXPECT_GT(minerals(), 80);
  table.watchFor(5);
  EXPECT_EQ(minerals(), 0);
}

Level loadOnARope(const std::string& moves) {
  return basinWith(
      "fill wall 1 58 120 60; fill wood 1 57 90 57; fill wood 90 41 90 56; fill mineral 85 35 95 "
      "40",
      moves);
}

TEST(Fire, RunsAlongARopeAndItsLoadDropsWhenThatHasBurntThrough) {
  LiveTable table(loadOnARope("torch left 57"));
  int front = 0;
  int advances = 0;
  while (table.picture()[pointAt(90, 41)] == Cell::Wood) {
    ASSERT_EQ(table.picture()[pointAt(85, 40)], Cell::Mineral);
    for (const Flame& flame : table.stage().flames) {
      advances += flame.cell.column.value > front ? 1 : 0;
      front = std::max(front, flame.cell.column.value);
    }
    table.frame();
  }
  EXPECT_GT(advances, 60);
  table.watchToTheEnd();
  EXPECT_GT(countIn(table.picture(), rectAt(1, 1, 120, 8), Cell::Mineral), 20);
  EXPECT_EQ(table.stage().corrections.total(), 0);
}

TEST(Fire, GoesOnThroughACatchButNotAcrossAGapCutAheadOfIt) {
  for (const int cutAt : {110, 80}) {
    LiveTable table(loadOnARope("torch left 57"));
    table.watchFor(1.5);
    ASSERT_FALSE(table.stage().flames.empty());
    table.stroke({Cell::Empty, 3}, {pointAt(cutAt, 57)});
    table.watchToTheEnd();
    EXPECT_EQ(table.picture()[pointAt(70, 57)], Cell::Empty);
    EXPECT_EQ(table.picture()[pointAt(90, 41)], cutAt == 80 ? Cell::Wood : Cell::Empty);
  }
}

}  // namespace
}  // namespace scree

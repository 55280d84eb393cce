// The laws of weight, on scenes that are drawn for each, and on random yards.
#include <gtest/gtest.h>

#include <fstream>
#include <map>

#include "tests/engine/comparing.hpp"
#include "tests/support/wrecks.hpp"

namespace scree {
namespace {

/// The end of a world that is drawn by one edit. The plain rules must give it too.
Grid endOf(Size size, const std::string& drawing, const std::string& moves = "",
           const MaterialTable& materials = builtInMaterials()) {
  const Grid blank(size, materials);
  const std::vector<Move> all = movesOf("edit " + drawing + "," + moves, blank);
  Grid end = skip(blank, all);
  EXPECT_EQ(end, rules::play(blank, all));
  EXPECT_EQ(skip(end, {}), end) << "it is not at rest";
  return end;
}

Rect extentOf(const Grid& grid, Cell material) {
  std::optional<Rect> extent;
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
    if (const Rect cell = grid.rectOf({at, at + 1}); grid[at] == material)
      extent = cell.joined(extent.value_or(cell));
  }
  return extent.value_or(rectAt(1, 1, 0, 0));
}

Count stoneIn(const Grid& grid) { return grid.count(Cell::Mineral) + grid.count(Cell::Rock); }

TEST(Weight, APieceThatLandsInBalanceEndsWhereTheStraightFallPutsIt) {
  const std::string scene =
      "fill wall 18 1 22 5; fill mineral 10 20 30 22; fill rock 12 23 14 25; fill wood 40 55 45 58";
  EXPECT_EQ(endOf({60, 60}, scene), endOf({60, 60}, scene, "", weightless()));
}

TEST(Weight, SoDoesOneThatFallsBesideATumble) {
  const std::string steady = "fill wood 80 50 90 53; fill rock 84 54 86 55";
  const Grid end = endOf({100, 60}, steady + "; fill wall 10 1 12 9; fill wood 11 20 30 22");
  const Grid straight = endOf({100, 60}, steady, "", weightless());
  EXPECT_EQ(countIn(end, rectAt(80, 1, 90, 4), Cell::Wood), 44);
  EXPECT_EQ(extentOf(end, Cell::Rock), extentOf(straight, Cell::Rock));
}

TEST(Weight, APieceThatLandsOutOfBalanceTipsAndKeepsItsColours) {
  const Grid end =
      endOf({60, 40}, "fill wall 20 1 22 8; fill wood:f00 18 15 29 17; fill wood:00f 30 15 41 17");
  EXPECT_EQ(end.count(Cell::Wood), 72);
  EXPECT_EQ(extentOf(end, Cell::Wood).low.height, Height(1));
  std::map<std::uint32_t, std::pair<int, int>> cellsAndColumns;
  for (Index at = end.everything().begin; at < end.everything().end; ++at) {
    if (end[at] != Cell::Wood) continue;
    auto& [cells, columns] = cellsAndColumns[rgbOf(end.dye(at))];
    ++cells;
    columns += end.pointOf(at).column.value;
  }
  EXPECT_EQ(cellsAndColumns[0xFF0000].first, 36);
  EXPECT_EQ(cellsAndColumns[0x0000FF].first, 36);
  EXPECT_GT(cellsAndColumns[0x0000FF].second - cellsAndColumns[0xFF0000].second, 36 * 9);
}

TEST(Weight, ASlabSlidesOffTheTipOfAHeap) {
  const Grid end = endOf({80, 60}, "fill empty 1 1 1 1", "rock 40 400, fill wood 32 25 62 27");
  EXPECT_LE(extentOf(end, Cell::Wood).low.height, Height(3));
}

TEST(Weight, ATowerIsFelledTowardsItsNotchOnceThatIsPastTheMiddle) {
  const std::string tower = "fill wood 58 1 62 45";
  EXPECT_EQ(extentOf(endOf({120, 60}, tower, "left 3, left 3"), Cell::Wood), rectAt(58, 1, 62, 45));
  const Rect left = extentOf(endOf({120, 60}, tower, "left 3, left 3, left 3"), Cell::Wood);
  const Rect right = extentOf(endOf({120, 60}, tower, "right 3, right 3, right 3"), Cell::Wood);
  EXPECT_LT(left.low.column, Column(25));
  EXPECT_GT(right.high.column, Column(95));
  EXPECT_LT(std::max(left.high.height, right.high.height), Height(12));
}

TEST(Weight, WhatHangsOrIsBuiltIntoAWallHolds) {
  const std::string hanging =
      "fill wall 1 40 60 40; fill mineral 20 25 24 39; fill mineral 20 22 50 24";
  const std::string beam = "fill wall 1 1 3 30; fill wood 4 20 40 24";
  EXPECT_EQ(endOf({60, 40}, hanging, "left 30, left 30, left 30, left 30"),
            endOf({60, 40}, hanging, "left 30, left 30, left 30, left 30", weightless()));
  EXPECT_EQ(endOf({60, 40}, beam, "right 22, right 24"),
            endOf({60, 40}, beam, "right 22, right 24", weightless()));
}

TEST(Weight, WhatAnAuthorDrewStandsUntilItIsDisturbed) {
  const std::string gallows = "fill wood 30 1 32 30; fill wood 30 28 60 30; fill mineral 80 1 82 3";
  const auto top = [&](const std::string& moves) {
    return extentOf(endOf({100, 40}, gallows, moves), Cell::Wood);
  };
  const Rect standing = rectAt(30, 1, 60, 30);
  EXPECT_EQ(top("right 2, rock 45 30, fill wood 33 27 33 27"), standing);
  EXPECT_EQ(top("edit fill empty 60 30 60 30; fill wood 31 20 31 20"), standing);
  for (const char* const event : {"left 29", "fill empty 60 30 60 30"})
    EXPECT_NE(top(event), standing) << event;
}

TEST(Weight, ATableTipsWhenALegBurns) {
  const Grid end =
      endOf({80, 40}, "fill mineral 20 1 22 15; fill wood 50 1 52 15; fill mineral 20 16 52 18",
            "torch right 3");
  EXPECT_GT(countIn(end, rectAt(35, 1, 80, 6), Cell::Mineral), 5);
}

TEST(Weight, DominoesKnockEachOtherOverOnAnyGround) {
  for (const char* const ground : {"wall", "mineral"}) {
    std::string run = std::string("fill ") + ground + " 1 1 260 2";
    for (int left = 20; left < 200; left += 20)
      run += "; fill wood " + std::to_string(left) + " 3 " + std::to_string(left + 4) + " 40";
    const Grid end = endOf({260, 50}, run, "fill empty 22 5 24 6");
    EXPECT_EQ(end.count(Cell::Wood), 9 * 190 - 6);
    EXPECT_LT(extentOf(end, Cell::Wood).high.height, Height(22)) << ground;
  }
}

TEST(Weight, AHeavyStickPushesOverWhatAPlainOneOnlyChips) {
  const std::string post = "fill wood 20 1 26 40";
  EXPECT_EQ(extentOf(endOf({80, 50}, post, "left 30"), Cell::Wood).high, pointAt(26, 40));
  EXPECT_GT(extentOf(endOf({80, 50}, post, "heavy left 30 3"), Cell::Wood).high.column, Column(55));
}

TEST(Weight, ABlockTipsASeesaw) {
  const Grid end =
      endOf({80, 40}, "fill wall 39 1 41 6; fill wood 15 7 65 9", "fill wood 57 14 64 21");
  EXPECT_GT(countIn(end, rectAt(42, 1, 80, 3), Cell::Wood), 0);
}

TEST(Weight, MineralBreaksOnAHardLandingUnlessThatIsCushioned) {
  const auto rubbleOf = [](const std::string& bed, int height) {
    const std::string block =
        "fill mineral 30 " + std::to_string(height) + " 49 " + std::to_string(height + 9);
    const Grid end = endOf({80, 80}, bed + "; " + block);
    EXPECT_EQ(stoneIn(end), stoneIn(endOf({80, 80}, bed)) + 200);
    return 200 - end.count(Cell::Mineral);
  };
  EXPECT_EQ(rubbleOf("fill wall 1 1 80 5", 29), 0);
  EXPECT_GT(rubbleOf("fill wall 1 1 80 5", 30), 10);
  EXPECT_LT(rubbleOf("fill wall 1 1 80 5", 70), 120);
  EXPECT_EQ(rubbleOf("fill rock 1 1 80 5", 70), 0);
  EXPECT_EQ(rubbleOf("fill water 1 1 80 5", 70), 0);
  EXPECT_EQ(extentOf(endOf({80, 80}, "fill wood 30 70 49 79"), Cell::Wood), rectAt(30, 1, 49, 10));
}

TEST(Weight, ABlastDigsACraterAndThrowsLiquidAndPieces) {
  const Grid sand = endOf({120, 60}, "fill rock 1 1 120 20", "blast 60 20 8");
  EXPECT_EQ(sand.count(Cell::Rock), 2400);
  EXPECT_EQ(sand[pointAt(60, 15)], Cell::Empty);
  EXPECT_GT(countIn(sand, rectAt(1, 21, 45, 30), Cell::Rock), 15);
  EXPECT_GT(countIn(sand, rectAt(75, 21, 120, 30), Cell::Rock), 15);

  const Grid pool =
      endOf({120, 60}, "fill wall 50 1 70 12; fill water 51 2 69 12; fill empty 51 12 69 12",
            "blast 60 11 8");
  EXPECT_EQ(pool.count(Cell::Water), 190);
  EXPECT_LT(countIn(pool, rectAt(51, 1, 69, 60), Cell::Water), 150);

  const Grid block = endOf({120, 60}, "fill mineral 70 1 73 4", "blast 60 2 8");
  EXPECT_GT(extentOf(block, Cell::Mineral).low.column, Column(73));
}

TEST(Weight, ACollapseOfVeryManyPiecesIsStraight) {
  const auto rain = [](int pieces, const MaterialTable& materials) {
    std::string scene = "fill empty 1 1 1 1";
    for (int left = 1; left < 4 * pieces; left += 4)
      scene += "; fill mineral " + std::to_string(left) + " 30 " + std::to_string(left + 2) + " 32";
    return endOf({520, 32}, scene, "", materials);
  };
  EXPECT_NE(rain(128, builtInMaterials()), rain(128, weightless()));
  EXPECT_EQ(rain(129, builtInMaterials()), rain(129, weightless()));
}

/// How much of each material is in each chamber, with mineral counted as the rock that it may
/// become.
std::map<std::pair<Index, Cell>, int> censusOf(const Grid& grid) {
  std::map<std::pair<Index, Cell>, int> census;
  std::vector<bool> seen(static_cast<std::size_t>(grid.indexCount()));
  std::vector<Index> pending;
  const auto visit = [&](Index at) {
    if (isFixed(grid[at]) || grid[at] == Cell::Outside || seen[static_cast<std::size_t>(at)])
      return;
    seen[static_cast<std::size_t>(at)] = true;
    pending.push_back(at);
  };
  for (Index first = grid.everything().begin; first < grid.everything().end; ++first) {
    for (visit(first); !pending.empty();) {
      const Index at = pending.back();
      pending.pop_back();
      ++census[{first, grid[at] == Cell::Mineral ? Cell::Rock : grid[at]}];
      for (const Index side : {at - 1, at + 1, at - grid.pitch(), at + grid.pitch()}) visit(side);
    }
  }
  return census;
}

TEST(Weight, NothingIsLostOrPassesAWallAndTheEndIsAtRest) {
  forSeeds(1500, [](Random& random) {
    Level level;
    level.grid =
        randomYard(random, {random.between(12, 90), random.between(12, 70)}, random.chance(1, 2));
    const bool blasts = random.chance(1, 2);
    // Blasts would burn these.
    for (Index at = level.grid.everything().begin; blasts && at < level.grid.everything().end;
         ++at) {
      if (level.materials()[level.grid[at]].burns) level.grid.set(at, Cell::Mineral);
    }
    for (int left = blasts ? 4 : 0; left > 0; --left)
      level.moves.emplace_back(
          Paint{{Blast{randomPoint(random, level.grid.size()), random.between(1, 16)}}});
    RC_LOG() << level;
    const Grid end = skip(level.grid, level.moves);
    RC_ASSERT(censusOf(end) == censusOf(level.grid));
    RC_ASSERT(skip(end, {}) == end);
  });
}

TEST(Weight, FastEqualsPlainInDemolitions) {
  forSeeds(500, [](Random& random) {
    assertFastEqualsPlain(randomDemolition(random, random.chance(1, 2)), random.chance(1, 2));
  });
}

TEST(Weight, FastEqualsPlainInSponges) {
  forSeeds(40, [](Random& random) { assertFastEqualsPlain(randomSponge(random), false); });
}

TEST(Weight, TheGridIsTheWholeState) {
  forSeeds(300, [](Random& random) {
    const Level level = randomDemolition(random, random.chance(1, 2));
    RC_LOG() << level;
    Grid reopened = skip(level.grid, {});
    for (const Move& move : level.moves) reopened = skip(reopened, {&move, 1});
    RC_ASSERT(reopened == skip(level.grid, level.moves));
  });
}

// The tests of the browser and of Windows hold those builds to this one, on the same files.
TEST(Weight, KeepsItsPinnedHashes) {
  std::ifstream pinned(SCREE_SOURCE_DIR "/tests/tumbles/hashes.txt");
  std::uint64_t hash = 0;
  int levels = 0;
  for (std::string name; pinned >> std::hex >> hash >> name; ++levels) {
    const Level level = loadLevel(SCREE_SOURCE_DIR "/tests/tumbles/" + name);
    EXPECT_EQ(skip(level.grid, level.moves).hash(), hash) << name;
  }
  EXPECT_EQ(levels, 12);
}

// Floating.

std::string boatAt(int left, int bottom, const std::string& material = "wood") {
  const auto rect = [&](int inset) {
    return std::to_string(left + inset) + " " + std::to_string(bottom + inset) + " " +
           std::to_string(left + 29 - inset) + " " + std::to_string(bottom + 9);
  };
  return "fill " + material + " " + rect(0) + "; fill empty " + rect(1);
}

/// How far below the mean level of a pool of water the lowest cell of `material` is.
double draughtOf(const Grid& grid, Cell material) {
  const Rect hull = extentOf(grid, material);
  const Height top = extentOf(grid, Cell::Water).high.height;
  const Rect row{{Column(1), top}, {Column(grid.width()), top}};
  const auto drops = static_cast<double>(countIn(grid, row, Cell::Water));
  const int open = grid.width() - (top >= hull.low.height ? hull.width() : 0);
  return top - hull.low.height + drops / open;
}

TEST(Floating, APlankRestsWithinARowOfArchimedesHoweverItCameThere) {
  for (int thickness = 1; thickness <= 12; ++thickness) {
    const auto plank = [&](int bottom) {
      return "fill wood 90 " + std::to_string(bottom) + " 109 " +
             std::to_string(bottom + thickness - 1);
    };
    for (const Grid& end :
         {endOf({200, 50}, "fill water 1 1 200 20; " + plank(35)),
          endOf({200, 50}, "fill water 1 1 200 20; " + plank(1)),
          endOf({200, 30}, plank(1),
                "drop 5 30 " + std::to_string(1700 + 37 * thickness) + " of water")}) {
      EXPECT_NEAR(draughtOf(end, Cell::Wood), 0.45 * thickness, 1) << thickness;
      EXPECT_EQ(extentOf(end, Cell::Wood).height(), thickness);
    }
  }
}

TEST(Floating, ABoatSettlesAsItIsLoadedAndSinksWhenItsRimGoesUnder) {
  const std::string harbour = "fill water 1 1 120 20; " + boatAt(45, 25);
  for (const int rocks : {0, 30, 60, 85}) {
    const Grid end =
        endOf({120, 45}, harbour, rocks == 0 ? "" : "rain 50 69 " + std::to_string(rocks));
    EXPECT_NEAR(draughtOf(end, Cell::Wood), (48 * 45 + rocks * 270) / 3000.0, 1) << rocks;
    EXPECT_EQ(countIn(end, extentOf(end, Cell::Wood), Cell::Water), 0);
  }
  EXPECT_EQ(extentOf(endOf({120, 45}, harbour, "rain 50 69 130"), Cell::Wood).low.height,
            Height(1));
}

TEST(Floating, AHullOfStoneFloatsAndABlockOfItSinks) {
  const Grid hull = endOf({120, 45}, "fill water 1 1 120 20; " + boatAt(45, 25, "mineral"));
  EXPECT_NEAR(draughtOf(hull, Cell::Mineral), 48 * 270 / 3000.0, 1);
  const Grid block = endOf({120, 45}, "fill water 1 1 120 20; fill mineral 45 25 74 34");
  EXPECT_EQ(extentOf(block, Cell::Mineral), rectAt(45, 1, 74, 10));
}

TEST(Floating, ALockLiftsALadenBoatAndKeepsItDry) {
  const Grid end =
      endOf({100, 60},
            boatAt(55, 1) + "; fill rock 65 2 74 3; fill wall 40 1 41 60; fill water 1 1 39 58",
            "fill empty 40 1 41 2");
  const Rect hull = extentOf(end, Cell::Wood);
  EXPECT_GT(hull.low.height, Height(18));
  EXPECT_EQ(countIn(end, hull, Cell::Water), 0);
  EXPECT_EQ(countIn(end, hull, Cell::Rock), 20);
}

TEST(Floating, APlankDoesNotStickToItsBankOnTheWayUpOrDown) {
  const std::string dock = "fill wall 1 1 60 2; fill wall 1 1 3 30; fill wood 4 3 15 4";
  const std::string fill = "drop 40 30 900 of water";
  EXPECT_GT(extentOf(endOf({60, 30}, dock, fill), Cell::Wood).low.height, Height(16));
  for (const char* const emptying : {"fill drain 50 2 50 2", "flood empty 40 5"})
    EXPECT_EQ(extentOf(endOf({60, 30}, dock, fill + "," + emptying), Cell::Wood).low.height,
              Height(3));
}

TEST(Floating, ALongPourIsCopiedUpwardsAsThePlainRulesPlayIt) {
  forSeeds(12, [](Random& random) {
    Level level;
    level.grid = Grid({random.between(20, 36), random.between(50, 60)});
    level.grid.fill(rectAt(1, 1, level.grid.width(), 14), Cell::Water);
    for (int left = 4; left + 8 < level.grid.width(); left += random.between(9, 16)) {
      level.grid.fill(rectAt(left, 16, left + random.between(2, 6), 16 + random.between(0, 4)),
                      Cell::Wood);
      if (random.chance(1, 2)) level.grid.set(pointAt(left + 1, 22), Cell::Rock);
    }
    if (random.chance(1, 2)) level.grid.fill(rectAt(3, 45, 9, 45), Cell::Wall);
    Pour water = Pour::across(Column(1), Column(random.between(1, 2)), level.grid.top(),
                              random.between(500, 1000));
    water.material = Cell::Water;
    level.moves = {water};
    assertFastEqualsPlain(level, random.chance(1, 2));
  });
}

TEST(Floating, FastEqualsPlainInHarbours) {
  forSeeds(150, [](Random& random) {
    assertFastEqualsPlain(randomHarbour(random), random.chance(1, 2));
  });
}

TEST(Floating, ALogDoesNotBobForEverBetweenOilAndWater) {
  std::string rows;
  for (const auto& [count, row] : {std::pair{6, "............."},
                                   {1, "......wwww..."},
                                   {2, ".....wwwww..."},
                                   {1, ".....wwww...."},
                                   {1, ".....www....."},
                                   {2, ".........===="},
                                   {2, "............."},
                                   {4, "............*"},
                                   {3, "~~~~~~~~~~~~~"}}) {
    for (int left = count; left > 0; --left) rows += std::string(row) + "# ";
  }
  rows.pop_back();
  const Grid start = gridOf(rows, builtInMaterials());
  const Pulse soonEnds = [pulses = 0]() mutable {
    if (++pulses > 1000) throw std::runtime_error("it does not end");
  };
  Simulation fast(start);
  fast.setPulse(soonEnds);
  fast.settle();
  EXPECT_EQ(fast.grid(), rules::play(start, {}));
  EXPECT_EQ(skip(fast.grid(), {}), fast.grid());
}

TEST(Floating, NoDropCrossesAWallThatAFloaterArchesOver) {
  const Grid end = endOf({60, 50},
                         "fill wall 30 1 31 28; fill wood 15 1 25 24; fill wood 20 25 21 32; fill "
                         "wood 20 32 41 33; fill wood 40 1 41 32",
                         "drop 2 50 450 of water");
  EXPECT_GT(extentOf(end, Cell::Wood).low.height, Height(1));
  EXPECT_EQ(countIn(end, rectAt(32, 1, 60, 50), Cell::Water), 0);
}

TEST(Floating, AWoodenShelfHoldsWhatIsPouredOnIt) {
  const Grid end =
      endOf({40, 30}, "fill wall 1 1 2 30; fill wood 3 10 20 11; fill wood 19 12 20 16",
            "drop 8 30 200 of water");
  EXPECT_EQ(extentOf(end, Cell::Wood), rectAt(3, 10, 20, 16));
}

TEST(Floating, WoodThatIsBuiltInStaysUnderWater) {
  const std::string post = "fill wall 1 1 40 3; fill wood 20 2 22 8";
  EXPECT_EQ(extentOf(endOf({40, 30}, post, "rain 1 40 700 of water"), Cell::Wood),
            rectAt(20, 2, 22, 8));
}

TEST(Floating, ChangingHowPiecesFallLiftsOrSinksWood) {
  const std::string sunk = "fill water 1 1 40 15; fill wood 10 1 20 3";
  const auto bottomAfter = [&](const std::string& moves) {
    return extentOf(endOf({40, 30}, sunk, moves, weightless()), Cell::Wood).low.height;
  };
  EXPECT_GT(bottomAfter("pieces tumble"), Height(12));
  EXPECT_EQ(bottomAfter("pieces tumble, pieces fall"), Height(1));
}

}  // namespace
}  // namespace scree

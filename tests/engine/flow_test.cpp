// The fast paths for liquids and fire against the plain rules.
#include "tests/engine/comparing.hpp"

namespace scree {
namespace {

/// Shelves, cups and pipes, so that ways fork and vessels join.
Grid vessels(Random& random, Size size, Cell lining = Cell::Wall,
             const Palette& palette = Palette::dry()) {
  Grid grid(size, *palette.table);
  for (int lines = random.between(0, 24); lines > 0; --lines) {
    const Point from = randomPoint(random, size);
    const int across = random.between(1, size.width / 2);
    const int up = random.between(1, size.height / 2);
    const auto draw = [&](Point low, int columns, int rows) {
      grid.fill(Rect{low, low.moved(columns, rows)}.clipped(size.bounds()),
                random.chance(1, 2) ? Cell::Wall : lining);
    };
    const int parts = random.between(1, 7);
    if ((parts & 1) != 0) draw(from, across, 0);
    if ((parts & 2) != 0) draw(from, 0, up);
    if ((parts & 4) != 0) draw(from.moved(across, 0), 0, random.between(1, up));
  }
  return grid;
}

Cell randomLiquid(Random& random, const Palette& palette) {
  const std::span liquids = palette.table->liquids();
  return randomMaterial(random, {{liquids.begin(), liquids.end()}});
}

Size vesselSize(Random& random) { return {random.between(8, 44), random.between(6, 26)}; }

TEST(Flow, EqualsThePlainRulesOnWorldsOfEveryMaterial) {
  forSeeds(600, [](Random& random) {
    assertFastEqualsPlain(randomMixedLevel(random), random.chance(1, 2));
  });
}

TEST(Flow, EqualsThePlainRulesAsVesselsFillAndBreak) {
  forSeeds(200, [](Random& random) {
    const Size size = vesselSize(random);
    const Palette palette =
        random.chance(1, 2)
            ? Palette{{Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock, Cell::Water}}
            : Palette::mixedOrMadeUp(random);
    Level level;
    level.grid = vessels(random, size, random.chance(1, 2) ? Cell::Wall : Cell::Mineral, palette);
    if (random.chance(1, 4)) level.grid.set(randomPoint(random, size), Cell::Drain);
    const Pour usual = randomPour(random, size, palette);
    for (int move = 0; move < 14; ++move) {
      const int kind = random.between(0, 4);
      if (kind == 0) level.moves.emplace_back(Paint{{randomShape(random, size, palette)}});
      if (kind == 1) level.moves.push_back(randomMove(random, size, palette));
      if (kind == 2) level.moves.emplace_back(randomPour(random, size, palette));
      if (kind >= 3) level.moves.emplace_back(usual.slice(0, random.between(1, 120)));
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Flow, EqualsThePlainRulesWhenBodiesOfLiquidAreSetFree) {
  forSeeds(200, [](Random& random) {
    const Size size = vesselSize(random);
    Level level;
    level.grid = vessels(random, size, random.chance(1, 8) ? Cell::Drain : Cell::Wall);
    for (int move = 0; move < 6; ++move) {
      const Rect area = Rect::between(randomPoint(random, size), randomPoint(random, size));
      const Cell liquid = random.chance(1, 6) ? Cell::Oil : Cell::Water;
      const Point hole = randomPoint(random, size);
      level.moves.emplace_back(Paint{{{liquid, area}, {Cell::Wall, Stroke{1, {area.low, hole}}}}});
      level.moves.emplace_back(Paint{{{Cell::Empty, Stroke{random.between(1, 3), {hole}}}}});
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Flow, EqualsThePlainRulesAsRocksFillLakes) {
  forSeeds(120, [](Random& random) {
    const Size size = vesselSize(random);
    const Palette dry{{Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock}};
    Level level;
    level.grid = random.chance(1, 3) ? Grid(size) : vessels(random, size);
    if (random.chance(1, 4)) level.grid.set(randomPoint(random, size), Cell::Drain);
    for (int move = 0; move < 8; ++move) {
      Pour pour = randomPour(random, size, dry).slice(0, 1);
      pour.material = move == 0 || random.chance(1, 6) ? Cell::Water : Cell::Rock;
      if (isLiquid(pour.material)) pour.dye = Dye::None;
      pour.count = random.between(1, static_cast<int>(size.cells()) / (move == 0 ? 2 : 6));
      level.moves.emplace_back(pour);
      if (random.chance(1, 6)) level.moves.push_back(randomMove(random, size, dry));
    }
    assertFastEqualsPlain(level, random.chance(1, 2));
  });
}

TEST(Flow, EqualsThePlainRulesOnLongWaysAmongScatteredWalls) {
  forSeeds(140, [](Random& random) {
    const Size size{random.between(6, 20), random.between(40, 110)};
    const Palette palette =
        random.chance(1, 4)
            ? Palette{{Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock, Cell::Water}}
            : Palette::mixedOrMadeUp(random);
    const int walls = random.between(3, 30);
    const int others = random.between(2, 60);
    Level level;
    level.grid = Grid(size, *palette.table);
    for (Index at = 0; at < level.grid.indexCount(); ++at) {
      if (level.grid[at] == Cell::Outside) continue;
      const Cell other = randomMaterial(random, palette);
      if (random.chance(others, isLiquid(other) ? 100 : 1000)) level.grid.set(at, other);
      if (random.chance(walls, 100)) level.grid.set(at, Cell::Wall);
    }
    for (int move = 0; move < 5; ++move) {
      Pour rain = Pour::across(Column(1), Column(size.width), Height(size.height), 60);
      rain.material = randomPour(random, size, palette).material;
      level.moves.emplace_back(rain);
      level.moves.push_back(randomMove(random, size, palette));
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Flow, EqualsThePlainRulesAsPoursRunUnderLiquidAndRoofs) {
  forSeeds(140, [](Random& random) {
    const Size size{random.between(6, 30), random.between(10, 36)};
    const Palette palette = Palette::mixedOrMadeUp(random);
    const int surface = random.between(size.height / 2, size.height);
    Level level;
    level.grid = Grid(size, *palette.table);
    level.grid.fill(rectAt(1, 1, size.width, surface), randomLiquid(random, palette));
    for (int walls = random.between(0, static_cast<int>(size.cells()) / 2); walls > 0; --walls) {
      level.grid.set(randomPoint(random, size),
                     random.chance(1, 10) ? randomMaterial(random, palette) : Cell::Wall);
    }
    for (int move = 0; move < 4; ++move) {
      Pour rain = Pour::across(Column(1), Column(size.width), Height(random.between(1, surface)),
                               random.between(10, 60));
      rain.material = randomPour(random, size, palette).material;
      level.moves.emplace_back(rain);
      if (random.chance(1, 2)) level.moves.push_back(randomMove(random, size, palette));
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Flow, EqualsThePlainRulesAsSpecksReactInDeepLiquid) {
  forSeeds(200, [](Random& random) {
    const Size size{random.between(3, 14), random.between(12, 50)};
    const Palette palette = Palette::mixedOrMadeUp(random);
    const Size lake{size.width, random.between(size.height / 2, size.height)};
    Level level;
    level.grid = random.chance(1, 2) ? Grid(size, *palette.table)
                                     : vessels(random, size, Cell::Wall, palette);
    Shape flood{randomLiquid(random, palette), lake.bounds()};
    flood.behind = true;
    for (int move = 0; move < 3; ++move) {
      Paint paint{{flood}};
      for (int specks = random.between(1, static_cast<int>(lake.cells()) / 4); specks > 0;
           --specks) {
        const Point at = randomPoint(random, lake);
        paint.shapes.emplace_back(randomMaterial(random, palette), Rect{at, at});
      }
      level.moves.emplace_back(paint);
      level.moves.push_back(randomMove(random, size, palette));
    }
    assertFastEqualsPlain(level, false);
  });
}

/// Walls and glass in a lake of one or two layers, with specks on its shore.
Grid clutteredLake(Random& random, Size size, int depth, Cell lake, const Palette& palette) {
  Grid grid(size, *palette.table);
  grid.fill(rectAt(1, 1, size.width, depth), lake);
  if (random.chance(1, 2)) {
    const int from = random.between(1, depth);
    grid.fill(rectAt(1, from, size.width, random.between(from, depth)),
              randomMaterial(random, palette));
  }
  for (int walls = random.between(0, static_cast<int>(size.cells()) / 2); walls > 0; --walls)
    grid.set(randomPoint(random, size), random.chance(1, 2) ? Cell::Wall : Cell::Glass);
  for (int specks = random.between(0, size.width); specks > 0; --specks) {
    const Point shore =
        pointAt(random.between(1, size.width), random.between(depth - 1, depth + 1));
    grid.set(shore, randomMaterial(random, palette));
  }
  return grid;
}

TEST(Flow, EqualsThePlainRulesAsPoursLeaveBubblesInALake) {
  using enum Cell;
  forSeeds(1500, [](Random& random) {
    const Cell lake = randomMaterial(random, {{Acid, Acid, Lava, Water}});
    const Cell poured = randomMaterial(random, {{Rock, Powder, Lava, Acid, Water, Oil}});
    const Cell other = randomMaterial(random, {{Wood, Water, Oil, Drain}});
    const Palette palette = random.chance(3, 4)
                                ? Palette{{Empty, Wall, Mineral, Rock, other, poured, lake}}
                                : Palette::mixedOrMadeUp(random);
    const Size size{random.between(3, 16), random.between(5, 14)};
    const int depth = random.between(2, size.height - 1);
    const auto speck = [&] {
      const Point at = randomPoint(random, {size.width, depth});
      return Shape{isSolid(poured) ? poured : Powder, Rect{at, at}};
    };
    Level level;
    level.grid = clutteredLake(random, size, depth, lake, palette);
    for (int move = 0; move < 12; ++move) {
      Pour pour = Pour::at(randomPoint(random, size), random.between(1, 6));
      pour.material = random.chance(1, 5) ? lake : poured;
      level.moves.emplace_back(pour);
      if (random.chance(1, 8)) level.moves.push_back(randomMove(random, size, palette));
      if (random.chance(1, 4)) level.moves.emplace_back(Paint{{speck(), speck()}});
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Flow, EqualsThePlainRulesAsPoursWorkAtTheBedOfADeepLake) {
  using enum Cell;
  forSeeds(150, [](Random& random) {
    const Size size{random.between(3, 12), random.between(30, 60)};
    const Palette palette = Palette::mixedOrMadeUp(random);
    Level level;
    level.grid = Grid(size, *palette.table);
    for (int top = size.height - 4; top > 0; top -= random.between(8, 30)) {
      level.grid.fill(rectAt(1, 1, size.width, top),
                      top > 15 ? randomLiquid(random, palette) : randomMaterial(random, palette));
    }
    for (int walls = random.between(0, size.height); walls > 0; --walls)
      level.grid.set(randomPoint(random, size), Wall);
    for (int move = 0; move < 4; ++move) {
      level.moves.emplace_back(randomPour(random, size, palette).slice(0, random.between(1, 40)));
      const Point at = randomPoint(random, size);
      level.moves.emplace_back(Paint{{{randomMaterial(random, palette), Stroke{2, {at}}}}});
    }
    assertFastEqualsPlain(level, random.chance(1, 2));
  });
}

/// What `poured` costs in a lake of that depth, which lies on `bed` and has a few pegs.
Count effortOfAPour(int format, Cell bed, Cell lake, int depth, Pour poured) {
  constexpr int bedDepth = 40;
  Grid grid({200, bedDepth + depth + 20}, builtInMaterials(format));
  grid.fill(rectAt(1, 1, 200, bedDepth + depth), lake);
  grid.fill(rectAt(1, 1, 200, bedDepth), bed);
  for (int peg = 10; peg < depth; peg += 10)
    grid.set(pointAt(150 + peg % 47, bedDepth + peg), Cell::Wall);
  Simulation simulation(grid);
  simulation.apply(poured.slice(0, 10));
  const Count before = simulation.effort();
  simulation.apply(poured);
  EXPECT_EQ(simulation.tally().rocksBlocked, 0);
  return simulation.effort() - before;
}

TEST(Flow, AChangeCostsLittleMoreUnderALakeTwentyTimesAsDeep) {
  using enum Cell;
  const std::array<std::array<Cell, 3>, 5> scenes{{{Wall, Acid, Rock},
                                                   {Wall, Water, Oil},
                                                   {Rock, Water, Acid},
                                                   {Acid, Water, Lava},
                                                   {Wall, Lava, Powder}}};
  for (const auto& [bed, lake, material] : scenes) {
    for (const int format : {2, 3}) {
      Pour pour = Pour::at(pointAt(100, 45), 1500);
      pour.material = material;
      EXPECT_LT(effortOfAPour(format, bed, lake, 800, pour),
                2 * effortOfAPour(format, bed, lake, 40, pour))
          << builtInMaterials()[material].name << " in " << builtInMaterials()[lake].name
          << ", format " << format;
    }
  }
}

TEST(Flow, BlastsCastTheSameShadowsAsThePlainRules) {
  forSeeds(200, [](Random& random) {
    const Size size{random.between(1, 70), random.between(1, 70)};
    Level level;
    level.grid = Grid(size);
    level.grid.fill(size.bounds(), Cell::Mineral);
    for (int cells = random.between(0, random.chance(1, 2) ? 12 : 400); cells > 0; --cells)
      level.grid.set(randomPoint(random, size), Cell::Wall);
    const Point middle = randomPoint(random, size);
    level.moves.emplace_back(
        Paint{{{Cell::Powder, Stroke{random.between(1, 9), {middle, randomPoint(random, size)}}},
               Blast{randomPoint(random, size), random.between(1, 80)}}});
    assertFastEqualsPlain(level, false);
  });
}

/// The plain rules count the rest of a pour that changes nothing just as the fast paths do.
TEST(Flow, APourEqualsItsDropsPlayedOneByOne) {
  forSeeds(200, [](Random& random) {
    const Size size{random.between(1, 9), random.between(1, 9)};
    Palette palette = Palette::mixedOrMadeUp(random);
    palette.cells.push_back(Cell::Drain);
    const Grid start = randomGrid(random, size, palette);
    const Pour pour = randomPour(random, size, palette).slice(0, random.between(1, 400));
    Taps taps = randomTaps(random, size, palette);
    for (Tap& tap : taps) tap.count = random.chance(1, 2) ? maxCount : random.between(1, 300);
    const int rounds = random.between(1, 90);

    Simulation whole(start);
    whole.apply(pour);
    whole.apply(TapRun::of(taps, rounds));
    Simulation split(start);
    for (Count drop = 0; drop < pour.count; ++drop) split.apply(pour.slice(drop, drop + 1));
    for (int round = 0; round < rounds; ++round) {
      split.apply(TapRun::of(taps, 1));
      taps = split.taps();
    }
    RC_ASSERT(whole.grid() == split.grid());
    RC_ASSERT(whole.tally() == split.tally());
    RC_ASSERT(whole.taps() == taps);
  });
}

TEST(Flow, ATapIntoADrainCostsNothingOnceItsBasinIsFull) {
  Simulation simulation(gridOf("....... ....... #..#... ####ddd"));
  simulation.apply(movesOf("taps 2 3 4 rate 7 of water; 6 6 4", simulation.grid()).front());
  EXPECT_EQ(simulation.grid(), gridOf("....... ....... #~~#... ####ddd"));
  EXPECT_EQ(simulation.tally().rocksPlaced, 8 * maxCount);
  EXPECT_LT(simulation.effort(), 10'000);
}

}  // namespace
}  // namespace scree

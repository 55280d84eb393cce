// Classes, and the dyes that travel with cells.
#include <gmock/gmock.h>

#include "engine/world/scan.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

template <class Change>
Grid mapped(Grid grid, Change change) {
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
    if (isSolid(grid[at])) grid.put(at, change(grid.contents(at)));
  }
  return grid;
}

Grid dyedAtRandom(Random& random, const Grid& grid) {
  return mapped(grid, [&](CellContents contents) {
    contents.dye = static_cast<Dye>(random.between(0, 2) * random.between(1, 30'000));
    return contents;
  });
}

TEST(Dyes, TravelWithTheirCellsOnTheFastPathsAsInThePlainRules) {
  forSeeds(300, [](Random& random) {
    Level level = randomLevel(random);
    level.grid = dyedAtRandom(random, level.grid);
    Simulation fast(random.chance(1, 2) ? Grid::withTracking(level.grid) : level.grid);
    Watcher watcher;
    fast.setWatcher(random.chance(1, 3) ? &watcher : nullptr);
    fast.settle();
    for (const Move& move : level.moves) fast.apply(move);
    RC_ASSERT(sameWithDyes(fast.grid(), rules::play(level.grid, level.moves)));
  });
}

TEST(Materials, AreFoundByClassAnywhereInALongRow) {
  forSeeds(200, [](Random& random) {
    Grid grid({400, 1});
    const Span row = grid.everything();
    grid.fill(row, cellOf(MaterialClass::Rigid, random.between(0, 31)));
    const Index grain = random.between(row.begin, row.end - 1);
    grid.set(grain, cellOf(MaterialClass::Grain, random.between(0, 31)));
    const Span part{random.between(row.begin, grain), random.between(row.begin, row.end)};
    const Index expected = std::min(grain, part.end);
    RC_ASSERT(findRight(grid.cells(), part, MaterialClass::Grain) == expected);
    RC_ASSERT(skipRight(grid.cells(), part, MaterialClass::Rigid) == expected);
  });
}

TEST(Materials, OfOneClassAreToldApartByTheSolver) {
  const auto keyWith = [](Cell cell) {
    Level level = levelOf(". .");
    level.grid.set(pointAt(1, 1), cell);
    level.puzzle = Puzzle{{{GoalKind::Clear, {rectAt(1, 1, 1, 1)}, {}}}, {}, {}};
    return Referee(level).key();
  };
  EXPECT_NE(keyWith(Cell::Rock), keyWith(cellOf(MaterialClass::Grain, 1)));
  EXPECT_NE(keyWith(Cell::Mineral), keyWith(cellOf(MaterialClass::Rigid, 16)));
}

TEST(Materials, AreEachSavedAndReadInGridsMovesAndGoals) {
  for (const Material& material : builtInMaterials().rows()) {
    Level level;
    level.grid = gridOf("#. ..");
    level.grid.set(pointAt(2, 1), material.cell);
    level.moves = {Paint{{{material.cell, rectAt(1, 1, 2, 1)}}}};
    if (isGrain(material.cell))
      level.moves.emplace_back(Pour{Column(1), Column(1), Column(1), Height(1), 1, material.cell});
    level.puzzle.emplace().goals = detail::everyKindOfGoal(level.materials());
    for (Goal& goal : level.puzzle->goals) goal.cells = {rectAt(1, 1, 1, 1)};
    EXPECT_EQ(parseLevel(formatLevel(level), "level"), level) << material.name;
  }
}

TEST(Materials, MustBeGrainsToBePoured) {
  EXPECT_EQ(parseMove("rock 1 OF Rock", {2, 2}), parseMove("rock 1", {2, 2}));
  EXPECT_THROW(parseMove("rain 1 2 5 of wall", {2, 2}), InputError);
}

TEST(Dyes, ComeWithinFourLevelsOfAnyColourAndAreNeverNone) {
  for (std::uint32_t level = 0; level < 256; ++level) {
    const Dye dye = dyeOf(level * 0x010101);
    EXPECT_NE(dye, Dye::None);
    EXPECT_EQ(dyeOf(rgbOf(dye)), dye);
    for (const int shift : {0, 8, 16}) EXPECT_NEAR(rgbOf(dye) >> shift & 255, level, 4);
  }
}

TEST(Dyes, CostNothingUntilThereIsOneAndLeaveTheHashAlone) {
  Grid grid = gridOf("o* #.");
  const Grid before = grid;
  grid.lower(grid.rowOf(rectAt(2, 2, 2, 2), Height(2)), 1);
  EXPECT_EQ(grid.bytes(), before.bytes());
  grid = before;
  grid.put(grid.indexOf(pointAt(1, 2)), {Cell::Rock, {}, dyeOf(0x336699)});
  EXPECT_EQ(grid.hash(), before.hash());
}

TEST(Dyes, ComeBackWithUndoSeekingAndAnotherLevelsUndo) {
  forSeeds(100, [](Random& random) {
    Level level = randomLevel(random);
    level.grid = dyedAtRandom(random, level.grid);
    Session session(level);
    session.skip({});
    session.open(randomLevel(random));
    session.undo();
    RC_ASSERT(sameWithDyes(session.grid(), rules::play(level.grid, level.moves)));
    session.undo();
    RC_ASSERT(sameWithDyes(session.grid(), level.grid));
    RC_ASSERT(sameWithDyes(session.level().grid, level.grid));
  });
}

}  // namespace
}  // namespace scree

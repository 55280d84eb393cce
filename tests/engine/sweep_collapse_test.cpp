// Worlds of very many small pieces, and slabs that lie on rocks.
#include "tests/engine/comparing.hpp"

namespace scree {
namespace {

Grid noiseOf(Random& random, Size size, int walls, int minerals, int rocks) {
  Grid grid(size);
  for (int y = 1; y <= size.height; ++y) {
    for (int x = 1; x <= size.width; ++x) {
      const int roll = random.between(0, 999);
      const Cell cell = roll < walls              ? Cell::Wall
                        : roll < walls + minerals ? Cell::Mineral
                                                  : Cell::Rock;
      if (roll < walls + minerals + rocks)
        grid.put(grid.indexOf(pointAt(x, y)), {cell, {}, static_cast<Dye>(walls % 2 * roll)});
    }
  }
  return grid;
}

void soak(Grid& grid, Random& random) {
  const int percent = random.between(1, 100);
  for (Index at = 0; at < grid.indexCount(); ++at) {
    if (grid[at] == Cell::Empty && random.chance(percent, 100))
      grid.set(at, random.chance(1, 8) ? Cell::Oil : Cell::Water);
  }
}

Level noisyLevel(Random& random) {
  const Size size{random.between(20, 70), random.between(20, 60)};
  Level level;
  level.grid = noiseOf(random, size, random.chance(1, 2) ? 0 : random.between(0, 30),
                       random.between(30, 650), random.between(0, 500));
  level.moves = {Paint{{{Cell::Empty, rectAt(1, 1, size.width, random.between(1, 9))}}},
                 Paint{{Flip{size.bounds()}}}};
  for (int move = 0; move < 8; ++move) level.moves.push_back(randomMove(random, size));
  return level;
}

TEST(SweepCollapse, EqualsThePlainRulesOnNoise) {
  forSeeds(60,
           [](Random& random) { assertFastEqualsPlain(noisyLevel(random), random.chance(1, 2)); });
}

TEST(SweepCollapse, EqualsThePlainRulesOnNoiseAmongLiquids) {
  forSeeds(40, [](Random& random) {
    Level level = noisyLevel(random);
    soak(level.grid, random);
    assertFastEqualsPlain(level, random.chance(1, 2));
  });
}

TEST(SweepCollapse, EqualsThePlainRulesAsHeapsOfRubbleAreBombed) {
  forSeeds(40, [](Random& random) {
    // The empty room lets a search run long before it gives way to sweeps.
    Level level;
    level.grid = Grid({random.between(12, 40), 400});
    const Grid heap = noiseOf(random, {level.grid.width(), 40}, 0, random.between(200, 550), 440);
    for (Height height(1); height <= heap.top(); ++height) {
      const Span row = heap.rowOf(heap.bounds(), height);
      level.grid.copy(heap, row, row.begin);
    }
    for (int move = 0; move < 12; ++move) {
      Stick stick{random.chance(1, 2) ? Side::Left : Side::Right, Height(random.between(1, 30))};
      if (const int radius = random.between(0, 4)) stick.kind = Stick::Bomb{radius};
      level.moves.emplace_back(stick);
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(SweepCollapse, TellsAWatcherAllThatFalls) {
  forSeeds(30, [](Random& random) {
    Grid grid = noisyLevel(random).grid;
    if (random.chance(1, 2)) soak(grid, random);
    Simulation simulation(Grid::withTracking(grid));
    Reenactor reenactor(simulation.grid());
    simulation.setWatcher(&reenactor);
    simulation.settle();
    RC_ASSERT(sameWithTints(reenactor.grid, simulation.grid()));
  });
}

TEST(SweepCollapse, ChipsAndDabsOnASlabCostTheSameWhateverItsHeight) {
  const auto effortAt = [](int height, Pieces pieces) {
    Random random(1);
    Grid slab = noiseOf(random, {128, height}, 0, 750, 0);
    slab.setMaterials(builtInMaterials(newestRules, pieces));
    slab.fill(rectAt(1, 1, 128, 8), Cell::Rock);
    slab.fill(rectAt(1, 9, 128, 12), Cell::Mineral);
    slab.fill(rectAt(60, 9, 68, height), Cell::Mineral);
    Simulation simulation(slab);
    simulation.settle();
    const Count before = simulation.effort();
    for (int move = 0; move < 20; ++move) {
      simulation.apply(Stick{Side::Left, Height(9)});
      simulation.apply(Paint{{{Cell::Mineral, Stroke{3, {pointAt(59, height - 3 - move)}}}}});
    }
    return simulation.effort() - before;
  };
  EXPECT_LE(effortAt(2048, Pieces::Fall), 2 * effortAt(64, Pieces::Fall));
  // The search for necks has a limit, which the lower slab only just reaches.
  EXPECT_LE(effortAt(2048, Pieces::Tumble), 2 * effortAt(256, Pieces::Tumble));
}

}  // namespace
}  // namespace scree

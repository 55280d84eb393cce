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

Level noisyLevel(Random& random) {
  const Size size{random.between(20, 70), random.between(20, 60)};
  Level level;
  level.grid = noiseOf(random, size, random.chance(1, 2) ? 0 : random.between(0, 30),
                       random.between(30, 650), random.between(0, 500));
  level.moves = {Paint{{{Cell::Empty, rectAt(1, 1, size.width, random.between(1, 9))}}},
                 Paint{{Shape::flipOf(size.bounds())}}};
  for (int move = 0; move < 8; ++move) level.moves.push_back(randomMove(random, size));
  return level;
}

TEST(Upheaval, EqualsThePlainRulesOnNoise) {
  forSeeds(60,
           [](Random& random) { assertFastEqualsPlain(noisyLevel(random), random.chance(1, 2)); });
}

TEST(Upheaval, TellsAWatcherAllThatFalls) {
  forSeeds(30, [](Random& random) {
    Simulation simulation(Grid::withTracking(noisyLevel(random).grid));
    Reenactor reenactor(simulation.grid());
    simulation.setWatcher(&reenactor);
    simulation.settle();
    RC_ASSERT(sameWithTints(reenactor.grid, simulation.grid()));
  });
}

TEST(Upheaval, ChipsAndDabsOnASlabCostTheSameWhateverItsHeight) {
  const auto effortAt = [](int height) {
    Random random(1);
    Grid slab = noiseOf(random, {128, height}, 0, 750, 0);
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
  EXPECT_LE(effortAt(2048), 2 * effortAt(64));
}

}  // namespace
}  // namespace scree

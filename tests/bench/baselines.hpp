// The usual ways to play a scene, written for speed, on the same grid layout as the engine.
#pragma once

#include "tests/bench/scenes.hpp"

namespace scree::bench {

/// Pours only. One stack for each column, with an entry for each cell of its last rock's path.
void playByStacks(Grid& grid, const Scene& scene);

/// Fills only, with no minerals. Rolls each loose rock cell by cell, from a work list.
void playByWalking(Grid& grid, const Scene& scene);

/// Sticks only, with no rocks or walls. Finds the clusters afresh after each throw.
void playByFlooding(Grid& grid, const Scene& scene);

}  // namespace scree::bench

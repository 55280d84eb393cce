// The timed scenes with liquids and fire. docs/performance.md defines each in words.
#pragma once

#include "tests/bench/scenes.hpp"

namespace scree::bench {

/// `scene` with all that it pours or paints, but for the empty cell, made of `material`.
Scene madeOf(Scene scene, Cell material);

/// Rain over 512 columns, into the top one of `basins` that each spill into the next.
Scene cascade(Size size, int basins, Count drops);
/// A square of water of side `depth` behind a wall, and the move that takes the wall away.
Scene dam(int side, int depth);
/// The same, but the move opens only the foot of the wall.
Scene uTube(int side, int depth);
/// Rain of rocks over 512 columns, into water that is a quarter as deep as the world.
Scene lake(Size size, Count rocks);

/// A square of wood, and a torch.
Scene woodpile(int side, int woodSide);
/// A square of powder in the middle of a world that is half mineral, and a fire in it.
Scene quarry(int side, int powderSide);
/// Rain of `liquid` over 512 columns, on a world whose lower half is `ground`.
Scene rainOn(int side, Cell ground, Cell liquid, Count drops);

/// Fills of water only. Every drop, in each step, goes down, down aslant or sideways, as in most
/// sand games. It ends when the surface is within a row of level.
void playBySandGame(Grid& grid, const Scene& scene);

}  // namespace scree::bench

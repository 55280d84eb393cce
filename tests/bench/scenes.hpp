// The worlds and moves that are timed. docs/performance.md defines each in words.
#pragma once

#include <vector>

#include "engine/world/level.hpp"

namespace scree::bench {

/// A settled world, and what is then done to it.
struct Scene {
  Grid grid;
  std::vector<Move> moves = {};
  /// After the moves, one rock at the top of each of these columns, as in a contest file.
  std::vector<std::uint16_t> columns = {};
};

Scene spout(Size size, Count rocks);
/// Rain over the middle `width` columns. With `wallOneIn`, that share of the cells are walls.
Scene rain(Size size, int width, Count rocks, int wallOneIn = 0);
/// As rain(), but each rock's column is drawn at random.
Scene randomRain(Size size, int width, Count rocks, int wallOneIn = 0);
Scene pegsUnderSpout(Size size, Count rocks);

/// A funnel that holds `depth`² loose rocks, and the move that opens its hole.
Scene hourglass(int side, int depth);
/// The move that paints a block of rocks, `drop` cells above the floor.
Scene fallingBlock(Size size, Size block, int drop);

/// Sticks at random heights into a square of 70% mineral.
Scene cave(int side, Count sticks);
/// Sticks that shorten the pillar, one cell wide, under a square slab.
Scene slab(int side, int slabSide, Count sticks);
/// A cave under open sky, and `rounds` of 100 rocks over the middle `width` columns, then a stick.
Scene caveInTheRain(int side, int width, Count rounds);

/// The scene with only its moves of one kind.
template <class Kind>
Scene only(Scene scene) {
  std::erase_if(scene.moves, [](const Move& move) { return !std::holds_alternative<Kind>(move); });
  return scene;
}

}  // namespace scree::bench

#include "tests/bench/scenes.hpp"

#include "engine/formats/contest.hpp"
#include "engine/skip/simulation.hpp"
#include "engine/world/random.hpp"

namespace scree::bench {
namespace {

/// Sets `in` out of `outOf` of the cells up to height `top`.
void scatter(Grid& grid, int top, Cell cell, int in, int outOf) {
  Random random(1);
  for (int y = 1; y <= top; ++y) {
    for (int x = 1; x <= grid.width(); ++x) {
      if (random.chance(in, outOf)) grid.set(pointAt(x, y), cell);
    }
  }
}

Pour overTheMiddle(Size size, int width, Count rocks) {
  const Column first((size.width - width) / 2 + 1);
  return Pour::across(first, first + (width - 1), Height(size.height), rocks);
}

Grid settledCave(int side, int top) {
  Grid grid({side, side});
  grid.setMaterials(builtInMaterials(newestRules, Pieces::Fall));
  scatter(grid, top, Cell::Mineral, 7, 10);
  return skip(std::move(grid), {});
}

Stick randomStick(Random& random, Count number, int top) {
  return {alternatingSide(static_cast<std::size_t>(number)), Height(random.between(1, top))};
}

}  // namespace

Scene spout(Size size, Count rocks) { return rain(size, 1, rocks); }

Scene rain(Size size, int width, Count rocks, int wallOneIn) {
  Scene scene{Grid(size), {overTheMiddle(size, width, rocks)}};
  if (wallOneIn > 0) scatter(scene.grid, size.height - 1, Cell::Wall, 1, wallOneIn);
  return scene;
}

Scene randomRain(Size size, int width, Count rocks, int wallOneIn) {
  Scene scene = rain(size, width, rocks, wallOneIn);
  const Pour pour = std::get<Pour>(scene.moves.front());
  scene.moves.clear();
  Random random(2);
  scene.columns.resize(static_cast<std::size_t>(rocks));
  for (std::uint16_t& column : scene.columns) {
    column = static_cast<std::uint16_t>(random.between(pour.first.value, pour.last.value));
  }
  return scene;
}

Scene pegsUnderSpout(Size size, Count rocks) {
  Scene scene = randomRain(size, 1, rocks);
  for (int y = 4; y < size.height - 8; y += 4) {
    for (int x = y % 8 == 0 ? 1 : 3; x <= size.width; x += 4) {
      scene.grid.set(pointAt(x, y), Cell::Wall);
    }
  }
  return scene;
}

Scene hourglass(int side, int depth) {
  const Point hole = pointAt(side / 2, side / 2);
  Scene scene{Grid({side, side}), {Paint{{{Cell::Empty, Rect{hole, hole}}}}}};
  // The rocks that touch the glass rest on it, and stay.
  for (int up = 0; up <= depth; ++up) {
    scene.grid.fill(Rect{hole.moved(-up - 1, up), hole.moved(up + 1, up)}, Cell::Wall);
    if (up > 0) scene.grid.fill(Rect{hole.moved(-up, up), hole.moved(up, up)}, Cell::Rock);
  }
  return scene;
}

Scene fallingBlock(Size size, Size block, int drop) {
  const Point low = pointAt((size.width - block.width) / 2 + 1, drop + 1);
  return {Grid(size),
          {Paint{{{Cell::Rock, Rect{low, low.moved(block.width - 1, block.height - 1)}}}}}};
}

Scene cave(int side, Count sticks) {
  Scene scene{settledCave(side, side)};
  Random random(3);
  for (Count stick = 0; stick < sticks; ++stick) {
    scene.moves.emplace_back(randomStick(random, stick, side));
  }
  return scene;
}

Scene slab(int side, int slabSide, Count sticks) {
  Scene scene{Grid({side, side})};
  const int left = (side - slabSide) / 2 + 1;
  scene.grid.fill(rectAt(left, side - slabSide + 1, left + slabSide - 1, side), Cell::Mineral);
  scene.grid.fill(rectAt(side / 2, 1, side / 2, side - slabSide), Cell::Mineral);
  Random random(4);
  for (Count stick = 0; stick < sticks; ++stick) {
    scene.moves.emplace_back(randomStick(random, stick, side - slabSide - static_cast<int>(stick)));
  }
  return scene;
}

Scene caveInTheRain(int side, int width, Count rounds) {
  constexpr Count rocksInARound = 100;
  Scene scene{settledCave(side, side / 2)};
  const Pour pour = overTheMiddle(scene.grid.size(), width, rounds * rocksInARound);
  Random random(5);
  for (Count round = 0; round < rounds; ++round) {
    scene.moves.emplace_back(pour.slice(round * rocksInARound, (round + 1) * rocksInARound));
    scene.moves.emplace_back(randomStick(random, round, side / 2));
  }
  return scene;
}

}  // namespace scree::bench

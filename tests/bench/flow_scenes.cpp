#include "tests/bench/flow_scenes.hpp"

#include <stdexcept>

#include "engine/skip/simulation.hpp"
#include "engine/world/random.hpp"
#include "engine/world/scan.hpp"

namespace scree::bench {
namespace {

Scene behindAWall(int side, int depth, int opened) {
  Scene scene{Grid({side, side}),
              {Paint{{{Cell::Empty, rectAt(depth + 1, 1, depth + 1, opened)}}}}};
  scene.grid.fill(rectAt(1, 1, depth, depth), Cell::Water);
  scene.grid.fill(rectAt(depth + 1, 1, depth + 1, depth), Cell::Wall);
  return scene;
}

bool isLevel(const Grid& grid) {
  int partRows = 0;
  for (Height height(1); height <= grid.top(); ++height) {
    const Count drops = countIn(grid.cells(), grid.rowOf(grid.bounds(), height), Cell::Water);
    partRows += drops > 0 && drops < grid.width() ? 1 : 0;
  }
  return partRows <= 2;
}

}  // namespace

Scene madeOf(Scene scene, Cell material) {
  for (Move& move : scene.moves) {
    if (auto* const pour = std::get_if<Pour>(&move)) pour->material = material;
    if (auto* const paint = std::get_if<Paint>(&move))
      std::get<Shape>(paint->shapes.front()).material = material;
  }
  return scene;
}

Scene cascade(Size size, int basins, Count drops) {
  constexpr int width = 600;
  const int step = (size.height - 96) / basins;
  Scene scene = rain(size, 512, drops);
  // They go right and left by turns, each with its far wall the higher.
  int left = (size.width - width) / 2;
  int heading = 1;
  for (int basin = 0; basin < basins; ++basin) {
    const int floor = size.height - 48 - (basin + 1) * step;
    if (left + heading * width / 2 < 2 || left + heading * width / 2 + width >= size.width)
      heading = -heading;
    scene.grid.fill(rectAt(left, floor, left + width, floor), Cell::Wall);
    scene.grid.fill(rectAt(left, floor, left, floor + step - (heading > 0 ? 3 : 5)), Cell::Wall);
    scene.grid.fill(rectAt(left + width, floor, left + width, floor + step - (heading > 0 ? 5 : 3)),
                    Cell::Wall);
    left += heading * width / 2;
  }
  return scene;
}

Scene dam(int side, int depth) { return behindAWall(side, depth, depth); }
Scene uTube(int side, int depth) { return behindAWall(side, depth, 4); }

Scene lake(Size size, Count rocks) {
  Scene scene = rain(size, 512, rocks);
  scene.grid.fill(rectAt(1, 1, size.width, size.height / 4), Cell::Water);
  return scene;
}

Scene woodpile(int side, int woodSide) {
  Scene scene{Grid({side, side}), {Stick{Side::Left, Height(1), Stick::Torch{}}}};
  const int left = (side - woodSide) / 2 + 1;
  scene.grid.fill(rectAt(left, 1, left + woodSide - 1, woodSide), Cell::Wood);
  return scene;
}

Scene quarry(int side, int powderSide) {
  const Point low = pointAt((side - powderSide) / 2, (side / 2 - powderSide) / 2);
  Scene scene{Grid({side, side}), {Paint{{Fire{Rect{low, low}}}}}};
  scene.grid.fill(rectAt(1, 1, side, side / 2), Cell::Mineral);
  scene.grid.fill(Rect{low, low.moved(powderSide - 1, powderSide - 1)}, Cell::Powder);
  return scene;
}

Scene rainOn(int side, Cell ground, Cell liquid, Count drops) {
  Scene scene = madeOf(rain({side, side}, 512, drops), liquid);
  scene.grid.fill(rectAt(1, 1, side, side / 2), ground);
  if (2 * skip(scene.grid, scene.moves).count(liquid) > drops)
    throw std::logic_error("less than half of the rain reacts");
  return scene;
}

void playBySandGame(Grid& grid, const Scene& scene) {
  for (const Move& move : scene.moves)
    grid.fill(std::get<Rect>(std::get<Shape>(std::get<Paint>(move).shapes.front()).area),
              Cell::Water);
  // A drop that cannot fall runs this far, as sand games let it, or levelling would take far
  // longer.
  constexpr int dispersion = 5;
  Cell* const cells = grid.cells();
  const Index pitch = grid.pitch();
  Random random(6);
  for (int step = 0; step % 16 != 0 || !isLevel(grid); ++step) {
    const int onward = step % 2 == 0 ? 1 : -1;
    for (Height height(1); height <= grid.top(); ++height) {
      const Span row = grid.rowOf(grid.bounds(), height);
      for (Index at = onward > 0 ? row.begin : row.end - 1; at >= row.begin && at < row.end;
           at += onward) {
        if (cells[at] != Cell::Water) continue;
        Index to = at - pitch;
        if (cells[to] != Cell::Empty) {
          if (cells[at - 1] != Cell::Empty && cells[at + 1] != Cell::Empty) continue;
          const int side = random.chance(1, 2) ? 1 : -1;
          for (to = at; std::abs(to - at) < dispersion && cells[to + side] == Cell::Empty;) {
            to += side;
            if (cells[to - pitch] == Cell::Empty) to -= pitch;
          }
        }
        std::swap(cells[at], cells[to]);
      }
    }
  }
}

}  // namespace scree::bench

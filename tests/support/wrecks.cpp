#include "tests/support/wrecks.hpp"

namespace scree {
namespace {

void paint(Grid& grid, Cell material, const Area& area) {
  for (const Span span : spansOf(AnyShape(material, area), grid)) grid.fill(span, material);
}

Rect randomRect(Random& random, const Grid& grid, Size most) {
  const Point low = randomPoint(random, grid.size());
  return Rect{low, low.moved(random.between(0, most.width), random.between(0, most.height))}
      .clipped(grid.bounds());
}

void addPiece(Random& random, Grid& grid) {
  const Cell material = random.chance(1, 2) ? Cell::Wood : Cell::Mineral;
  Rect rect = randomRect(random, grid, random.chance(1, 2) ? Size{3, 25} : Size{16, 6});
  switch (random.between(0, 4)) {
    case 0:
      return paint(grid, material, Stroke{random.between(1, 4), {rect.low, rect.high}});
    case 1:
      rect.low.height = Height(1);
      return paint(grid, material, rect);
    case 2: {
      paint(grid, material, rect);
      const Rect hold{rect.low.moved(1, 1), rect.high.moved(-1, -random.between(0, 1))};
      if (!hold.empty()) paint(grid, random.chance(1, 3) ? Cell::Rock : Cell::Empty, hold);
      return;
    }
    default:
      return paint(grid, material, rect);
  }
}

}  // namespace

Grid randomYard(Random& random, Size size, bool wet) {
  Grid grid(size);
  if (wet) paint(grid, Cell::Water, rectAt(1, 1, size.width, random.between(1, size.height / 2)));
  if (wet && random.chance(1, 3)) paint(grid, Cell::Oil, randomRect(random, grid, {20, 4}));
  for (int heaps = random.between(0, 2); heaps > 0; --heaps)
    paint(grid, Cell::Rock, randomRect(random, grid, {12, 10}));
  for (int pieces = random.between(1, 7); pieces > 0; --pieces) addPiece(random, grid);
  for (int walls = random.between(0, 3); walls > 0; --walls) {
    const Point from = randomPoint(random, size);
    const Point to = randomPoint(random, size);
    // One that reaches across the world parts it into chambers.
    const Rect line = random.chance(1, 2)
                          ? Rect{{from.column, Height(1)}, {from.column, grid.top()}}
                          : Rect::between(from, {to.column, from.height});
    const Area area = random.chance(1, 3) ? Area(Stroke{1, {from, to}}) : Area(line);
    paint(grid, random.chance(1, 4) ? Cell::Glass : Cell::Wall, area);
  }
  return grid;
}

Level randomDemolition(Random& random, bool wet) {
  const Size size{random.between(12, 60), random.between(12, 50)};
  Level level;
  level.grid = randomYard(random, size, wet);
  for (int moves = random.between(1, 8); moves > 0; --moves) {
    const Point at = randomPoint(random, size);
    Stick stick{random.chance(1, 2) ? Side::Left : Side::Right,
                Height(random.between(1, at.height.value))};
    const int kind = random.between(0, 7);
    if (kind == 0) stick.kind = Stick::Bomb{random.between(1, 8)};
    if (kind == 1) stick.kind = Stick::Heavy{random.between(2, 6)};
    if (kind <= 3) {
      level.moves.emplace_back(stick);
    } else if (kind == 4) {
      level.moves.emplace_back(Paint{{Blast{at, random.between(1, 10)}}});
    } else if (kind == 5) {
      const Cell material = random.chance(1, 2) ? Cell::Empty : Cell::Wood;
      level.moves.emplace_back(Paint{{{material, randomRect(random, level.grid, {12, 4})}}});
    } else {
      Pour pour = Pour::at(at, random.between(1, 120));
      pour.material = wet && random.chance(2, 3) ? Cell::Water : Cell::Rock;
      level.moves.emplace_back(pour);
    }
  }
  return level;
}

Level randomHarbour(Random& random) {
  const Size size{random.between(20, 60), random.between(16, 26)};
  Level level;
  level.grid = Grid(size);
  paint(level.grid, Cell::Water, rectAt(1, 1, size.width, random.between(1, 6)));
  for (int left = random.between(1, 4); left + 3 < size.width;) {
    const Rect hull = rectAt(left, 8, left + random.between(1, 11), 8 + random.between(0, 5))
                          .clipped(level.grid.bounds());
    paint(level.grid, random.chance(1, 6) ? Cell::Mineral : Cell::Wood, hull);
    if (const Rect hold{hull.low.moved(1, 1), hull.high.moved(-1, 0)}; !hold.empty())
      paint(level.grid, Cell::Empty, hold);
    if (random.chance(1, 2)) level.grid.set(hull.low, Cell::Empty);
    left = hull.high.column.value + random.between(2, 7);
  }
  if (random.chance(1, 3)) paint(level.grid, Cell::Wall, randomRect(random, level.grid, {3, 8}));
  for (int moves = random.between(2, 8); moves > 0; --moves) {
    const Point at = randomPoint(random, size);
    if (random.chance(1, 3)) {
      const Cell material = random.chance(1, 4) ? Cell::Drain : Cell::Empty;
      const Point hole{at.column, Height(random.between(1, 6))};
      level.moves.emplace_back(Paint{{{material, Rect{hole, hole}}}});
      continue;
    }
    Pour pour = Pour::at({at.column, level.grid.top()}, random.between(1, 90));
    pour.material = random.chance(1, 8)   ? Cell::Oil
                    : random.chance(1, 6) ? Cell::Rock
                                          : Cell::Water;
    level.moves.emplace_back(pour);
  }
  return level;
}

Level randomSponge(Random& random) {
  const Size size{random.between(16, 30), random.between(90, 130)};
  Level level;
  level.grid = Grid(
      size, builtInMaterials(newestRules, random.chance(1, 2) ? Pieces::Fall : Pieces::Tumble));
  for (Index at = level.grid.everything().begin; at < level.grid.everything().end; ++at) {
    if (level.grid[at] == Cell::Empty && random.chance(3, 4)) level.grid.set(at, Cell::Mineral);
  }
  for (int moves = 0; moves < 30; ++moves) {
    Rect cut = randomRect(random, level.grid, {6, 1});
    if (random.chance(1, 12))
      cut = {{Column(1), cut.low.height}, {Column(size.width), cut.low.height}};
    level.moves.emplace_back(Paint{{{Cell::Empty, cut}}});
    level.moves.emplace_back(Stick{Side::Left, randomPoint(random, size).height});
  }
  return level;
}

}  // namespace scree

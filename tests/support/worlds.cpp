#include "tests/support/worlds.hpp"

#include <algorithm>

namespace scree {

Grid gridOf(std::string rows) {
  std::ranges::replace(rows, ' ', '\n');
  return parseGrid({rows, "test"});
}

std::vector<Move> movesOf(std::string moves, const Grid& grid) {
  std::ranges::replace(moves, ',', '\n');
  return parseMoves({moves, "test"}, grid.size());
}

Level levelOf(const std::string& rows, const std::string& moves) {
  Level level;
  level.grid = gridOf(rows);
  level.moves = movesOf(moves, level.grid);
  return level;
}

Size randomSize(Random& random, int largeOneIn) {
  if (random.chance(1, largeOneIn)) return {random.between(65, 90), random.between(65, 80)};
  if (random.chance(1, 30)) return {random.between(245, 270), random.between(2, 9)};
  const int most = random.chance(1, 3) ? 7 : 28;
  return {random.between(1, most), random.between(1, most)};
}

Grid speckledGrid(Size size) {
  Random random(1);
  Grid grid(size);
  for (int y = 1; y <= size.height; ++y) {
    for (int x = 1; x <= size.width; ++x) {
      const int roll = random.between(0, 9);
      grid.set(pointAt(x, y), roll == 0 ? Cell::Mineral : roll <= 6 ? Cell::Rock : Cell::Empty);
    }
  }
  return grid;
}

Cell randomMaterial(Random& random) {
  return materials.at(static_cast<std::size_t>(random.between(0, materials.size() - 1))).cell;
}

namespace {

Cell randomOf(Random& random, MaterialClass kind) {
  while (true) {
    if (const Cell cell = randomMaterial(random); classOf(cell) == kind) return cell;
  }
}

}  // namespace

Point randomPoint(Random& random, Size size) {
  return {Column(random.between(1, size.width)), Height(random.between(1, size.height))};
}

Shape randomShape(Random& random, Size size) {
  const Cell material = randomMaterial(random);
  const Point point = randomPoint(random, size);
  if (random.chance(1, 12)) return {material, Flood{point}};
  if (random.chance(1, 4))
    return {material, Stroke{random.between(1, 4), {point, randomPoint(random, size)}}};
  const int reach = random.chance(1, 2) ? 1 : 9;
  return {material,
          Rect{point, point.moved(random.between(0, reach), random.between(0, reach))}.clipped(
              size.bounds())};
}

Grid randomGrid(Random& random, Size size) {
  Grid grid(size);
  const auto density = [&](int most) {
    return random.chance(1, 3) ? 0 : random.between(0, random.chance(1, 2) ? most : most / 5);
  };
  const int walls = density(15);
  const int minerals = walls + density(70);
  const int rocks = minerals + density(50);
  const int ground = random.chance(1, 2) ? size.height : random.between(0, size.height);
  for (int y = 1; y <= ground; ++y) {
    for (int x = 1; x <= size.width; ++x) {
      const int roll = random.between(0, 99);
      const MaterialClass kind = roll < walls      ? MaterialClass::Fixed
                                 : roll < minerals ? MaterialClass::Rigid
                                 : roll < rocks    ? MaterialClass::Grain
                                                   : MaterialClass::Open;
      grid.set(pointAt(x, y), randomOf(random, kind));
    }
  }
  for (int shapes = random.between(0, 10); shapes > 0; --shapes) {
    const Shape shape = randomShape(random, size);
    if (std::holds_alternative<Flood>(shape.area)) continue;
    for (const Span span : spansOf(shape, grid))
      grid.fill(span, random.chance(1, 2) ? Cell::Mineral : shape.material);
  }
  return grid;
}

Pour randomPour(Random& random, Size size) {
  Point spout = randomPoint(random, size);
  if (random.chance(2, 3)) spout.height = Height(size.height);
  // Coming back to one column is what meets a stale checkpoint.
  if (random.chance(1, 2)) spout.column = Column((size.width + 1) / 2);
  const int count =
      random.between(1, random.chance(1, 3) ? static_cast<int>(size.cells()) / 6 + 1 : 6);
  const Column last(random.chance(1, 2) ? spout.column.value
                                        : random.between(spout.column.value, size.width));
  return {spout.column, last,  Column(random.between(spout.column.value, last.value)),
          spout.height, count, randomOf(random, MaterialClass::Grain)};
}

Taps randomTaps(Random& random, Size size) {
  Taps taps;
  while (random.chance(taps.empty() ? 9 : 5, 10)) {
    const Pour place = randomPour(random, size);
    taps.push_back({place.first, place.last, place.start, place.height, random.between(1, 7),
                    random.chance(1, 8) ? maxCount : random.between(0, 40), place.material,
                    random.chance(7, 8)});
  }
  return taps;
}

Block randomBlock(Random& random, Size size) {
  const Rect bounds = Rect::between(randomPoint(random, size), randomPoint(random, size));
  const Grid cells = randomGrid(random, {bounds.width(), bounds.height()});
  // Pieces are patches, so that they interlock, hold grains and come apart.
  const int patch = random.between(1, 9);
  const int pieces = random.between(0, 4);
  Block block;
  for (int y = 0; y < bounds.height(); ++y) {
    for (int x = 0; x < bounds.width(); ++x) {
      const Cell material = cells[pointAt(x + 1, y + 1)];
      const int piece = isRigid(material) ? (x / patch + 3 * (y / patch)) % (pieces + 1) : 0;
      if (block.runs.empty() || random.chance(19, 20))
        block.append(bounds.low.moved(x, y), {material, static_cast<Tint>(y * tintGrains)},
                     std::min(piece, static_cast<int>(block.runs.size())));
    }
  }
  return block;
}

Move randomMove(Random& random, Size size) {
  const int kind = random.between(0, 11);
  if (kind == 10)
    return Pour::of(randomTaps(random, size),
                    random.chance(1, 4) ? maxCount : random.between(1, 9));
  if (kind == 11) {
    Paint caught{{Shape::of(randomBlock(random, size))}};
    Handiwork work{random.between(0, 1000), random.between(0, 300), randomShape(random, size)};
    if (random.chance(1, 3)) work.act = Stick{Side::Left, randomPoint(random, size).height};
    if (random.chance(2, 3)) caught.handiwork = Shared(std::move(work));
    return caught;
  }
  if (kind < 4)
    return Stick{random.chance(1, 2) ? Side::Left : Side::Right, randomPoint(random, size).height};
  if (kind < 8) return randomPour(random, size);
  Paint paint{{randomShape(random, size)}};
  while (random.chance(1, 4)) paint.shapes.push_back(randomShape(random, size));
  return paint;
}

Level randomLevel(Random& random, Size size) {
  Level level;
  level.grid = randomGrid(random, size);
  for (int moves = random.between(0, 40); moves > 0; --moves)
    level.moves.push_back(randomMove(random, size));
  return level;
}

Level randomLevel(Random& random) { return randomLevel(random, randomSize(random)); }

bool sameWithTints(const Grid& a, const Grid& b) {
  if (a != b) return false;
  for (Index at = a.everything().begin; at < a.everything().end; ++at) {
    if ((isGrain(a[at]) && a.tint(at) != b.tint(at)) || a.dye(at) != b.dye(at)) return false;
  }
  return true;
}

std::ostream& operator<<(std::ostream& out, const Grid& grid) {
  return out << '\n' << formatGrid(grid);
}
std::ostream& operator<<(std::ostream& out, const Level& level) {
  return out << '\n' << formatLevel(level);
}
std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << position.move << '+' << position.part;
}

}  // namespace scree

#include "tests/support/worlds.hpp"

#include <algorithm>

#include "tests/support/made_up.hpp"

namespace scree {

Grid gridOf(std::string rows, const MaterialTable& materials) {
  std::ranges::replace(rows, ' ', '\n');
  return parseGrid({rows, "test"}, materials);
}

std::vector<Move> movesOf(std::string moves, const Grid& grid) {
  std::ranges::replace(moves, ',', '\n');
  return parseMoves({moves, "test"}, grid.size(), grid.materials());
}

Count countIn(const Grid& grid, const Rect& rect, Cell material) {
  Count count = 0;
  for (Height height = rect.low.height; height <= rect.high.height; ++height) {
    const Span row = grid.rowOf(rect, height);
    count += std::count(grid.cells() + row.begin, grid.cells() + row.end, material);
  }
  return count;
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

const Palette& Palette::dry() {
  static const Palette palette = [] {
    Palette solids;
    for (const Material& row : builtInMaterials().rows()) {
      if (row.format < 3 && !isLiquid(row.cell) && !row.swallows && !row.explodes)
        solids.cells.push_back(row.cell);
    }
    return solids;
  }();
  return palette;
}

bool Palette::mixes() const {
  return std::ranges::any_of(cells,
                             [](Cell cell) { return std::ranges::count(dry().cells, cell) == 0; });
}

Palette Palette::mixed(Random& random) {
  Palette palette{
      {}, random.chance(1, 2), builtInMaterials(random.between(2, newestRules)).shared()};
  const int tenths = random.chance(1, 2) ? 2 : random.between(3, 10);
  for (const Material& row : builtInMaterials().rows()) {
    if (row.format >= 3) continue;
    if (row.format == 1 || random.chance(row.cell == Cell::Water ? 6 : tenths, 10))
      palette.cells.push_back(row.cell);
  }
  return palette;
}

Palette Palette::madeUp(Random& random) {
  return from(*(random.chance(1, 4) ? madeUpMaterials(random) : randomMaterials(random)), random);
}

Palette Palette::from(const MaterialTable& table, Random& random) {
  Palette palette{{}, random.chance(2, 3), table.shared()};
  const int tenths = random.between(1, random.chance(2, 3) ? 3 : 10);
  const bool addsRows = !isBuiltIn(table);
  for (const Material& row : table.rows()) {
    const int inThirty = row.cell == Cell::Water  ? 20
                         : isOwn(row.cell, table) ? 24
                         : addsRows               ? tenths
                                                  : 3 * tenths;
    if (row.cell == cellOf(classOf(row.cell), 0) || random.chance(inThirty, 30))
      palette.cells.push_back(row.cell);
  }
  return palette;
}

Cell randomMaterial(Random& random, const Palette& palette) {
  const int last = static_cast<int>(palette.cells.size()) - 1;
  return palette.cells.at(static_cast<std::size_t>(random.between(0, last)));
}

namespace {

template <class Test>
Cell randomThat(Random& random, const Palette& palette, Test test) {
  while (true) {
    if (const Cell cell = randomMaterial(random, palette); test(cell)) return cell;
  }
}

Dye randomDye(Random& random, Cell material) {
  return isSolid(material) && random.chance(1, 4) ? static_cast<Dye>(random.between(1, 0xFFFF))
                                                  : Dye::None;
}

Area randomArea(Random& random, Size size) {
  const Point point = randomPoint(random, size);
  if (random.chance(1, 12)) return Flood{point};
  if (random.chance(1, 4)) return Stroke{random.between(1, 4), {point, randomPoint(random, size)}};
  const int reach = random.chance(1, 2) ? 1 : 9;
  return Rect{point, point.moved(random.between(0, reach), random.between(0, reach))}.clipped(
      size.bounds());
}

Stick randomStick(Random& random, Size size, const Palette& palette) {
  Stick stick{random.chance(1, 2) ? Side::Left : Side::Right, randomPoint(random, size).height};
  if (palette.fire && random.chance(1, 3)) {
    stick.kind = Stick::Torch{};
  } else if (palette.fire && random.chance(1, 3)) {
    stick.kind = Stick::Bomb{random.between(1, 9)};
  } else if (random.chance(1, 4)) {
    stick.kind = Stick::Heavy{random.between(1, 12)};
  }
  return stick;
}

}  // namespace

Point randomPoint(Random& random, Size size) {
  return {Column(random.between(1, size.width)), Height(random.between(1, size.height))};
}

AnyShape randomShape(Random& random, Size size, const Palette& palette) {
  const Cell material = randomMaterial(random, palette);
  const Point point = randomPoint(random, size);
  if (palette.fire && random.chance(1, 8)) return Blast{point, random.between(1, 30)};
  if (palette.fire && random.chance(1, 8)) return Fire{randomArea(random, size)};
  return Shape{.material = material,
               .area = randomArea(random, size),
               .dye = randomDye(random, material),
               .behind = random.chance(1, 8)};
}

Grid randomGrid(Random& random, Size size, const Palette& palette) {
  Grid grid(size, *palette.table);
  const auto density = [&](int most) {
    return random.chance(1, 3) ? 0 : random.between(0, random.chance(1, 2) ? most : most / 5);
  };
  const int walls = density(15);
  const int minerals = walls + density(70);
  const int rocks = minerals + density(50);
  const int liquids = std::ranges::any_of(palette.cells, isLiquid) ? rocks + density(90) : rocks;
  const int ground = random.chance(1, 2) ? size.height : random.between(0, size.height);
  for (int y = 1; y <= ground; ++y) {
    for (int x = 1; x <= size.width; ++x) {
      const int roll = random.between(0, 99);
      const MaterialClass kind = roll < walls      ? MaterialClass::Fixed
                                 : roll < minerals ? MaterialClass::Rigid
                                 : roll < rocks    ? MaterialClass::Grain
                                                   : MaterialClass::Open;
      const auto suits = [&](Cell cell) { return classOf(cell) == kind && cell != Cell::Empty; };
      if (roll < liquids) grid.set(pointAt(x, y), randomThat(random, palette, suits));
    }
  }
  for (int shapes = random.between(0, 10); shapes > 0; --shapes) {
    const AnyShape any = randomShape(random, size, palette);
    if (!std::holds_alternative<Shape>(any)) continue;
    const auto& shape = std::get<Shape>(any);
    if (std::holds_alternative<Flood>(shape.area)) continue;
    for (const Span span : spansOf(shape, grid)) {
      grid.fill(span, random.chance(1, palette.mixes() ? 9 : 2) ? Cell::Mineral : shape.material);
      if (shapes > 6) grid.dyeSpan(span, shape.dye);
    }
  }
  return grid;
}

Pour randomPour(Random& random, Size size, const Palette& palette) {
  Point spout = randomPoint(random, size);
  if (random.chance(2, 3)) spout.height = Height(size.height);
  // Coming back to one column is what meets a stale checkpoint.
  if (random.chance(1, 2)) spout.column = Column((size.width + 1) / 2);
  const int count =
      random.between(1, random.chance(1, 3) ? static_cast<int>(size.cells()) / 6 + 1 : 6);
  const Column last(random.chance(1, 2) ? spout.column.value
                                        : random.between(spout.column.value, size.width));
  Pour pour{spout.column, last,  Column(random.between(spout.column.value, last.value)),
            spout.height, count, randomThat(random, palette, canBePoured)};
  if (isLiquid(pour.material) && random.chance(1, 3)) pour.lean = Side::Right;
  pour.dye = randomDye(random, pour.material);
  return pour;
}

Taps randomTaps(Random& random, Size size, const Palette& palette) {
  // Taps that react with each other, or pour into a drain, may go on changing the world for ever.
  const bool endless = !palette.mixes();
  Taps taps;
  while (random.chance(taps.empty() ? 9 : 5, 10)) {
    const Pour place = randomPour(random, size, palette);
    taps.push_back({place.first, place.last, place.start, place.height, random.between(1, 7),
                    endless && random.chance(1, 8) ? maxCount : random.between(0, 40),
                    place.material, random.chance(7, 8), place.lean, place.dye});
  }
  return taps;
}

Block randomBlock(Random& random, Size size, const Palette& palette) {
  const Rect bounds = Rect::between(randomPoint(random, size), randomPoint(random, size));
  const Grid cells = randomGrid(random, {bounds.width(), bounds.height()}, palette);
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

Move randomMove(Random& random, Size size, const Palette& palette) {
  if (palette.table->format() < newestRules && random.chance(1, 40)) return NewRules{};
  if (random.chance(1, 60))
    return NewRules{.pieces = random.chance(1, 2) ? Pieces::Fall : Pieces::Tumble};
  const int kind = random.between(0, 11);
  if (kind == 10)
    return TapRun::of(randomTaps(random, size, palette),
                      random.chance(1, 4) ? maxCount : random.between(1, 9));
  if (kind == 11) {
    const Paint cells{{Cells::of(randomBlock(random, size, palette))}};
    Handiwork work{random.between(0, 1000), random.between(0, 300), {}};
    const auto actOut = [&](const auto& shape) {
      if constexpr (requires { work.act = shape; }) work.act = shape;
    };
    std::visit(actOut, randomShape(random, size, palette));
    if (random.chance(1, 3)) work.act = randomStick(random, size, palette);
    return random.chance(2, 3) ? Move(Catch{cells, Shared(std::move(work))}) : cells;
  }
  if (kind < 4) return randomStick(random, size, palette);
  if (kind < 8) return randomPour(random, size, palette);
  Paint paint{{randomShape(random, size, palette)}};
  if (random.chance(1, 12))
    paint.shapes = {Flip{Rect::between(randomPoint(random, size), randomPoint(random, size))}};
  while (random.chance(1, 4)) paint.shapes.push_back(randomShape(random, size, palette));
  return paint;
}

Level randomLevel(Random& random, Size size, const Palette& palette) {
  Level level;
  level.grid = randomGrid(random, size, palette);
  for (int moves = random.between(0, 40); moves > 0; --moves)
    level.moves.push_back(randomMove(random, size, palette));
  return level;
}

Level randomLevel(Random& random) { return randomLevel(random, randomSize(random)); }

Level randomMixedLevel(Random& random, const std::optional<Palette>& palette) {
  const int most = random.chance(1, 3) ? 7 : 24;
  const Size size = random.chance(1, 40) ? Size{random.between(513, 560), random.between(2, 5)}
                                         : Size{random.between(1, most), random.between(1, most)};
  Level level = randomLevel(random, size, palette ? *palette : Palette::mixed(random));
  if (size.width > most && level.moves.size() > 4) level.moves.resize(4);
  return level;
}

Level withListedDyes(Random& random, Level level) {
  const auto list = [&](auto& made) {
    if (!isSolid(made.material) || random.chance(1, 4)) return;
    std::vector<Dye> dyes(
        static_cast<std::size_t>(random.between(1, random.chance(1, 2) ? 8 : 300)));
    for (Dye& dye : dyes)
      dye = random.chance(1, 6) ? Dye::None : static_cast<Dye>(random.between(1, 0xFFFF));
    made.dyes = DyeList(std::move(dyes));
  };
  for (Move& move : level.moves) {
    if (auto* const pour = std::get_if<Pour>(&move)) list(*pour);
    if (auto* const run = std::get_if<TapRun>(&move)) {
      Taps taps = *run->taps;
      std::ranges::for_each(taps, list);
      run->taps = Shared(std::move(taps));
    }
    if (auto* const paint = std::get_if<Paint>(&move)) {
      for (AnyShape& any : paint->shapes) {
        if (auto* const shape = std::get_if<Shape>(&any)) list(*shape);
      }
    }
  }
  return level;
}

bool sameWithDyes(const Grid& a, const Grid& b) {
  for (Index at = a.everything().begin; a.size() == b.size() && at < a.everything().end; ++at) {
    if (a.dye(at) != b.dye(at)) return false;
  }
  return a == b;
}

bool sameWithTints(const Grid& a, const Grid& b) {
  if (!sameWithDyes(a, b)) return false;
  for (Index at = a.everything().begin; at < a.everything().end; ++at) {
    if (isGrain(a[at]) && a.tint(at) != b.tint(at)) return false;
  }
  return true;
}

std::ostream& operator<<(std::ostream& out, const Grid& grid) {
  return out << '\n' << formatGrid(grid);
}
std::ostream& operator<<(std::ostream& out, const Level& level) {
  const MaterialTable& table = level.materials();
  if (table.own()) return out << '\n' << formatLevel(level);
  for (const Material& row : table.rows())
    out << row.name << " is " << static_cast<int>(row.cell) << " and weighs " << row.weight << "; ";
  return out << level.grid << formatMoves(level.moves, level.grid.size(), table);
}
std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << position.move << '+' << position.part;
}

}  // namespace scree

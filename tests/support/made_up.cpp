#include "tests/support/made_up.hpp"

#include <algorithm>
#include <map>

#include "engine/world/match.hpp"

namespace scree {
namespace {

/// A number of the class that no row has yet.
Cell freeNumber(Random& random, MaterialClass kind, const std::vector<Material>& rows) {
  while (true) {
    const Cell cell = cellOf(kind, random.between(1, 31));
    if (std::ranges::count(rows, cell, &Material::cell) == 0) return cell;
  }
}

}  // namespace

std::shared_ptr<const MaterialTable> madeUpMaterials(Random& random) {
  using enum MaterialClass;
  OwnMaterials own;
  const auto add = [&](MaterialClass kind, Material row) {
    std::vector<Material> taken = builtInMaterials().rows();
    taken.insert(taken.end(), own.rows.begin(), own.rows.end());
    row.cell = freeNumber(random, kind, taken);
    row.weight = kind == Open ? 50 * random.between(1, 6) : 0;
    if (row.look == Cell::Empty && row.colour == 0) row.colour = 0x808080;
    own.rows.push_back(row);
    return row.cell;
  };
  const Cell etch =
      add(Open, {.name = "etch", .letter = 'e', .look = Cell::Acid, .colour = 0xF0E040});
  add(Open, {.name = "spirit", .letter = 's', .burns = true, .look = Cell::Oil});
  add(Rigid, {.name = "straw", .letter = 't', .burns = true, .look = Cell::Wood});
  add(Grain, {.name = "chaff", .letter = 'h', .burns = true, .colour = 0xE8D890});
  add(Rigid, {.name = "cordite", .letter = 'c', .burns = true, .explodes = true});
  const Cell brine = add(Open, {.name = "brine", .letter = 'b', .wets = true});
  const Cell slag = add(Open, {.name = "slag", .letter = 'm', .lights = true, .look = Cell::Lava});
  const Cell snow = add(Grain, {.name = "snow", .letter = 'n', .colour = 0xF4F8FF});
  add(Rigid, {.name = "ice", .letter = 'i', .slippery = true, .rubble = snow, .look = Cell::Glass});
  const Cell steel = add(Rigid, {.name = "steel", .letter = 'f', .colour = 0x8090A0});
  add(Fixed, {.name = "sink", .letter = 'k', .swallows = true, .look = Cell::Drain});
  own.reactions = {{etch, Cell::Wood},
                   {etch, Grain},
                   {slag, brine, {.loose = snow, .supported = steel}},
                   {slag, Cell::Water, {}, {Cell::Rock}}};
  return MaterialTable::with(own, random.between(2, newestRules));
}

namespace {

template <class List>
const auto& anyOf(Random& random, const List& list) {
  return list.at(static_cast<std::size_t>(random.between(0, static_cast<int>(list.size()) - 1)));
}

Material randomRow(Random& random, const OwnMaterials& own, const std::vector<Cell>& grains) {
  const auto kind = static_cast<MaterialClass>(random.chance(1, 3) ? 0 : random.between(0, 3));
  const std::string name = "made-" + std::to_string(own.rows.size());
  std::vector<Material> taken = builtInMaterials().rows();
  taken.insert(taken.end(), own.rows.begin(), own.rows.end());
  Material row{freeNumber(random, kind, taken), name, freeLetterIn(own)};
  row.colour = static_cast<std::uint32_t>(random.between(1, 0xFFFFFF));
  row.weight = isLiquid(row.cell) || random.chance(1, 2) ? 50 * random.between(1, 8) : 0;
  row.resists = random.chance(1, 8);
  row.slippery = isSolid(row.cell) && random.chance(1, 5);
  row.swallows = isFixed(row.cell) && !row.slippery && random.chance(1, 3);
  row.burns = !isFixed(row.cell) && random.chance(1, 4);
  row.explodes = row.burns && isSolid(row.cell) && random.chance(1, 4);
  row.lights = isLiquid(row.cell) && !row.burns && random.chance(1, 5);
  row.wets = isLiquid(row.cell) && !row.burns && random.chance(1, 4);
  if (row.burns && isSolid(row.cell) && random.chance(2, 3)) row.leaves = anyOf(random, grains);
  if (!row.burns && isRigid(row.cell) && random.chance(1, 2)) row.rubble = anyOf(random, grains);
  return row;
}

}  // namespace

OwnMaterials randomRows(Random& random) {
  OwnMaterials own;
  std::vector<Cell> cells{Cell::Rock, Cell::Mineral, Cell::Water};
  if (random.chance(1, 4)) cells.push_back(Cell::Wall);
  std::vector<Cell> grains{Cell::Rock};
  for (int rows = random.between(1, 7); rows > 0; --rows) {
    const Material& row = own.rows.emplace_back(randomRow(random, own, grains));
    cells.push_back(row.cell);
    if (isGrain(row.cell) && !row.burns) grains.push_back(row.cell);
  }
  for (int reactions = random.between(1, 8); reactions > 0; --reactions) {
    Reaction row{anyOf(random, cells), anyOf(random, cells)};
    for (Product* const product : {&row.firstBecomes, &row.secondBecomes}) {
      if (random.chance(1, 3)) continue;
      *product = {random.chance(1, 4) ? row.first : anyOf(random, cells)};
      if (random.chance(1, 6)) product->supported = anyOf(random, cells);
      if (isSolid(product->loose) && isSolid(product->supported) && random.chance(1, 5))
        product->dye = dyeOf(0xFF00FF);
    }
    if (random.chance(1, 8)) row.second = static_cast<MaterialClass>(random.between(0, 3));
    own.reactions.push_back(row);
  }
  return own;
}

std::shared_ptr<const MaterialTable> randomMaterials(Random& random) {
  OwnMaterials own = randomRows(random);
  const Pieces pieces = random.chance(1, 3) ? Pieces::Fall : Pieces::Tumble;
  while (true) {
    try {
      return MaterialTable::with(own, random.chance(1, 8) ? 2 : newestRules, pieces);
    } catch (const MaterialError& error) {
      if (own.reactions.empty()) throw;
      own.reactions.erase(own.reactions.begin() +
                          static_cast<std::ptrdiff_t>(std::min(error.place().reaction.value_or(0),
                                                               own.reactions.size() - 1)));
    }
  }
}

std::shared_ptr<const MaterialTable> renumberedMaterials(Random& random) {
  std::vector<Material> rows{{Cell::Empty, "empty", '.'},
                             {Cell::Wall, "unused1", '1'},
                             {Cell::Mineral, "unused2", '2'},
                             {Cell::Rock, "unused3", '3'}};
  std::map<Cell, Cell> numbers{{Cell::Empty, Cell::Empty}};
  for (Material row : builtInMaterials().rows()) {
    if (row.cell == Cell::Empty) continue;
    row.look = row.cell;
    row.cell = numbers[row.look] = freeNumber(random, classOf(row.look), rows);
    rows.push_back(row);
  }
  for (Material& row : rows) {
    row.rubble = numbers.at(row.rubble);
    row.leaves = numbers.at(row.leaves);
  }
  std::vector<Reaction> reactions = builtInMaterials().reactions();
  for (Reaction& reaction : reactions)
    detail::forEachNamed(reaction, [&](Cell& cell) { cell = numbers.at(cell); });
  return MaterialTable::make(rows, reactions, newestRules);
}

void playByTheNewestRules(Level& level) {
  level.grid.setMaterials(builtInMaterials());
  std::erase_if(level.moves,
                [](const Move& move) { return std::holds_alternative<NewRules>(move); });
}

Grid translated(const Grid& grid, const MaterialTable& materials) {
  Grid copy = parseGrid({formatGrid(grid), "grid"}, materials);
  for (Index at = grid.everything().begin; grid.dyed() && at < grid.everything().end; ++at)
    copy.dyeSpan({at, at + 1}, grid.dye(at));
  return copy;
}

Level translated(const Level& level, const MaterialTable& materials) {
  const auto translate = [&](Cell& cell) {
    cell = materials.named(level.materials()[cell].name)->cell;
  };
  const auto translateShapes = [&](Paint& paint) {
    for (AnyShape& any : paint.shapes) {
      if (auto* const shape = std::get_if<Shape>(&any)) translate(shape->material);
      if (auto* const cells = std::get_if<Cells>(&any)) {
        Block block = *cells->block;
        for (Block::Run& run : block.runs) translate(run.contents.material);
        cells->block = Shared(std::move(block));
      }
    }
  };
  Level copy = level;
  copy.grid = translated(level.grid, materials);
  for (Move& move : copy.moves) {
    detail::match(
        move, [](Stick&) {}, [](NewRules&) {}, [&](Pour& pour) { translate(pour.material); },
        [&](TapRun& run) {
          Taps taps = *run.taps;
          for (Tap& tap : taps) translate(tap.material);
          run.taps = Shared(std::move(taps));
        },
        [&](Paint& paint) { translateShapes(paint); },
        [&](Catch& caught) {
          translateShapes(caught);
          Handiwork work = *caught.handiwork;
          if (auto* const shape = std::get_if<Shape>(&work.act)) translate(shape->material);
          caught.handiwork = Shared(std::move(work));
        });
  }
  return copy;
}

}  // namespace scree

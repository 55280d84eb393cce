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
  std::vector<Material> rows = builtInMaterials().rows();
  std::vector<Reaction> reactions = builtInMaterials().reactions();
  const auto add = [&](MaterialClass kind, Material row) {
    row.cell = freeNumber(random, kind, rows);
    row.weight = kind == Open ? 50 * random.between(1, 6) : 0;
    rows.push_back(row);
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
  const Cell resin = add(Open, {.name = "resin", .letter = 'r', .colour = 0xC08020});
  reactions.insert(reactions.end(), {{etch, Cell::Wood},
                                     {etch, Grain},
                                     {slag, brine, {.loose = snow, .supported = steel}},
                                     {slag, Cell::Water, {}, {Cell::Rock}}});

  const int format = random.between(2, newestRules);
  std::shared_ptr<const MaterialTable> table = MaterialTable::make(rows, reactions, format);
  const auto anyCell = [&] {
    return rows.at(static_cast<std::size_t>(random.between(0, static_cast<int>(rows.size()) - 1)))
        .cell;
  };
  const auto product = [&] { return Product{random.chance(1, 3) ? Cell::Empty : anyCell()}; };
  for (int wanted = random.between(0, 3); wanted > 0;) {
    reactions.push_back({resin, anyCell(), product(), product()});
    try {
      table = MaterialTable::make(rows, reactions, format);
      --wanted;
    } catch (const InputError&) {
      reactions.pop_back();
    }
  }
  return table;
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
  for (Material& row : rows) row.rubble = numbers.at(row.rubble);
  std::vector<Reaction> reactions = builtInMaterials().reactions();
  for (Reaction& reaction : reactions) {
    reaction.first = numbers.at(reaction.first);
    if (Cell* const second = std::get_if<Cell>(&reaction.second)) *second = numbers.at(*second);
    for (Product* const product : {&reaction.firstBecomes, &reaction.secondBecomes})
      *product = {numbers.at(product->loose), numbers.at(product->supported)};
  }
  return MaterialTable::make(rows, reactions, newestRules);
}

namespace {

void dropNewRules(Level& level) {
  std::erase_if(level.moves,
                [](const Move& move) { return std::holds_alternative<NewRules>(move); });
}

}  // namespace

void playByTheNewestRules(Level& level) {
  level.grid.setMaterials(builtInMaterials());
  dropNewRules(level);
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
  // A world with materials of its own keeps its rules.
  dropNewRules(copy);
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

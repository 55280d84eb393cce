// The built-in rows, which docs/rules.md explains.
#include "engine/world/material.hpp"

namespace scree {
namespace {

std::shared_ptr<const MaterialTable> builtInTable(int format, Pieces pieces) {
  using enum Cell;
  // clang-format off
  return MaterialTable::make({
    {.cell = Empty,   .name = "empty",   .letter = '.'},
    {.cell = Wall,    .name = "wall",    .letter = '#'},
    {.cell = Mineral, .name = "mineral", .letter = '*', .rubble = Rock},
    {.cell = Rock,    .name = "rock",    .letter = 'o'},
    {.cell = Water,   .name = "water",   .letter = '~', .format = 2, .weight = 100, .wets = true},
    {.cell = Oil,     .name = "oil",     .letter = '=', .format = 2, .weight = 85, .burns = true},
    {.cell = Acid,    .name = "acid",    .letter = 'a', .format = 2, .weight = 150},
    {.cell = Lava,    .name = "lava",    .letter = 'l', .format = 2, .weight = 260, .lights = true},
    {.cell = Wood,    .name = "wood",    .letter = 'w', .format = 2, .weight = 45, .burns = true},
    {.cell = Powder,  .name = "powder",  .letter = 'p', .format = 2, .burns = true, .explodes = true},
    {.cell = Glass,   .name = "glass",   .letter = 'g', .format = 2, .slippery = true},
    {.cell = Drain,   .name = "drain",   .letter = 'd', .format = 2, .swallows = true},
  }, {
    {Acid, MaterialClass::Rigid},
    {Acid, MaterialClass::Grain},
    {Lava, Water, {.loose = Rock, .supported = Mineral}},
  }, format, pieces);
  // clang-format on
}

}  // namespace

const MaterialTable& builtInMaterials(int format, Pieces pieces) {
  static const auto older = builtInTable(2, Pieces::Fall);
  static const auto falling = builtInTable(3, Pieces::Fall);
  static const auto tumbling = builtInTable(3, Pieces::Tumble);
  return format < 3 ? *older : pieces == Pieces::Fall ? *falling : *tumbling;
}

}  // namespace scree

// The built-in rows, which docs/materials.md explains. Files hold their numbers, so those never
// change.
#include "engine/world/material.hpp"

namespace scree {
namespace {
namespace built_in {

using enum Cell;
using MaterialClass::Grain;
using MaterialClass::Open;
using MaterialClass::Rigid;

// The liquids are numbered in order of weight, which makes scans among them quicker.
constexpr Cell coolant = cellOf(Open, 2);
constexpr Cell brine = cellOf(Open, 7);
constexpr Cell mud = cellOf(Open, 10);
constexpr Cell cement = cellOf(Open, 11);
constexpr Cell mercury = cellOf(Open, 14);
constexpr Cell ice = cellOf(Rigid, 2);
constexpr Cell frost = cellOf(Rigid, 3);
constexpr Cell moss = cellOf(Rigid, 4);
constexpr Cell coal = cellOf(Rigid, 5);
constexpr Cell iron = cellOf(Rigid, 6);
constexpr Cell concrete = cellOf(Rigid, 7);
constexpr Cell snow = cellOf(Grain, 2);
constexpr Cell salt = cellOf(Grain, 3);
constexpr Cell soil = cellOf(Grain, 4);
constexpr Cell seed = cellOf(Grain, 5);
constexpr Cell ash = cellOf(Grain, 6);
constexpr Cell rust = cellOf(Grain, 7);
constexpr Product stone{.loose = Rock, .supported = Mineral, .dye = dyeOf(0x4A4452)};

OwnMaterials rows() {
  // clang-format off
  return {{
    {.cell = Empty,    .name = "empty",    .letter = '.'},
    {.cell = Wall,     .name = "wall",     .letter = '#'},
    {.cell = Mineral,  .name = "mineral",  .letter = '*', .rubble = Rock},
    {.cell = Rock,     .name = "rock",     .letter = 'o'},
    {.cell = Water,    .name = "water",    .letter = '~', .format = 2, .weight = 100, .wets = true},
    {.cell = Oil,      .name = "oil",      .letter = '=', .format = 2, .weight = 85, .burns = true},
    {.cell = Acid,     .name = "acid",     .letter = 'a', .format = 2, .weight = 150},
    {.cell = Lava,     .name = "lava",     .letter = 'l', .format = 2, .weight = 260, .lights = true},
    {.cell = Wood,     .name = "wood",     .letter = 'w', .format = 2, .weight = 45, .burns = true},
    {.cell = Powder,   .name = "powder",   .letter = 'p', .format = 2, .burns = true, .explodes = true},
    {.cell = Glass,    .name = "glass",    .letter = 'g', .format = 2, .slippery = true},
    {.cell = Drain,    .name = "drain",    .letter = 'd', .format = 2, .swallows = true},
    {.cell = ice,      .name = "ice",      .letter = 'i', .format = 3, .weight = 80, .slippery = true, .rubble = snow},
    {.cell = frost,    .name = "frost",    .letter = 'z', .format = 3, .weight = 90},
    {.cell = moss,     .name = "moss",     .letter = 'm', .format = 3, .burns = true, .leaves = ash},
    {.cell = coal,     .name = "coal",     .letter = 'c', .format = 3, .weight = 140, .burns = true, .leaves = ash},
    {.cell = iron,     .name = "iron",     .letter = 'f', .format = 3, .weight = 780, .resists = true},
    {.cell = concrete, .name = "concrete", .letter = 'k', .format = 3, .rubble = Rock},
    {.cell = snow,     .name = "snow",     .letter = 'n', .format = 3, .weight = 30},
    {.cell = salt,     .name = "salt",     .letter = 's', .format = 3, .weight = 215},
    {.cell = soil,     .name = "soil",     .letter = 'e', .format = 3, .weight = 160},
    {.cell = seed,     .name = "seed",     .letter = 'y', .format = 3, .weight = 110, .burns = true},
    {.cell = ash,      .name = "ash",      .letter = 'h', .format = 3, .weight = 60},
    {.cell = rust,     .name = "rust",     .letter = 'r', .format = 3, .weight = 500},
    {.cell = brine,    .name = "brine",    .letter = 'b', .format = 3, .weight = 120, .wets = true},
    {.cell = mud,      .name = "mud",      .letter = 'u', .format = 3, .weight = 170, .wets = true},
    {.cell = cement,   .name = "cement",   .letter = 't', .format = 3, .weight = 200},
    {.cell = mercury,  .name = "mercury",  .letter = 'q', .format = 3, .weight = 1350},
    {.cell = coolant,  .name = "coolant",  .letter = 'v', .format = 3, .weight = 70},
  }, {
    {Acid,     Rigid},
    {Acid,     Grain},
    {Lava,     Water,  stone},
    {Lava,     ice,    stone,      {Water}},
    {Lava,     snow,   stone,      {Water}},
    {Lava,     frost,  stone},
    {Lava,     brine,  stone,      {salt}},
    {Lava,     mud,    stone,      {soil}},
    {Lava,     coolant, stone},
    {coolant,  Water,  {},         {frost}},
    {frost,    Water,  {frost},    {frost}},
    {snow,     Water,  {Water},    {Water}},
    {salt,     Water,  {},         {brine}},
    {salt,     ice,    {},         {brine}},
    {salt,     frost,  {},         {brine}},
    {salt,     snow,   {},         {brine}},
    {soil,     Water,  {},         {mud}},
    {ash,      mud,    {soil},     {soil}},
    {seed,     Water,  {moss},     {moss}},
    {seed,     mud,    {moss},     {soil}},
    {moss,     Water,  {moss},     {moss}},
    {moss,     brine,  {soil},     {}},
    {iron,     brine,  {rust},     {}},
    {rust,     iron,   {rust},     {rust}},
    {cement,   Rock,   {concrete}, {concrete}},
    {concrete, cement, {concrete}, {concrete}},
  }};
  // clang-format on
}

}  // namespace built_in
}  // namespace

/// A test holds these rows to the checks, so that no program's start has to.
const MaterialTable& builtInMaterials(int format, Pieces pieces) {
  static const std::shared_ptr<const MaterialTable> table = [] {
    auto [rows, reactions] = built_in::rows();
    return MaterialTable::unchecked({std::move(rows), std::move(reactions), OwnMaterials{}});
  }();
  return table->under(format, pieces);
}

}  // namespace scree

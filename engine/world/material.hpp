// The materials, a row each. The rules know only their classes; all else reads the rows.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/world/cell.hpp"

namespace scree {

struct Material {
  /// Gives its class too. Hashes depend on it, so it never changes.
  Cell cell;
  /// In moves and goals.
  std::string_view name;
  /// In a level's grid; a letter is read in either case.
  char letter;
  /// The first level format that knows it.
  int format = 1;
};

/// A further grain would be `Material{cellOf(MaterialClass::Grain, 1), "salt", 's', 2}`.
inline constexpr std::array materials{
    Material{Cell::Empty, "empty", '.'},
    Material{Cell::Wall, "wall", '#'},
    Material{Cell::Mineral, "mineral", '*'},
    Material{Cell::Rock, "rock", 'o'},
};

constexpr bool isMaterial(Cell cell) {
  return std::ranges::find(materials, cell, &Material::cell) != materials.end();
}

/// Throws std::out_of_range unless isMaterial().
constexpr const Material& materialOf(Cell cell) {
  return materials.at(static_cast<std::size_t>(std::ranges::find(materials, cell, &Material::cell) -
                                               materials.begin()));
}

/// Null if there is none.
constexpr const Material* materialNamed(std::string_view name) {
  const auto found = std::ranges::find(materials, name, &Material::name);
  return found == materials.end() ? nullptr : &*found;
}

static_assert(std::ranges::all_of(materials,
                                  [](const Material& row) {
                                    return &materialOf(row.cell) == &row &&
                                           materialNamed(row.name) == &row &&
                                           std::ranges::count(materials, row.letter,
                                                              &Material::letter) == 1;
                                  }),
              "each material needs a number, a name and a letter of its own");
static_assert(std::ranges::all_of(materials,
                                  [](const Material& row) {
                                    return row.cell == Cell::Empty || isSolid(row.cell);
                                  }),
              "a material needs a class that has rules");

}  // namespace scree

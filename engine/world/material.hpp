// The materials, a row each. The rules know only their classes and traits; all else reads the rows.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include "engine/world/cell.hpp"

namespace scree {

/// What is particular to a material, beyond its class.
enum class Trait : std::uint8_t {
  None,
  /// Grains slide off it.
  Slippery,
  /// A grain or drop on it is gone.
  Swallows,
  Burns,
  /// It burns, and then blasts.
  Explodes,
  /// It eats rigid cells and grains.
  Corrodes,
  /// It lights what burns, and hardens beside what wets.
  Molten,
  Wets,
};

/// The materials of format 2. They are not in `Cell`, where they would break a user's `switch`.
namespace matter {
inline constexpr Cell glass = cellOf(MaterialClass::Fixed, 1);
inline constexpr Cell drain = cellOf(MaterialClass::Fixed, 2);
inline constexpr Cell wood = cellOf(MaterialClass::Rigid, 1);
inline constexpr Cell powder = cellOf(MaterialClass::Grain, 1);
// A liquid's number is its weight, up to 15. The gaps leave room for more.
inline constexpr Cell oil = cellOf(MaterialClass::Open, 3);
inline constexpr Cell water = cellOf(MaterialClass::Open, 6);
inline constexpr Cell acid = cellOf(MaterialClass::Open, 9);
inline constexpr Cell lava = cellOf(MaterialClass::Open, 12);
}  // namespace matter

struct Material {
  /// Gives its class too. Hashes depend on it, so it never changes.
  Cell cell;
  /// In moves and goals.
  std::string_view name;
  /// In a level's grid; a letter is read in either case.
  char letter;
  /// The first level format that knows it.
  int format = 1;
  Trait trait = Trait::None;
};

/// A further grain would be `Material{cellOf(MaterialClass::Grain, 2), "salt", 's', 2}`.
inline constexpr std::array materials{
    Material{Cell::Empty, "empty", '.'},
    Material{Cell::Wall, "wall", '#'},
    Material{Cell::Mineral, "mineral", '*'},
    Material{Cell::Rock, "rock", 'o'},
    Material{matter::water, "water", '~', 2, Trait::Wets},
    Material{matter::oil, "oil", '=', 2, Trait::Burns},
    Material{matter::acid, "acid", 'a', 2, Trait::Corrodes},
    Material{matter::lava, "lava", 'l', 2, Trait::Molten},
    Material{matter::wood, "wood", 'w', 2, Trait::Burns},
    Material{matter::powder, "powder", 'p', 2, Trait::Explodes},
    Material{matter::glass, "glass", 'g', 2, Trait::Slippery},
    Material{matter::drain, "drain", 'd', 2, Trait::Swallows},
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

namespace detail {

inline constexpr auto traitsByCell = [] {
  std::array<Trait, 256> traits{};
  for (const Material& row : materials) traits.at(static_cast<std::size_t>(row.cell)) = row.trait;
  return traits;
}();

inline constexpr auto liquidsHeaviestFirst = [] {
  std::array<Cell, std::ranges::count_if(materials, isLiquid, &Material::cell)> liquids{};
  std::size_t found = 0;
  for (const Material& row : materials) {
    if (isLiquid(row.cell)) liquids.at(found++) = row.cell;
  }
  std::ranges::sort(liquids, std::greater());
  return liquids;
}();

template <Trait Wanted>
inline constexpr auto materialsWith = [] {
  constexpr auto count =
      static_cast<std::size_t>(std::ranges::count(materials, Wanted, &Material::trait));
  std::array<Material, count> rows{};
  std::ranges::copy_if(materials, rows.begin(),
                       [](const Material& row) { return row.trait == Wanted; });
  return rows;
}();

}  // namespace detail

constexpr Trait traitOf(Cell cell) { return detail::traitsByCell[static_cast<std::size_t>(cell)]; }
constexpr bool burns(Cell cell) {
  return traitOf(cell) == Trait::Burns || traitOf(cell) == Trait::Explodes;
}
constexpr bool swallows(Cell cell) { return traitOf(cell) == Trait::Swallows; }
/// Whether a grain that lands on the cell may slide off it.
constexpr bool shedsGrains(Cell cell) { return isGrain(cell) || traitOf(cell) == Trait::Slippery; }
constexpr bool canBePoured(Cell cell) { return isGrain(cell) || isLiquid(cell); }

namespace detail {

class MaterialSet {
 public:
  static constexpr MaterialSet ofFormat1() {
    MaterialSet set;
    for (const Cell cell : {Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock}) set.add(cell);
    return set;
  }

  constexpr bool empty() const { return rows_ == 0; }
  constexpr bool has(Cell cell) const { return (rows_ & bitOf(cell)) != 0; }
  constexpr void add(Cell cell) { rows_ |= bitOf(cell); }
  /// Whether a grain could meet a liquid or a drain.
  constexpr bool concernsGrains() const {
    return std::ranges::any_of(materials, [&](const Material& row) {
      return (isLiquid(row.cell) || swallows(row.cell)) && has(row.cell);
    });
  }
  constexpr bool operator==(const MaterialSet&) const = default;

 private:
  static_assert(materials.size() < 64);
  static constexpr std::uint64_t bitOf(Cell cell) {
    return std::uint64_t{1} << (std::ranges::find(materials, cell, &Material::cell) -
                                materials.begin());
  }

  std::uint64_t rows_ = 0;
};

}  // namespace detail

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
                                    return isSolid(row.cell) ||
                                           isOpenTo(cellOf(MaterialClass::Open, 15), row.cell);
                                  }),
              "a material needs a class that has rules");

}  // namespace scree

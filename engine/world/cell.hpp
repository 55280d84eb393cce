// What a cell can hold, and how cells are addressed in bulk.
#pragma once

#include <cstdint>

namespace scree {

/// The number of a material. The low three bits are its class, and the rest count the materials of
/// that class. These are the ones of formats 1 and 2; a level's table has the others.
enum class Cell : std::uint8_t {
  Empty,
  Wall,
  Mineral,
  Rock,
  /// The cells around the world: not empty, and no material.
  Outside,
  Glass = 1 << 3 | Wall,
  Drain = 2 << 3 | Wall,
  Wood = 1 << 3 | Mineral,
  Powder = 1 << 3 | Rock,
  Oil = 3 << 3,
  Water = 6 << 3,
  Acid = 9 << 3,
  Lava = 12 << 3,
};

/// What is poured where no material is named.
inline constexpr Cell defaultGrain = Cell::Rock;

/// How a material moves. It is the low bits of a cell, so a scan tests many cells at a time. The
/// liquids are `Open`, as the empty cell is, since solids pass through them all alike.
enum class MaterialClass : std::uint8_t { Open, Fixed, Rigid, Grain, Outside };

inline constexpr int classBits = 3;
inline constexpr int classMask = (1 << classBits) - 1;
/// Every fixed, rigid or grain cell has one of these bits, and no other cell has.
inline constexpr int solidMask = 3;

constexpr MaterialClass classOf(Cell cell) {
  return static_cast<MaterialClass>(static_cast<int>(cell) & classMask);
}
/// Material number `number` of a class, from 0 to 31.
constexpr Cell cellOf(MaterialClass kind, int number) {
  return static_cast<Cell>(number << classBits | static_cast<int>(kind));
}
constexpr bool isOpen(Cell cell) { return classOf(cell) == MaterialClass::Open; }
constexpr bool isLiquid(Cell cell) { return isOpen(cell) && cell != Cell::Empty; }
constexpr bool isFixed(Cell cell) { return classOf(cell) == MaterialClass::Fixed; }
constexpr bool isRigid(Cell cell) { return classOf(cell) == MaterialClass::Rigid; }
constexpr bool isGrain(Cell cell) { return classOf(cell) == MaterialClass::Grain; }
constexpr bool isSolid(Cell cell) { return (static_cast<int>(cell) & solidMask) != 0; }
constexpr bool canBePoured(Cell cell) { return isGrain(cell) || isLiquid(cell); }

/// A grain's own shade. The high five bits are its *stratum*: a hue that drifts as grains are
/// poured, so that heaps show layers. The low three make it a little lighter or darker.
enum class Tint : std::uint8_t {};

inline constexpr int tintGrains = 8;
inline constexpr int tintPhases = 32;

/// `tint` with only its hue.
constexpr Tint stratumOf(Tint tint) {
  return static_cast<Tint>(static_cast<int>(tint) / tintGrains * tintGrains);
}

/// A colour given to a cell, in place of its material's or its tint's: five bits of red, six of
/// green and five of blue. The speckle still comes from the tint, so an even colour compresses
/// well.
enum class Dye : std::uint16_t { None };

/// The nearest dye to 0xRRGGBB.
constexpr Dye dyeOf(std::uint32_t colour) {
  const auto channel = [&](int shift, unsigned most) {
    return ((colour >> shift & 255) * most + 127) / 255;
  };
  const unsigned bits = channel(16, 31) << 11 | channel(8, 63) << 5 | channel(0, 31);
  // Black would be no dye, so it takes the least step of green.
  return static_cast<Dye>(bits == 0 ? 1U << 5 : bits);
}
/// As 0xRRGGBB.
constexpr std::uint32_t rgbOf(Dye dye) {
  const auto channel = [&](int shift, unsigned most) {
    return ((static_cast<unsigned>(dye) >> shift & most) * 255 + most / 2) / most;
  };
  return channel(11, 31) << 16 | channel(5, 63) << 8 | channel(0, 31);
}

/// All that travels with a cell.
struct CellContents {
  Cell material = Cell::Empty;
  Tint tint{};
  Dye dye = Dye::None;
  constexpr bool operator==(const CellContents&) const = default;
};

/// A cell's place in a Grid. Indices rise from left to right, then from the floor up.
using Index = std::int32_t;

/// The cells from `begin` up to, but without, `end`.
struct Span {
  Index begin = 0;
  Index end = 0;

  constexpr bool operator==(const Span&) const = default;
  constexpr int length() const { return end - begin; }
  constexpr Span shifted(Index by) const { return {begin + by, end + by}; }
  constexpr Span widened() const { return {begin - 1, end + 1}; }
};

}  // namespace scree

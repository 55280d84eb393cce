// What cells do where they react. The plain rules and the fast paths share this, and each gives a
// `world` with grid(), replace(Point, CellContents, Cause), putIn(Point, CellContents, Point
// origin) and light(Point).
#pragma once

#include "engine/rules/parts.hpp"

namespace scree::rules::detail {

inline CellContents madeAt(const Grid& grid, Point at, const Product& product) {
  const bool held = product.supported != product.loose && isSupported(grid, at);
  return {held ? product.supported : product.loose,
          {},
          grid.materials().dyesProducts() ? product.dye : Dye::None};
}

/// A cell that stays what it is keeps its colour.
template <class World>
void turnInto(const World& world, Point at, const Product& product, const Reaction& row) {
  const CellContents made = madeAt(world.grid(), at, product);
  const bool hardens = isSolid(row.firstBecomes.loose) || isSolid(row.secondBecomes.loose);
  if (made.material != world.grid()[at])
    world.replace(at, made, hardens ? Cause::Hardened : Cause::Eaten);
}

/// A drop or grain that is not in the grid, but has come to `at`, reacts with the cell `partner`.
template <class World>
void reactOnArrival(const World& world, Point at, Cell material, Point partner, Point origin) {
  const Reaction& row = *world.grid().materials().reactionOf(material, world.grid()[partner]);
  const auto [own, ofPartner] = row.productsFor(material);
  turnInto(world, partner, ofPartner, row);
  if (const CellContents left = madeAt(world.grid(), at, own); left.material != Cell::Empty)
    world.putIn(at, left, origin);
}

/// The drop is not in the grid, and has a partner at `at`.
template <class World>
void reactIn(const World& world, Point at, Cell liquid, Point origin) {
  const Grid& grid = world.grid();
  const Point partner = partnerOf(grid, at, liquid).value_or(at);
  if (grid.materials().reactionOf(liquid, grid[partner]) != nullptr) {
    reactOnArrival(world, at, liquid, partner, origin);
  } else if (grid.materials()[liquid].burns) {
    world.putIn(at, {liquid}, origin);
    world.light(at);
  } else {
    world.light(partner);
    world.putIn(at, {liquid}, origin);
  }
}

/// The solid at `at` has a partner.
template <class World>
void reactSolidIn(const World& world, Point at) {
  const Grid& grid = world.grid();
  const Point partner = partnerOf(grid, at, grid[at]).value_or(at);
  const Reaction& row = *grid.materials().reactionOf(grid[at], grid[partner]);
  const auto [own, ofPartner] = row.productsFor(grid[at]);
  turnInto(world, partner, ofPartner, row);
  turnInto(world, at, own, row);
}

}  // namespace scree::rules::detail

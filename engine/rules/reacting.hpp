// What a drop does where it reacts. The plain rules and the fast paths share this, and each gives a
// `world` with grid(), replace(Point, Cell, Cause), putIn(Point, Cell, Point origin) and
// light(Point).
#pragma once

#include "engine/rules/parts.hpp"

namespace scree::rules::detail {

/// The drop is not in the grid, and has a partner at `at`.
template <class World>
void reactIn(const World& world, Point at, Cell liquid, Point origin) {
  const Grid& grid = world.grid();
  const Point partner = partnerOf(grid, at, liquid).value_or(at);
  const auto madeAt = [&](Point cell, const Product& product) {
    return product.supported != product.loose && isSupported(grid, cell) ? product.supported
                                                                         : product.loose;
  };
  if (const Reaction* const row = grid.materials().reactionOf(liquid, grid[partner])) {
    const bool first = row->first == liquid;
    const Product& ofDrop = first ? row->firstBecomes : row->secondBecomes;
    const Product& ofPartner = first ? row->secondBecomes : row->firstBecomes;
    const bool hardens = isSolid(ofDrop.loose) || isSolid(ofPartner.loose);
    world.replace(partner, madeAt(partner, ofPartner), hardens ? Cause::Hardened : Cause::Eaten);
    if (const Cell left = madeAt(at, ofDrop); left != Cell::Empty) world.putIn(at, left, origin);
  } else if (grid.materials()[liquid].burns) {
    world.putIn(at, liquid, origin);
    world.light(at);
  } else {
    world.light(partner);
    world.putIn(at, liquid, origin);
  }
}

}  // namespace scree::rules::detail

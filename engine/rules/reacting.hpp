// What a drop does where it reacts. The fast paths have no quicker way, and differ only in `world`:
// it has grid(), replace(Point, Cell, Cause), putIn(Point, Cell, Point origin) and light(Point).
#pragma once

#include "engine/rules/parts.hpp"
#include "engine/world/material.hpp"

namespace scree::rules::detail {

/// The drop is not in the grid, and has a partner at `at`.
template <class World>
void reactIn(World& world, Point at, Cell liquid, Point origin) {
  const Grid& grid = world.grid();
  const Point partner = partnerOf(grid, at, liquid).value_or(at);
  if (traitOf(liquid) == Trait::Corrodes) {
    world.replace(partner, Cell::Empty, Cause::Eaten);
  } else if (traitOf(liquid) == Trait::Wets) {
    world.replace(partner, crustAt(grid, partner), Cause::Hardened);
  } else if (burns(liquid)) {
    world.putIn(at, liquid, origin);
    world.light(at);
  } else if (traitOf(grid[partner]) == Trait::Wets) {
    world.replace(partner, Cell::Empty, Cause::Hardened);
    world.putIn(at, crustAt(grid, at), origin);
  } else {
    world.light(partner);
    world.putIn(at, liquid, origin);
  }
}

}  // namespace scree::rules::detail

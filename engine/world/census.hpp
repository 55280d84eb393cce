// Which materials a grid holds.
#pragma once

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree::detail {

/// It may leave out the first material of each class. Most worlds have only those, and one quick
/// scan then rules out all the others.
MaterialSet laterMaterialsIn(const Grid& grid, Effort& effort);
MaterialSet materialsIn(const Grid& grid);

}  // namespace scree::detail

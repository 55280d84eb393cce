// Which materials a grid holds, or moves bring.
#pragma once

#include "engine/world/effort.hpp"
#include "engine/world/move.hpp"

namespace scree::detail {

/// It may leave out the first material of each class. Most worlds have only those, and one quick
/// scan then rules out all the others.
MaterialSet laterMaterialsIn(const Grid& grid, Effort& effort);
MaterialSet materialsIn(const Grid& grid);
/// Those that the moves paint or pour.
MaterialSet materialsIn(std::span<const Move> moves);

}  // namespace scree::detail

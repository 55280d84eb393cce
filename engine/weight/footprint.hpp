// The cells that a turned piece takes when it goes back into the grid.
#pragma once

#include <functional>
#include <span>

#include "engine/world/grid.hpp"
#include "engine/world/tumble_record.hpp"

namespace scree::weight {

using IsFree = std::function<bool(Index)>;

/// The place of each of `cells`, if the piece is within half a cell of lying square on the grid and
/// all those places are free; or else none.
std::vector<Index> squareFootprint(const Grid& grid, std::span<const PieceCell> cells,
                                   const Pose& pose, const IsFree& isFree);

/// The place of each of `cells`, at any angle. They are the free cells that the piece covers best,
/// of those that are joined to each other and that no fixed cell parts from `home`. There are fewer
/// only if that chamber has no room. It may put `cells` in another order.
std::vector<Index> footprint(const Grid& grid, std::span<PieceCell> cells, const Pose& pose,
                             Index home, const IsFree& isFree);

}  // namespace scree::weight

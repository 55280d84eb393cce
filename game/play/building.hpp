// What a restart keeps: all that was built in edit mode is part of a level's own moves.
#pragma once

#include "engine/skip/simulation.hpp"
#include "engine/world/level.hpp"

namespace scree {

/// Release 1 left building among the player's moves. Where a save shows that a move was made in
/// edit mode, this makes it the level's own.
void adoptBuilding(Level& level);

/// The playhead of a level that was saved in edit mode, with building that is not yet its own.
std::optional<Position> editUnderWay(const Level& level);

/// Whether it is a puzzle with drawings that are not yet part of its start. Release 2 saved these.
bool isADraft(const Level& level);

/// Where a restart of a saved level goes on from: its last building, painted but yet to fall.
Position startOf(const Level& level);

/// Dyes the rocks in `copy` of the simulation's grid, unless as a new level it would have the same
/// strata.
void keepStrata(const Simulation& simulation, Grid& copy, const Pulse& pulse);

/// Whether `moves` hold painting that is not among the level's `opening`.
bool holdDrawings(const std::vector<Move>& moves, const std::vector<Move>& opening);

}  // namespace scree

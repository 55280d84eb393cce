// Building is what is painted in edit mode. It joins the level's own moves, which a restart keeps.
// These functions tell it from the player's moves in a saved level.
#pragma once

#include "engine/world/effort.hpp"
#include "engine/world/level.hpp"

namespace scree {

class Simulation;

/// Release 1 left building among the player's moves. Where a save shows that a move was made in
/// edit mode, this makes it the level's own.
void adoptBuilding(Level& level);

/// The playhead of a level that was saved in edit mode, with building that is not yet its own.
std::optional<Position> editUnderWay(const Level& level);

/// Whether it is a puzzle with drawings that are not yet part of its start. Release 2 saved these.
bool isADraft(const Level& level);

/// Where a restart of a saved level goes on from: its last building, painted but yet to fall.
Position startOf(const Level& level);

/// Rocks get their bands of colour from the order in which they were made, which a file does not
/// hold. If `copy` of the simulation's grid would get other bands as a new level, this dyes it.
void keepStrata(const Simulation& simulation, Grid& copy, const Pulse& pulse);

/// Whether `moves` hold painting that is not among the level's `opening`.
bool holdDrawings(const std::vector<Move>& moves, const std::vector<Move>& opening);

}  // namespace scree

// Building is what is painted in edit mode. It joins the level's own moves, which a restart keeps.
// These functions tell it from the player's moves in a saved level.
#pragma once

#include "engine/session/session.hpp"

namespace scree {

/// Finds the building in a level that is about to be opened, and returns its session's first notes.
detail::SessionNotes takeUpBuilding(Level& level, Count work);

/// Whether `moves` hold painting that is not among the level's `opening`.
bool holdDrawings(const std::vector<Move>& moves, const std::vector<Move>& opening);

}  // namespace scree

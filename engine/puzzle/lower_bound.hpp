// How many actions a win must still take, where that can be told without a search.
//
// Most sticks only chip one cell off something that stays where it is. A thread five cells thick
// takes five before anything moves, so no shorter list of actions need be tried.
#pragma once

#include <limits>

#include "engine/puzzle/referee.hpp"

namespace scree::detail {

inline constexpr int neverWins = std::numeric_limits<int>::max();

/// No list of fewer actions wins from the referee's state. It looks `horizon` actions ahead, and
/// past that it says only that more are needed.
int fewestActionsToWin(const Referee& referee, int horizon, const Pulse& pulse);

}  // namespace scree::detail

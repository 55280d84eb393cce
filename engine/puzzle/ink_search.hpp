// Looks for a drawing that wins with little ink. There are far too many drawings to try them all,
// so it changes one a little at a time, and proves nothing about the least.
#pragma once

#include "engine/puzzle/referee.hpp"
#include "engine/puzzle/solver.hpp"
#include "engine/world/random.hpp"

namespace scree::detail {

/// A few straight strokes, which the budget allows on `board`. They may be none.
Paint randomDrawing(const Grid& board, const Budget& budget, Random& random);

/// Goes on until `checkTime` throws, and keeps the best win so far in `result`. It sets out from
/// the puzzle's own solution, if that wins. `referee` must be at the puzzle's start.
[[noreturn]] void searchForADrawing(Referee& referee, const Pulse& checkTime, SolverResult& result);

}  // namespace scree::detail

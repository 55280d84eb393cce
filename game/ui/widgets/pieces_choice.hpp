// The choice between tumbling and the straight fall, wherever it is offered.
#pragma once

#include "engine/world/material.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class Game;

/// Returns whether it has changed.
bool choosePieces(Ui& ui, Pieces& pieces);
/// For the open world, in which a change is a move.
void choosePieces(Ui& ui, Game& game);
const char* meaningOf(Pieces pieces);

}  // namespace scree

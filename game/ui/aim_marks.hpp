// What is drawn on the world for the player's sake: the aim, its forecast, a pending stroke, goals
// and hints.
#pragma once

#include "game/play/workspace.hpp"

namespace scree {

void paintGoals(Canvas& canvas, const Workspace& workspace);
void paintAim(Canvas& canvas, const Workspace& workspace);

}  // namespace scree

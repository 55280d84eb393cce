// What is drawn on the world for the player's sake: the aim, its forecast, a pending stroke, goals
// and hints.
#pragma once

#include "game/play/desk.hpp"

namespace scree {

void paintGoals(Canvas& canvas, const Desk& desk);
void paintAim(Canvas& canvas, const Desk& desk);

}  // namespace scree

// What is drawn over the world for the player's sake.
#pragma once

#include "game/ui/widgets/widgets.hpp"

namespace scree {

class Canvas;
class Game;
class Toolbox;
class Tutorial;
struct RockLesson;
struct StackChain;

void paintGoals(Canvas& canvas, const Game& game);
/// The aim, a pending stroke, the selection and a hint; and, if it `previews`, the forecast.
void paintAim(Canvas& canvas, const Game& game, const Toolbox& toolbox, bool previews);

// These come after the bars, and keep clear of them.
void drawGoalLabels(Ui& ui, const Game& game);
void drawPrompt(Ui& ui, const Game& game, const Tutorial& tutorial, Toolbox& toolbox);

/// One column's stack of checkpoints, as a list in the debug panel and as numbers on the world.
void drawStack(Ui& ui, const Camera& camera, const StackChain& chain, const RockLesson* lesson);

}  // namespace scree

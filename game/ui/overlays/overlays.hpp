// What is drawn over the world for the player's sake.
#pragma once

#include "game/ui/widgets/widgets.hpp"

namespace scree {

class Canvas;
class Game;
class Toolbox;
class Tutorial;
struct Paint;
struct RockLesson;
struct StackChain;

void paintGoals(Canvas& canvas, const Game& game);
/// The live ending, the aim, a pending stroke, the selection and a hint; and, if it `previews`, the
/// forecast.
void paintAim(Canvas& canvas, const Game& game, const Toolbox& toolbox, bool previews);

// For a puzzle with ink. The sources are the taps and pours that have yet to begin.
void paintComingSources(Canvas& canvas, const Game& game);
void paintDraggedCells(Canvas& canvas, const Game& game, const Toolbox& toolbox);
void paintDrawing(Canvas& canvas, const Game& game, const Toolbox& toolbox);
void paintHintedStrokes(Canvas& canvas, const Game& game, const Paint& hint);

// These come after the bars, and keep clear of them.
void drawGoalLabels(Ui& ui, const Game& game);
void drawJourney(Ui& ui, const Game& game);
void drawPrompt(Ui& ui, const Game& game, const Tutorial& tutorial, Toolbox& toolbox);

/// One column's stack of checkpoints, as a list in the debug panel and as numbers on the world.
void drawStack(Ui& ui, const Camera& camera, const StackChain& chain, const RockLesson* lesson);

}  // namespace scree

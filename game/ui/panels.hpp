// The panels that keep nothing between frames. Each has a file of its own.
#pragma once

#include "game/ui/widgets.hpp"

namespace scree {

void drawToolbar(Ui& ui);
// Within the toolbar.
void drawPalette(Ui& ui, bool named);
void drawToolOptions(Ui& ui);
void drawTransport(Ui& ui);
/// The level's title and description, and the line that says what the mouse does.
void drawCaptions(Ui& ui);
/// In place of the title, and at least as high, once a puzzle is won or lost. Returns whether it
/// is.
bool drawOutcome(Ui& ui, float leastHeight);
/// The budget and the goals.
void drawPuzzleBar(Ui& ui, const AttemptState& attempt);
Colour colourOf(const ShownGoal& shown, const Stage& stage);
/// Beside their cells. It comes after the bars, and keeps clear of them.
void drawGoalLabels(Ui& ui);
void drawPrompt(Ui& ui);
void drawNotices(Ui& ui);
void drawProgress(Ui& ui, const Game::Progress& progress);

// The contents of dialogs.
void drawHelp(Ui& ui);
/// The same list, to change its keys.
void drawKeys(Ui& ui);
void drawSettings(Ui& ui);

}  // namespace scree

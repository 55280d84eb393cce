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
/// The budget and the goals, and the banner for a win.
void drawPuzzleBar(Ui& ui, const AttemptState& attempt);
void drawPrompt(Ui& ui);
void drawNotices(Ui& ui);
void drawProgress(Ui& ui, const Game::Progress& progress);

// The contents of dialogs.
void drawHelp(Ui& ui);
/// The same list, to change its keys.
void drawKeys(Ui& ui);
void drawSettings(Ui& ui);

}  // namespace scree

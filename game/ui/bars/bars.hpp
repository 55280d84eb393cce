// The panels along the window's edges. Each has a file of its own, and takes only what it uses.
#pragma once

#include "game/ui/widgets/texture.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class Game;
class MaterialShop;
class ParSearch;
class Records;
class Toolbox;
struct Goal;
struct GoalProgress;
struct OpenWorld;
struct WorkProgress;
struct WorldState;

/// The ways to see the future that are switched on.
struct Foresights {
  bool ending = false;
  bool journeys = false;
};
/// Beside the timeline; or on a phone, in the toolbar.
void drawForesights(Ui& ui, Foresights on);

void drawToolbar(Ui& ui, Toolbox& toolbox, MaterialShop& shop, const Game& game,
                 const Settings& settings, Foresights on);
// Within the toolbar.
void drawPalette(Ui& ui, Toolbox& toolbox, MaterialShop& shop, bool named);
/// In a puzzle with ink, these take the place of the tools and their options.
void drawNibs(Ui& ui, Toolbox& toolbox, bool named);
void drawPenOptions(Ui& ui, const Toolbox& toolbox, const Game& game);
void drawToolOptions(Ui& ui, Toolbox& toolbox, const WorldState& state);
void drawTransport(Ui& ui, Game& game, Foresights on);

/// What a won puzzle means to the player.
struct Win {
  /// It is no replay of someone else's.
  bool isOwn = false;
  bool hasNextPuzzle = false;
  bool isDaily = false;
};

/// The level's title and description, and the line that says what the mouse does.
void drawCaptions(Ui& ui, const Game& game, const Toolbox& toolbox, Win win);
/// Once a puzzle is won or lost, it takes the place of the title and returns true.
bool drawOutcome(Ui& ui, const WorldState& state, Win win, float leastHeight);
/// The budget and the goals.
void drawPuzzleBar(Ui& ui, Game& game, const Toolbox& toolbox, const Records& records,
                   Notices& notices);
Colour colourOf(const Goal& goal, GoalProgress progress);
/// In edit mode: the level's title and description, and the goals and budget that make it a puzzle.
void drawAuthorPanel(Ui& ui, Game& game, Toolbox& toolbox, ParSearch& search);
/// The whole world in a corner, when it does not all fit the view.
void drawMinimap(Ui& ui, OpenWorld& open, Texture& texture);
void drawNotices(Ui& ui, Notices& all);
void drawProgress(Ui& ui, const WorkProgress& progress);

}  // namespace scree

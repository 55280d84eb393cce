// The settings of the open world.
#include "game/play/frames/game.hpp"
#include "game/ui/dialogs/dialogs.hpp"
#include "game/ui/widgets/pieces_choice.hpp"

namespace scree {

void drawWorldSettings(Ui& ui, Game& game) {
  const bool inAPuzzle = game.state().hasGoals() && !game.state().editing();
  if (!inAPuzzle) choosePieces(ui, game);
  ui.paragraph(meaningOf(game.state().pieces), theme::text);
  ui.paragraph(inAPuzzle ? "A puzzle's author chooses this, in edit mode."
                         : "A change holds from now on, and undo takes it back. What has been "
                           "played stays as it is.");
}

}  // namespace scree

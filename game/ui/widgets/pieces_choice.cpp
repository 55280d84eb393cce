#include "game/ui/widgets/pieces_choice.hpp"

#include "game/play/frames/game.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {

bool choosePieces(Ui& ui, Pieces& pieces) {
  ImGui::AlignTextToFramePadding();
  ui.text("Pieces");
  ui.gap(10);
  int chosen = static_cast<int>(pieces);
  const bool changed = ui.choice("pieces", chosen, std::array{"Tumble", "Fall straight"});
  pieces = static_cast<Pieces>(chosen);
  return changed;
}

void choosePieces(Ui& ui, Game& game) {
  Pieces pieces = game.state().pieces;
  if (choosePieces(ui, pieces))
    game.postAimed([pieces](Playthrough& play) { play.editor().setPieces(pieces); });
}

const char* meaningOf(Pieces pieces) {
  return pieces == Pieces::Tumble ? "Pieces topple and shatter, blasts throw sand, and wood floats."
                                  : "Pieces fall straight, and stay as they land. Boats sink.";
}

}  // namespace scree

#include "game/play/worker/turns.hpp"

#include "engine/world/drawing.hpp"
#include "game/playback/seeking/pacer.hpp"

namespace scree {

void Turns::take(const Move& move, Gesture gesture, PlayEvent event) {
  pacer_.finishReenacting();
  editor_.setEditing(false);
  if (!judge_.admit(move)) return;
  Position end;
  watched_.undoably(pacer_.instant(), [&] { end = session_.act(move, gesture); });
  watched_.note(&Notes::ownMoves, end.move);
  play_.on(event);
  // A pour's first rock comes at once, so that a puzzle counts the action straight away.
  const auto* const pour = std::get_if<Pour>(&move);
  watched_.deferPlay(pour != nullptr && pour->count != 1 ? Position{end.move - 1, 1} : end);
}

void Turns::redraw(const Paint& drawing) {
  if (!watched_.isDrawnOn()) return;
  if (!drawing.shapes.empty() && !judge_.admitDrawing(drawing)) return;
  const std::vector<Move> moves = withDrawing(session_.level().moves, drawing);
  if (moves != session_.moves()) {
    watched_.undoably(pacer_.instant(), [&] { session_.restartWith(moves); });
    watched_.note(&Notes::ownMoves, std::ssize(moves));
  }
  watched_.waitAtTheBoard();
}

void Turns::dropOneRock(Point cell) {
  editor_.setEditing(false);
  if (!watched_.mayBuild()) return;
  pacer_.finishReenacting();
  pacer_.settleEngine();
  const Simulation& simulation = session_.timeline().simulation();
  const std::optional<Point> source = sourceAbove(simulation, cell);
  if (!source) return notices_.tell("This column is blocked");
  RockLesson lesson = learnFrom(simulation, *source, [&] {
    take(Pour::at(*source));
    watched_.playDeferred();
  });
  lesson.revision = session_.revision();
  watched_.state.lesson = std::make_shared<RockLesson>(std::move(lesson));
}

}  // namespace scree

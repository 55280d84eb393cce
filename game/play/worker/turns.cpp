#include "game/play/worker/turns.hpp"

#include "game/playback/seeking/pacer.hpp"

namespace scree {

std::optional<Position> Turns::add(const Move& move, Gesture gesture, PlayEvent event) {
  pacer_.finishReenacting();
  editor_.setEditing(false);
  if (!judge_.admit(move)) return std::nullopt;
  Position end;
  watched_.undoably(pacer_.instant(), [&] { end = session_.act(move, gesture); });
  watched_.note(&Notes::ownMoves, end.move);
  play_.on(event);
  return end;
}

void Turns::take(const Move& move, Gesture gesture, PlayEvent event) {
  if (const std::optional<Position> end = add(move, gesture, event)) watched_.deferPlay(*end);
}

void Turns::queue(const Pour& pour) {
  // Its first rock comes at once, so that a puzzle counts the action straight away.
  if (const std::optional<Position> end = add(pour, Gesture::New, PlayEvent::Play))
    watched_.deferPlay(pour.count == 1 ? *end : Position{end->move - 1, 1});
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

#include "game/store/save_point.hpp"

#include <utility>

namespace scree {

Level SavePoint::saveWithoutGrid() const {
  Level saved = level.withoutGrid();
  // A puzzle starts as its editor shows it, however that was drawn.
  if (view.editing && hasGoals())
    saved.moves = isPlayedWithInk() ? *moves : detail::movesUpTo(*moves, position);
  saved.bookmark = {std::exchange(saved.moves, *moves), position, reached, view};
  return saved;
}

Level SavePoint::save(const Pulse& pulse) const {
  Level saved = saveWithoutGrid();
  saved.grid = detail::gridFrom(size(), materials(), level.world->tiles, pulse);
  return saved;
}

Level SavePoint::playedPart(const Pulse& pulse) const {
  Level played = save(pulse);
  Bookmark mark{played.opening(), position, position, view};
  // A drawing is nothing without the taps that come after it.
  if (position != reached && !isPlayedWithInk()) {
    played.moves = detail::movesUpTo(*moves, position);
    // An edit stays unsettled, but a pour or a run of taps that has been cut short is over.
    if (position.part > 0 && detail::shapesOf(&played.moves.back()) == nullptr)
      mark.position = mark.reached = {std::ssize(played.moves), 0};
  }
  if (notes.unkept) mark.opening = played.moves;
  mark.view.paused |= std::exchange(mark.view.editing, false);
  played.bookmark = std::move(mark);
  return played;
}

Level SavePoint::replay(const Pulse& pulse) const {
  Level played = playedPart(pulse);
  played.bookmark = {played.opening(), {}, {}};
  return played;
}

}  // namespace scree

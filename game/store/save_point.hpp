// A session at one moment. Nothing in it ever changes, so any thread may keep it and write it out.
#pragma once

#include <utility>

#include "engine/session/session.hpp"

namespace scree {

struct SavePoint {
  detail::LevelParts level;
  /// The whole timeline.
  detail::SharedMoves moves;
  Position position;
  Position reached;
  /// The file that the level was opened from, if any.
  std::string source;
  detail::SessionNotes notes;

  Size size() const { return level.world->size; }
  Position end() const { return {std::ssize(*moves), 0}; }

  /// The level with every move and the playhead, but with a grid of one cell.
  Level saveWithoutGrid() const {
    Level saved = level.withoutGrid();
    saved.bookmark = {std::exchange(saved.moves, *moves), position, reached};
    return saved;
  }
  Level save(const Pulse& pulse) const {
    Level saved = saveWithoutGrid();
    saved.grid = detail::gridFrom(size(), level.world->tiles, pulse);
    return saved;
  }
  /// With the moves that the player has seen, and no more; or all, if nothing has been undone.
  Level playedPart(const Pulse& pulse) const {
    Level played = save(pulse);
    if (position == reached) return played;
    played.moves = detail::movesUpTo(*moves, position);
    const Position last{std::ssize(played.moves), 0};
    played.bookmark = {*level.opening, last, last};
    return played;
  }
};

}  // namespace scree

// A session at one moment. Nothing in it ever changes, so any thread may keep it and write it out.
#pragma once

#include "engine/session/session.hpp"

namespace scree {

struct SavePoint {
  detail::LevelParts level;
  /// The whole timeline.
  detail::SharedMoves moves;
  Position position;
  Position reached;
  SavedView view;
  /// The file that the level was opened from, if any.
  std::string source;
  detail::SessionNotes notes;

  Size size() const { return level.world->size; }
  const MaterialTable& materials() const { return *level.world->materials; }
  Position end() const { return {std::ssize(*moves), 0}; }
  /// Whether anything is in the world before the first move.
  bool hasGrid() const {
    return std::ranges::any_of(level.world->tiles,
                               [](const auto& tile) { return tile != nullptr; });
  }
  bool hasGoals() const { return level.text->puzzle && !level.text->puzzle->goals.empty(); }

  bool isPlayedWithInk() const {
    const std::optional<Puzzle>& puzzle = level.text->puzzle;
    return hasGoals() && puzzle && puzzle->budget.ink > 0;
  }

  /// The level with every move and the playhead, but with a grid of one cell.
  Level saveWithoutGrid() const;
  Level save(const Pulse& pulse) const;
  /// For someone else: the moves that the player has seen, and no more; or all, if nothing has been
  /// undone. It opens on the same picture, and never in edit mode.
  Level playedPart(const Pulse& pulse) const;
  /// The same moves, to be watched from the start.
  Level replay(const Pulse& pulse) const;
};

}  // namespace scree

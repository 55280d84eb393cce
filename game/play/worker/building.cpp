#include "game/play/worker/building.hpp"

#include "game/play/worker/timeline_map.hpp"

namespace scree {
namespace {

bool isPainting(const Move& move) { return TimelineMap::kindOf(move) == TimelineMap::Kind::Paint; }

/// Release 1 left building among the player's moves. Where a save shows that a move was made in
/// edit mode, this makes it the level's own.
void adoptBuilding(Level& level) {
  if (!level.bookmark || level.hasGoals()) return;
  Bookmark& mark = *level.bookmark;
  // Only edit mode makes a move of several shapes.
  const auto isAnEdit = [](const Move& move) { return isPainting(move) && partsOf(move) > 1; };
  const auto last = std::find_if(level.moves.rbegin(), level.moves.rend(), isAnEdit);
  if (last == level.moves.rend() || std::ranges::count(mark.opening, *last) > 0) return;
  const auto played =
      static_cast<std::ptrdiff_t>(mark.reached.move + (mark.reached.part > 0 ? 1 : 0));
  mark.opening.assign(level.moves.begin(), last.base());
  const auto queued =
      std::max(last.base(), level.moves.begin() + std::max<std::ptrdiff_t>(played, 0));
  mark.opening.insert(mark.opening.end(), queued, level.moves.end());
}

/// The playhead of a level that was saved in edit mode, with building that is not yet its own.
std::optional<Position> editUnderWay(const Level& level) {
  if (!level.bookmark || level.bookmark->position.part == 0 || level.isPlayedWithInk())
    return std::nullopt;
  const Position at = level.bookmark->position;
  const Move& move = level.moves[static_cast<std::size_t>(at.move)];
  return isPainting(move) && std::ranges::count(level.bookmark->opening, move) == 0
             ? std::optional(at)
             : std::nullopt;
}

/// Where a restart of a saved level goes on from: its last building, painted but yet to fall.
Position startOf(const Level& level) {
  if (!level.bookmark || level.hasGoals()) return {};
  const std::vector<Move>& opening = level.bookmark->opening;
  const auto last = std::find_if(opening.rbegin(), opening.rend(), isPainting);
  return last == opening.rend() ? Position{} : Position{opening.rend() - last - 1, partsOf(*last)};
}

}  // namespace

detail::SessionNotes takeUpBuilding(Level& level, Count work) {
  const std::optional<Position> unkept = editUnderWay(level);
  if (!unkept) adoptBuilding(level);
  // Release 2 saved puzzles with drawings that are not yet part of their start.
  const bool isADraft =
      level.hasGoals() && !level.isPlayedWithInk() && holdDrawings(level.moves, level.opening());
  const bool editing = (level.bookmark && level.bookmark->view.editing) || unkept || isADraft;
  return {editing, true, unkept.has_value(), work, unkept.value_or(startOf(level))};
}

bool holdDrawings(const std::vector<Move>& moves, const std::vector<Move>& opening) {
  return std::ranges::count_if(moves, isPainting) > std::ranges::count_if(opening, isPainting);
}

}  // namespace scree

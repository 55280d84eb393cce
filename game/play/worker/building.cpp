#include "game/play/worker/building.hpp"

#include "engine/skip/simulation.hpp"
#include "game/view/sketch.hpp"

namespace scree {
namespace {

bool isPainting(const Move& move) {
  const auto* const paint = std::get_if<Paint>(&move);
  return paint != nullptr &&
         !(paint->handiwork && std::holds_alternative<Stick>(paint->handiwork->act));
}

}  // namespace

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

std::optional<Position> editUnderWay(const Level& level) {
  if (!level.bookmark || level.bookmark->position.part == 0) return std::nullopt;
  const Position at = level.bookmark->position;
  const Move& move = level.moves[static_cast<std::size_t>(at.move)];
  return isPainting(move) && std::ranges::count(level.bookmark->opening, move) == 0
             ? std::optional(at)
             : std::nullopt;
}

bool isADraft(const Level& level) {
  return level.hasGoals() && holdDrawings(level.moves, level.opening());
}

Position startOf(const Level& level) {
  if (!level.bookmark || level.hasGoals()) return {};
  const std::vector<Move>& opening = level.bookmark->opening;
  const auto last = std::find_if(opening.rbegin(), opening.rend(), isPainting);
  return last == opening.rend() ? Position{} : Position{opening.rend() - last - 1, partsOf(*last)};
}

void keepStrata(const Simulation& simulation, Grid& copy, const Pulse& pulse) {
  const Grid& grid = simulation.grid();
  Effort effort(pulse);
  bool differs = false;
  Count serial = 0;
  for (Index at = grid.everything().begin; !differs && at < grid.everything().end; ++at) {
    effort.spend(1);
    if (!isGrain(grid[at])) continue;
    differs = stratumOf(simulation.tintOf(serial++)) != stratumOf(grid.tint(at)) &&
              grid[at] == Cell::Rock && grid.dye(at) == Dye::None;
  }
  for (Index at = grid.everything().begin; differs && at < grid.everything().end; ++at) {
    effort.spend(1);
    if (grid[at] == Cell::Rock) copy.put(at, {Cell::Rock, {}, lastingDyeOf(grid.contents(at))});
  }
}

bool holdDrawings(const std::vector<Move>& moves, const std::vector<Move>& opening) {
  return std::ranges::count_if(moves, isPainting) > std::ranges::count_if(opening, isPainting);
}

}  // namespace scree

#include "game/media/ending.hpp"

#include "engine/world/error.hpp"

namespace scree {
namespace {

Level fitToPaint(Level level) {
  if (const std::optional<std::string> objection = objectionToPainting(level))
    throw InputError(*objection);
  return level;
}

}  // namespace

Ending::Ending(Level level, const Pulse& pulse)
    : journeys_(fitToPaint(std::move(level)), {}, pulse) {
  const Grid& grid = journeys_.ending();
  std::optional<Rect> heap;
  Effort effort(pulse);
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
    effort.spend(1);
    if (!isGrain(grid[at]) && !isRigid(grid[at])) continue;
    const Point cell = grid.pointOf(at);
    if (takesPaint(cell)) {
      heap = heap.value_or(Rect{cell, cell}).joined({cell, cell});
    } else {
      ++cellsLeftOut_;
    }
  }
  if (!heap) throw InputError("the world ends with no grain or piece in it to paint");
  heap_ = *heap;
}

Level Ending::painted(const DyeLayer& dyes, const Pulse& pulse) const {
  Level level = journeys_.painted([&](Point cell) { return dyes.at(cell); }, pulse);
  // In a sandbox, a restart would otherwise drop the player's moves, and the picture with them.
  if (level.puzzle && level.bookmark) {
    level.bookmark = Bookmark{level.hasGoals() ? level.opening() : level.moves, {}, {}};
  } else {
    level.bookmark.reset();
  }
  return level;
}

bool listsDyes(std::span<const Move> moves) {
  const auto tapLists = [](const Tap& tap) { return !tap.dyes.empty(); };
  const auto shapeLists = [](const AnyShape& any) {
    const auto* const shape = std::get_if<Shape>(&any);
    return shape != nullptr && !shape->dyes.empty();
  };
  return std::ranges::any_of(moves, [&](const Move& move) {
    if (const auto* const pour = std::get_if<Pour>(&move)) return !pour->dyes.empty();
    if (const Taps* const taps = tapsOf(&move)) return std::ranges::any_of(*taps, tapLists);
    const auto* const shapes = detail::shapesOf(&move);
    return shapes != nullptr && std::ranges::any_of(*shapes, shapeLists);
  });
}

}  // namespace scree

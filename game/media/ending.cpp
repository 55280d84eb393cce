#include "game/media/ending.hpp"

#include "engine/skip/simulation.hpp"
#include "engine/world/error.hpp"

namespace scree {
namespace {

Grid finalStateToPaint(const Level& level, const Pulse& pulse) {
  if (const std::optional<std::string> objection = objectionToPainting(level))
    throw InputError(*objection);
  Simulation world(level.grid);
  world.setPulse(pulse);
  world.setPatience(level.patience);
  world.settle();
  for (const Move& move : level.moves) world.apply(move);
  return world.grid();
}

}  // namespace

Ending::Ending(Level level, const Pulse& pulse)
    : grid_(finalStateToPaint(level, pulse)), journeys_(std::move(level), {}, pulse) {
  std::optional<Rect> heap;
  Effort effort(pulse);
  for (Index at = grid_.everything().begin; at < grid_.everything().end; ++at) {
    effort.spend(1);
    if (!isGrain(grid_[at]) && !isRigid(grid_[at])) continue;
    const Point cell = grid_.pointOf(at);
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

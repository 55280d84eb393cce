#include "game/playback/edits/rehearsal.hpp"

#include "game/playback/edits/catching.hpp"
#include "game/playback/edits/hand.hpp"
#include "game/playback/motion/throws.hpp"

namespace scree {

Rehearsal rehearse(const Move& act, const Keyframe& picture, const Tiles& engine,
                   const Pulse& pulse) {
  Grid result = Grid::withTracking(Grid(picture.size, *picture.materials));
  TileMirror().restore(result, engine);
  LiveWorld world(result, pulse);
  world.show(picture, engine);
  world.beginGesture();
  Reach reach(world, world.picture.reached);
  if (const auto* const stick = std::get_if<Stick>(&act)) {
    reachAlong(*stick, stopOf(*stick, world.picture), reach, world);
  } else {
    const AnyShape& shape = std::get<Paint>(act).shapes.front();
    const auto* const blast = std::get_if<Blast>(&shape);
    if (blast != nullptr ? reach.take(*blast) : reach.take(spansOf(shape, result))) world.release();
  }
  if (reach.spread()) world.release();
  world.noteChange();
  return {world.keyframe(), world.picture.reached};
}

Grid cellsForAnAct(const Keyframe& picture, const Tiles& engine, const Rect& area,
                   const Pulse& pulse) {
  if (!picture.script.tumbles()) return cellsIn(picture, area);
  return cellsIn(*rehearse(Paint{{{Cell::Empty, area}}}, picture, engine, pulse).picture, area);
}

}  // namespace scree

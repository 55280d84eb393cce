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

std::optional<Move> moveFor(const Move& act, Walls walls, const Keyframe& picture,
                            const Tiles& engine, const MaterialTable& rules, const Pulse& pulse) {
  Grid result = Grid::withTracking(Grid(picture.size, *picture.materials));
  TileMirror().restore(result, engine);
  LiveWorld world(result, pulse);
  world.show(picture, engine);
  // No time passes, so the hand needs no taps, and nothing else of a session but its rules.
  Level still;
  still.grid = Grid(Size{}, rules);
  const Session session(std::move(still));
  const auto* const stick = std::get_if<Stick>(&act);
  const Point stop = stick != nullptr ? stopOf(*stick, world.picture) : Point{};
  if (stick != nullptr && !matters(*stick, stop, world.picture)) return std::nullopt;
  Hand hand(world, session, {}, 0);
  if (stick != nullptr) {
    hand.strike(*stick, stop);
  } else if (const AnyShape& shape = std::get<Paint>(act).shapes.front();
             std::holds_alternative<Blast>(shape)) {
    hand.setOff(std::get<Blast>(shape));
  } else {
    hand.paint(shape, walls);
  }
  return hand.finish(engine);
}

std::optional<AnyShape> shapeInMotion(const AnyShape& shape, Walls walls, const Keyframe& picture,
                                      const Tiles& engine, const Simulation& simulation,
                                      const Pulse& pulse) {
  const auto* const painted = std::get_if<Shape>(&shape);
  if (painted == nullptr || !std::holds_alternative<Flood>(painted->area)) return shape;
  const std::vector<AnyShape> block =
      blockFor(shape, walls, cellsForAnAct(picture, engine, picture.size.bounds(), pulse),
               simulation, pulse);
  return block.empty() ? std::nullopt : std::optional(block.front());
}

Grid cellsForAnAct(const Keyframe& picture, const Tiles& engine, const Rect& area,
                   const Pulse& pulse) {
  if (!picture.script.tumbles()) return cellsIn(picture, area);
  return cellsIn(*rehearse(Paint{{{Cell::Empty, area}}}, picture, engine, pulse).picture, area);
}

}  // namespace scree

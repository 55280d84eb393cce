// What an act would do to a picture in which pieces tumble. They have no cells until a gesture has
// reached them, so the act is made in a copy.
#pragma once

#include "game/playback/edits/coverage.hpp"
#include "game/playback/steering/live_world.hpp"

namespace scree {

struct Rehearsal {
  /// The picture once the act has reached into it, and before it has changed anything.
  std::shared_ptr<const Keyframe> picture;
  Region reached;
};

/// `act` is a stick, or an edit of one shape.
Rehearsal rehearse(const Move& act, const Keyframe& picture, const Tiles& engine,
                   const Pulse& pulse);

/// The move that a hand would leave, if it made `act` in that picture and let go at once. `rules`
/// is the table that the act would play by.
std::optional<Move> moveFor(const Move& act, Walls walls, const Keyframe& picture,
                            const Tiles& engine, const MaterialTable& rules, const Pulse& pulse);

/// What a tool's `shape` paints in a moving picture. A flood must stop at, or fill, the moving
/// cells too, so it becomes a block; or nothing, if it has no cells.
std::optional<AnyShape> shapeInMotion(const AnyShape& shape, Walls walls, const Keyframe& picture,
                                      const Tiles& engine, const Simulation& simulation,
                                      const Pulse& pulse);

/// As cellsIn(), with the pieces that tumble there put down as an act on `area` would.
Grid cellsForAnAct(const Keyframe& picture, const Tiles& engine, const Rect& area,
                   const Pulse& pulse);

}  // namespace scree

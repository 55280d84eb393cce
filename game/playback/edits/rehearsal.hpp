// What an act would do to a picture in which pieces tumble. They have no cells until a gesture has
// reached them, so the act is made in a copy.
#pragma once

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

/// As cellsIn(), with the pieces that tumble there put down as an act on `area` would.
Grid cellsForAnAct(const Keyframe& picture, const Tiles& engine, const Rect& area,
                   const Pulse& pulse);

}  // namespace scree

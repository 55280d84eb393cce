// The whole picture at one moment. It never changes, so any thread may read it.
#pragma once

#include "engine/session/tiles.hpp"
#include "game/playback/steering/reconciler.hpp"

namespace scree {

/// How far the motion on show has come.
struct Settling {
  /// Whether anything moves or is yet to; and whether anything but poured grains does.
  bool moving = false;
  bool unpoured = false;
  /// What `PictureState::fallen` will come to.
  Count toFall = 0;
};

struct Keyframe {
  Size size;
  Index pitch = 0;
  Mode mode = Mode::Steered;
  Tiles resting;
  GrainRows movingGrains;
  std::vector<Body> bodies;
  std::deque<QueuedGrain> waiting;
  std::vector<std::pair<Opening, int>> flux;
  std::vector<Index> held;
  LiquidState liquids;
  FireState fire;
  std::vector<Reaction> reactions;
  Surplus surplus;
  Random random{0};
  Count fallen = 0;
  Settling settling;
  Reconciler::Clock clock;

  /// Its memory, less that of the tiles which it shares with `other`.
  std::size_t bytes(const Keyframe* other) const;
};

}  // namespace scree

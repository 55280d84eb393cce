// All that moves in the picture by the picture's own laws, and the changes between its modes.
#pragma once

#include <deque>

#include "game/playback/liquids/liquids.hpp"
#include "game/playback/motion/bodies.hpp"
#include "game/playback/motion/inflow.hpp"
#include "game/playback/reactions/reactions.hpp"

namespace scree {

/// What one step did.
struct Activity {
  /// A solid moved, came or went.
  bool solids = false;
  /// A fire burnt, or solids changed by more than grains being led to their openings.
  bool progress = false;
  Liquids::Activity liquids;
};

class Physics {
 public:
  /// `engine` must outlive it.
  Physics(const Grid& engine, const Pulse& pulse) : picture(engine, pulse) {}

  /// Does nothing if the picture is in that mode. Steering works only from the cells that the
  /// engine's next move starts from, so `Steered` must come with a catch, or with a copy of the
  /// engine's grid.
  void enter(Mode mode);
  bool free() const { return picture.free(); }

  Activity step(float seconds, Liquids::Damping damping);
  /// Removes all that moves or is yet to happen, and so enters `Steered`.
  void dropMotion();
  /// Whether a fire or a reaction is under way, or waits to be shown.
  bool reacting() const { return fires.any() || !reactions.pending.empty(); }

  PictureState picture;
  Sand sand{picture};
  Bodies bodies{picture, sand};
  Liquids liquids{picture};
  Fires fires{picture, sand, bodies, liquids};
  Reactions reactions{picture, sand, bodies, liquids, fires};
  /// Poured grains that have yet to find room at their source.
  std::deque<QueuedGrain> waiting;
  /// While a rigid brush is down, nothing starts to fall, so that its stroke stays in one piece.
  bool holdingPieces = false;
};

}  // namespace scree

// All that moves in the picture by the picture's own laws, and how a gesture sets parts of it free.
#pragma once

#include <deque>

#include "game/playback/liquids/liquids.hpp"
#include "game/playback/motion/bodies.hpp"
#include "game/playback/motion/inflow.hpp"
#include "game/playback/reactions/reactions.hpp"
#include "game/playback/script/script.hpp"

namespace scree {

/// What one step did.
struct Activity {
  /// A solid moved, came or went.
  bool solids = false;
  /// All solids are at rest, but for those of the script.
  bool stopped = false;
  /// A fire burnt, or solids changed by more than grains being led to their openings.
  bool progress = false;
  Liquids::Activity liquids;
  /// The script has just handed grains to the flux, and they have had no time to move.
  bool handedOver = false;
};

class Physics {
 public:
  /// `engine` must outlive it.
  Physics(const Grid& engine, const Pulse& pulse) : picture(engine, pulse) {}

  /// Whether a gesture is under way.
  bool free() const { return picture.underAGesture; }
  void beginGesture();
  /// Must follow when `picture.reached` has grown. What is there no longer follows the engine.
  void release();
  /// The engine must have what is free as its next move, and then steer it.
  void endGesture();

  Activity step(float seconds, Liquids::Damping damping);
  /// Removes all that moves or is yet to happen, and ends any gesture.
  void dropMotion();
  /// Must follow any time that the liquids leave the grid or go back into it.
  void showLiquidsToSolids();
  /// Whether a fire or a reaction is under way, or waits to be shown.
  bool reacting() const { return fires.any() || !script.idle(); }

  PictureState picture;
  Sand sand{picture};
  Bodies bodies{picture, sand};
  Bobbing bobbing;
  Liquids liquids{picture};
  Fires fires{picture, sand, bodies, liquids};
  FreeReactions reactions{picture, sand, bodies, liquids, fires};
  Script script{picture, sand, bodies, bobbing, liquids, fires};
  /// Poured grains that have yet to find room at their source.
  std::deque<QueuedGrain> waiting;
  /// While a rigid brush is down, nothing starts to fall, so that its stroke stays in one piece.
  bool holdingPieces = false;
  /// Whether paint pushes grains and liquid aside, as it does in a motion, or covers them.
  bool pushing = false;

 private:
  std::pair<Column, Column> columnsOfFlux();
};

}  // namespace scree

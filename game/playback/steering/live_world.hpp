// The picture, as a world of its own that moves a tick at a time. It is either *guided* to the
// engine's result, or runs *free* while a player has a hand in it.
#pragma once

#include <deque>
#include <memory>

#include "engine/session/tiles.hpp"
#include "game/playback/motion/bodies.hpp"
#include "game/playback/motion/inflow.hpp"
#include "game/playback/reactions/reactions.hpp"
#include "game/playback/stage/playback.hpp"

namespace scree {

/// A guided world at one moment. It never changes, so any thread may read it.
struct Keyframe {
  Size size;
  Index pitch = 0;
  Tiles resting;
  GrainRows movingGrains;
  std::vector<Body> bodies;
  std::deque<QueuedGrain> waiting;
  std::vector<std::pair<Opening, int>> flux;
  std::vector<Index> held;
  Random random{0};
  Count fallen = 0;
  Count toFall = 0;
  bool moving = false;
  bool settling = false;
  bool steered = true;
  LiquidState liquidState{};
  FireState fire{};
  std::vector<Reaction> reactions{};
  Owed owed{};
};

class LiveWorld {
 public:
  enum class Tints : bool { AtOnce, Fading };

  /// `engine` must outlive it. If the pulse throws, show() must follow.
  LiveWorld(const Grid& engine, const Pulse& pulse);

  /// Drops all motion, and shows the engine's world, of which these are the tiles.
  void show(const Tiles& engine);
  /// The engine must be where it was when `still` was taken.
  void show(const Keyframe& keyframe, const Tiles& engine);
  std::shared_ptr<const Keyframe> keyframe();

  void tick(float seconds);
  /// Drops all motion, and makes each cell the engine's.
  void finish(Tints tints = Tints::AtOnce);
  /// As finish(), for an engine that has yet to settle: what is loose falls on at the old speeds.
  void adopt();

  void setFree();
  /// Guides it again, once the engine holds all its cells.
  void setGuided();
  bool free() const { return picture.goal == nullptr; }
  /// Lets the solids run free of their quotas, to be mended when they have stopped.
  void stopSteering();
  /// For when the engine has played on. `rows` is how far a new settling has to fall, in all.
  void expect(std::optional<Count> rows);

  /// Sets cells while it runs free. Clusters that come loose start to fall unless `holding`. If the
  /// world is moving, a solid pushes liquid aside, and all but grains and the eraser push grains.
  void paint(const std::vector<Span>& spans, Cell material, Dye dye, bool holding,
             const std::function<Tint()>& nextTint = {});
  /// As paint(), for a block that covers `spans`.
  void put(const Block& block, const std::vector<Span>& spans);
  /// Makes all the solids as they are in the engine, unless any is on the move or on fire.
  void catchUpSolids();
  /// Ends any mending of the last cells, in the middle of which there may be too many or too few.
  void mendAtOnce();
  /// Makes `spans` as they are in the engine.
  void copy(std::span<const Span> spans);

  /// Whether anything moves or is yet to; and whether anything but poured grains does.
  bool moving() const { return moving_; }
  bool settling() const { return settling_; }
  /// How far the last settling has come, from 0 to 1.
  double progress() const;
  /// Whether cells at rest are still taking on the engine's tints.
  bool fading() const { return !fading_.empty(); }
  /// How many grains and drops are in the air.
  Count airborne() const;
  /// How many solid cells have ever had to jump to the engine's result.
  Count jumped() const { return jumped_; }

  /// Must follow a change that is made to its parts from outside.
  void noteChange();
  StageUpdate takeUpdate();

  PictureState picture;
  PictureState& field = picture;
  Sand sand;
  Bodies bodies;
  Liquids liquids;
  Fires fires;
  Reactions reactions;
  std::deque<QueuedGrain> waiting;

 private:
  void dropMotion();
  void overwrite(Span span, Cell material, Dye dye);
  void loosenAround(const std::vector<Span>& spans, bool holding);
  void nudge(float seconds, bool moved);
  void fade(float seconds);
  void conclude();
  void mend(std::vector<Index>& cells, float seconds);
  CellContents meantAt(Index at) const;
  bool changing() const { return fires.any() || !reactions.pending.empty(); }
  /// Returns the cells whose material changed.
  std::vector<Span> copyDifferences(Tints tints);

  const Grid& engine_;
  Pulse pulse_;
  TileMirror mirror_;
  /// The writes to each tile, here and in the engine, when the two were last alike.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> alike_;
  std::shared_ptr<const Keyframe> keyframe_;
  Count toFall_ = 0;
  Count jumped_ = 0;
  std::vector<Index> fading_;
  float fadedFor_ = 0;
  /// Solids that are being made as the engine has them, while liquids may still move.
  std::optional<std::vector<Index>> mending_;
  float clock_ = 0;
  float restlessFor_ = 0;
  float stalledFor_ = 0;
  bool holding_ = false;
  bool moving_ = false;
  bool settling_ = false;
  bool unshown_ = true;
};

}  // namespace scree

// The picture: a second world beside the engine's, which moves a tick at a time and ends on the
// engine's result. docs/picture.md says how.
#pragma once

#include <memory>

#include "game/playback/stage/playback.hpp"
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

/// The whole picture at one moment. It never changes, so any thread may read it.
struct Keyframe {
  Size size;
  Index pitch = 0;
  std::shared_ptr<const MaterialTable> materials;
  Tiles resting;
  GrainRows movingGrains;
  std::vector<Body> bodies;
  std::vector<Suspended> suspended;
  std::deque<QueuedGrain> waiting;
  std::vector<std::pair<Opening, int>> flux;
  std::vector<Index> held;
  LiquidState liquids;
  FireState fire;
  ScriptState script;
  Random random{0};
  Count fallen = 0;
  Settling settling;
  Reconciler::Clock clock;

  /// Its memory, less that of the tiles which it shares with `other`.
  std::size_t bytes(const Keyframe* other) const;
};

class LiveWorld : public Physics {
 public:
  /// `engine` must outlive it. If the pulse throws, show() must follow.
  LiveWorld(const Grid& engine, const Pulse& pulse) : Physics(engine, pulse), pulse_(pulse) {}

  /// Drops all motion, and shows the engine's world, of which these are the tiles.
  void show(const Tiles& engine) { restore(engine, engine, {}); }
  /// The engine must be where it was when `keyframe` was taken.
  void show(const Keyframe& keyframe, const Tiles& engine);
  std::shared_ptr<const Keyframe> keyframe();

  /// For when the engine has played on, and moved `cells`. `rows` is how far all cells of a new
  /// settling have to fall together; more of a pour has none.
  void expect(std::optional<Count> rows, Count cells);
  void tick(float seconds);
  /// Drops all motion, and makes each cell the engine's.
  void finish();
  /// As finish(), for the free cells, and a catch that the engine has yet to settle. What is loose
  /// keeps its speed.
  void takeOnCatch();
  /// Puts the free grains and pieces down where they are, for the script to take them on from
  /// there.
  void stopWhatIsFree();
  /// Makes `spans` as they are in the engine, which has just painted them.
  void copy(std::span<const Span> spans);
  /// Ends any fade, so that the picture holds as much of each material as the engine does.
  void mendAtOnce();

  /// Whether anything moves or is yet to; and whether anything but poured grains does.
  bool moving() const { return settling_.moving; }
  bool settling() const { return settling_.unpoured; }
  /// How far the last settling has come, from 0 to 1.
  double progress() const;
  /// Whether all is at rest, but still taking on the engine's colours.
  bool fading() const { return !moving() && reconciler.fading(); }
  /// Whether sources that give `rate` grains a second should wait for the picture.
  bool backedUp(double rate) const;
  /// The share of their rate at which taps may run. It is less while the script is far behind.
  double tapPace() const;
  /// How many grains and drops are in the air.
  Count airborne() const;

  /// Must follow a change that is made to its parts from outside.
  void noteChange();
  StageUpdate takeUpdate();

  Reconciler reconciler{*this};

 private:
  void restore(const Tiles& resting, const Tiles& engine, Reconciler::Clock clock);

  Pulse pulse_;
  TileMirror mirror_;
  /// Null once the picture has changed.
  std::shared_ptr<const Keyframe> keyframe_;
  Settling settling_;
  /// For `Air::clock`.
  float animationClock_ = 0;
  bool unshown_ = true;
};

}  // namespace scree

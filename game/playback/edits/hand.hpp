// A `Hand` carries out one gesture, such as a stroke, in the picture alone. What it reaches runs
// free. The engine goes on with the taps or the pour at the playhead until the gesture has reached
// them all; from then on it waits, and they feed the picture directly.
#pragma once

#include "engine/session/session.hpp"
#include "game/playback/edits/catching.hpp"
#include "game/playback/edits/coverage.hpp"
#include "game/playback/edits/reach.hpp"
#include "game/playback/stage/moment.hpp"
#include "game/playback/steering/live_world.hpp"

namespace scree {

struct Brush {
  Cell material = Cell::Empty;
  int size = 1;
  /// Grains a second, if it pours from a row of `size` cells and does not paint.
  int pourRate = 0;
  /// It lights what can burn, and paints nothing.
  bool fire = false;
  Dye dye = Dye::None;
  /// It paints only into empty cells.
  bool behind = false;
  Walls walls = Walls::Spared;
};

AnyShape shapeOf(const Brush& brush, std::vector<Point> points);

class Hand {
 public:
  /// A pour at the playhead goes on at `rocksASecond`, if that is not 0.
  Hand(LiveWorld& world, const Session& session, Instant began, double rocksASecond);

  /// Drags `brush` on through `points`. It stays at the last.
  void draw(const Brush& brush, std::span<const Point> points);
  /// A blast or a flip waits for the end of the gesture.
  void paint(const AnyShape& shape, Walls walls);
  /// Does to the cell at `stop` what the stick does.
  void strike(const Stick& stick, Point stop);
  /// It goes off at the end of the gesture.
  void setOff(const Blast& blast);
  /// Puts `taps` in place of those that ran, of which the one at `mouth` has been changed.
  void turnTap(const Rect& mouth, Taps taps);
  /// Whether the engine is to go on with the move at the playhead.
  bool leavesSourcesToTheEngine() const { return !sources_; }
  /// Must come before each tick of the picture, and after any that the engine has.
  void tick(float seconds);
  /// Reaches the cells of a catch that has been re-enacted.
  void reachAllOf(const Catch& caught);
  /// For when the player interrupts a re-enactment. What that has done so far stays in the picture.
  void takeOver();

  /// The move that leaves the engine as the picture is, if they differ. It is the act itself where
  /// nothing has moved, and otherwise a catch. `engine` is the engine's world.
  std::optional<Move> finish(const Tiles& engine) { return promise(engine)(); }
  /// What finish() would give now, to be worked out on any thread. The gesture may go on.
  std::function<std::optional<Move>()> promise(const Tiles& engine);

  /// The cells of a catch, for an edit, in which no piece is in flight.
  Block freeze(const Tiles& engine);
  /// Adds the shapes that would light again what is burning.
  void addFires(std::vector<AnyShape>& shapes) const;

  const Instant& began() const { return began_; }
  /// How the taps and the pour go on after the gesture.
  detail::Sources sources() const;
  double seconds() const { return seconds_; }

 private:
  void recordAct(decltype(Handiwork::act) act, int pourRate = 0);
  void release(bool grown) {
    if (grown) world_.release();
  }
  void takeSourcesIfReached();
  std::vector<Span> cellsUnder(const AnyShape& shape, Walls walls);
  void cover(const Shape& shape, const std::vector<Span>& spans, int oneIn = 1);
  void apply(const AnyShape& shape, const std::vector<Span>& spans);
  std::vector<Point>& path() { return std::get<Stroke>(*areaOf(work_.act)).points; }
  void light(const std::vector<Span>& spans);
  void runTaps(detail::Sources& sources, float seconds);
  void runPour(detail::Sources& sources, float seconds);
  void runBrush(float seconds);
  bool give(Point source, Cell material, Dye dye, Jet jet);
  Tint nextTint();
  std::function<Block()> caught(const Tiles& engine);

  LiveWorld& world_;
  const Session& session_;
  Instant began_;
  /// Keeps the keyframe alive, so that the gesture can be called off.
  std::shared_ptr<const Keyframe> before_;
  Handiwork work_;
  std::optional<Brush> brush_;
  /// They are played when the gesture ends.
  std::vector<AnyShape> deferred_;
  /// What its sticks and its rubbing out have done.
  detail::Disturbance events_;
  Reach reach_;
  /// Where the engine was at the last tick.
  Position playhead_;
  /// Absent while the engine plays them.
  std::optional<detail::Sources> sources_;
  /// What is left of the pour at the playhead.
  std::optional<Pour> pour_;
  /// Of taps that run for a set time.
  std::optional<Count> roundsLeft_;
  double rocksASecond_;
  Count newGrains_ = 0;
  Count brushGave_ = 0;
  double seconds_ = 0;
  double roundsDue_ = 0;
  double rocksDue_ = 0;
  double brushDue_ = 0;
  /// It has done more than the act in `work_` would, so that act alone cannot be the move.
  bool needsCatch_ = false;
};

/// What `stick` does to the cell of the picture that stops it.
detail::Impact impactIn(const LiveWorld& world, const Stick& stick, Point stop);

/// Reaches what a stick that is stopped at `stop` will change. Returns the cell that stops it then.
Point reachAlong(const Stick& stick, Point stop, Reach& reach, LiveWorld& world);

/// Where a pour as wide as `brush` comes from, when it is held at `cell`.
Pour pourOf(const Brush& brush, Point cell, Size world);

}  // namespace scree

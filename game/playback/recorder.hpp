// Turns the engine's motion events into timed animations, and keeps their clock.
//
// They follow one another, so the stage ends as the engine's world did. They overlap only where
// they write to different cells: pours with pours, and a slab with the rocks that leave it.
#pragma once

#include <memory>

#include "engine/session/tiles.hpp"
#include "engine/world/motion.hpp"
#include "game/playback/flow.hpp"

namespace scree {

/// What has been recorded since it was last taken.
struct Footage {
  /// A world to show in place of all that came before.
  std::optional<Tiles> jump;
  std::vector<std::unique_ptr<Animation>> animations;
  std::vector<Point> blocked;
  double now = 0;
};

class Recorder : public Watcher {
 public:
  /// The *weight* of motion is its bytes; or more, where it would take long to draw.
  static constexpr std::size_t defaultWeightCap = std::size_t{192} << 20;

  /// Only the shape of `world` is read.
  Recorder(const Grid& world, std::size_t weightCap, Pulse pulse);

  /// Drops all motion, and shows `world`.
  void jumpTo(Tiles world);

  /// The next poured rocks leave `apart` seconds from each other, the first at `from`.
  void pourAt(double from, double apart, int columns);
  /// Must follow each batch of events. False if they passed the cap, and jumpTo() is needed.
  [[nodiscard]] bool finishRecording();
  Footage take();

  /// Speeds up the clock, so that what is under way until `until` is over within `seconds`.
  void hurry(double until, double seconds);
  void advanceClock(double seconds);

  double now() const { return now_; }
  /// When everything will be at rest, and when everything but poured rocks will.
  double horizon() const { return std::max(now_, horizon_); }
  double settledAt() const { return settledAt_; }

 private:
  /// An animation that has yet to end.
  struct Load {
    double end = 0;
    std::size_t weight = 0;
  };

  void stickFlew(const Stick& stick, Point stop, Cell struck) override;
  void piecesFell(const Grid& before, std::span<const FallingSpan> spans) override;
  void grainPoured(std::span<const Index> path, CellContents grain) override;
  void grainSlid(std::span<const Index> path, CellContents grain) override;
  void rockBlocked(Point source) override;
  void painted(const Grid& after, std::span<const Span> spans) override;

  void addRock(Flow::Kind kind, std::span<const Index> path, CellContents grain, double leaves);
  void closeFlow();
  bool hasRoomFor(std::size_t weight);
  void append(std::unique_ptr<Animation> animation, double end, std::size_t weight = 0);
  bool landedOnSince(std::span<const FallingSpan> spans, double time);

  const Grid& world_;
  Effort effort_;
  Gravity gravity_;
  Arrivals arrivals_;
  Footage footage_;
  std::unique_ptr<Flow> openFlow_;
  std::vector<Load> loads_;
  std::size_t weightCap_;
  std::size_t weight_ = 0;
  bool overloaded_ = false;

  double now_ = 0;
  double horizon_ = 0;
  double settledAt_ = 0;
  double hurryUntil_ = 0;
  double hurryRate_ = 1;
  double nextRockAt_ = 0;
  double rocksApart_ = 0;
  double roundSeconds_ = 0;
  Flow::Spread spread_;
};

}  // namespace scree

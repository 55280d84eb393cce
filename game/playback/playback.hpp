// Turns the engine's motion events into acts, and performs them as time passes.
//
// Acts follow one another, so the stage ends as the engine's world did. They overlap only where
// they write to different cells: pours with pours, and a slab with the rocks that leave it.
#pragma once

#include <deque>
#include <memory>

#include "engine/session/tiles.hpp"
#include "engine/world/motion.hpp"
#include "game/playback/flow.hpp"

namespace scree {

class Playback : public Watcher {
 public:
  static constexpr std::size_t defaultMemoryCap = std::size_t{192} << 20;

  explicit Playback(Size size, std::size_t memoryCap = defaultMemoryCap);

  /// Drops all motion, and shows `world`.
  void jumpTo(const Tiles& world);

  /// The next poured rocks leave `apart` seconds from each other, the first at `from`.
  void pourAt(double from, double apart, int columns);
  /// Must follow each batch of events. False if they passed the memory cap, and jumpTo() is needed.
  [[nodiscard]] bool finishRecording();

  /// Speeds up the clock, so that what is under way until `until` is over within `seconds`.
  void hurry(double until, double seconds);
  void advanceClock(double seconds);
  /// Brings the stage up to the clock.
  void perform();

  double now() const { return now_; }
  /// When everything will be at rest, and when everything but poured rocks will.
  double horizon() const { return std::max(now_, horizon_); }
  double settledAt() const { return settledAt_; }
  bool idle() const { return acts_.empty(); }
  const Stage& stage() const { return stage_; }
  std::size_t bytes() const;

 private:
  void stickFlew(const Stick& stick, Point stop, Cell struck) override;
  void piecesFell(const Grid& before, std::span<const FallingSpan> spans) override;
  void rockPoured(std::span<const Index> path, Tint tint) override;
  void rockSlid(std::span<const Index> path, Tint tint) override;
  void rockBlocked(Point source) override;
  void painted(const Grid& after, std::span<const Span> spans) override;

  void addRock(Flow::Kind kind, std::span<const Index> path, Tint tint, double leaves);
  void closeFlow();
  void append(std::unique_ptr<Act> act, double end);
  bool landedOnSince(std::span<const FallingSpan> spans, double time) const;

  Stage stage_;
  TileMirror mirror_;
  Gravity gravity_;
  Arrivals arrivals_;
  std::deque<std::unique_ptr<Act>> acts_;
  std::unique_ptr<Flow> openFlow_;
  std::vector<Point> blocked_;
  std::size_t memoryCap_;
  std::size_t recordedBytes_ = 0;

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

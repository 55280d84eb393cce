// Performs what a Recorder has made of the engine's motion. It needs nothing else of the engine, so
// the picture stays up while the engine is at work on another thread.
#pragma once

#include <deque>

#include "game/playback/recorder.hpp"

namespace scree {

class Playback {
 public:
  explicit Playback(Size size) : stage_(size) {}

  void add(Footage footage);

  /// Brings the stage up to the latest footage. A jump in a very large world takes several calls.
  void perform();
  /// Whether perform() has more of a jump to do.
  bool behind() const { return jump_.has_value(); }
  /// As perform(), however long that takes.
  void catchUp(const Pulse& pulse = {});

  const Stage& stage() const { return stage_; }
  std::size_t bytes() const;

 private:
  Stage stage_;
  TileMirror mirror_;
  std::optional<Tiles> jump_;
  std::deque<std::unique_ptr<Animation>> animations_;
  std::vector<Point> blocked_;
  double now_ = 0;
  bool upToDate_ = true;
};

}  // namespace scree

// Feeds a session's moves to a recorder, at a pace fit to watch. The playhead is how far it has
// fed.
#pragma once

#include "engine/session/session.hpp"
#include "game/playback/recorder.hpp"

namespace scree {

/// If the pulse throws, jump() must follow.
class Pacer {
 public:
  /// Whether queued moves may start.
  enum class Feed : bool { No, Yes };

  Pacer(Session& session, Pulse pulse, std::size_t weightCap = Recorder::defaultWeightCap);

  /// Lets `seconds` of playback pass.
  void advance(double seconds, Feed feed, Count rocksInTheAir);

  /// Plays a player's move, which ends at `end`, after hurrying what is in its way. A pour's rocks
  /// leave over `seconds`.
  void playNow(Position end, double seconds = 0);

  /// Shows the session as it stands, with nothing in the air. Must follow any jump through time.
  void jump();

  /// The playhead, or the start of a stick or stroke whose effects are still being shown.
  Position shown() const { return settling() ? settling_ : session_.position(); }
  /// Whether anything but poured rocks is moving, and whether anything at all is.
  bool settling() const { return recorder_->settledAt() > recorder_->now(); }
  bool moving() const { return recorder_->horizon() > recorder_->now(); }
  bool finished() const { return session_.position() == session_.end() && !moving(); }
  Footage takeFootage() { return recorder_->take(); }

 private:
  void feedQueue(Count rocksInTheAir);
  bool feedPour(const Pour& pour, Count& allowance);
  double secondsBetweenRocks();
  void record(Position target);

  Session& session_;
  Pulse pulse_;
  std::size_t weightCap_;
  std::shared_ptr<const detail::StartingWorld> world_;
  std::unique_ptr<Recorder> recorder_;
  Position settling_;
  double nextRockAt_ = 0;
  /// The pace of the run of pours up to a move, as of a revision of the session.
  struct {
    Count revision = -1;
    Count until = 0;
    double apart = 0;
  } run_;
};

}  // namespace scree

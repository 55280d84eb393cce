// Feeds a session's moves to playback, at a pace fit to watch. The playhead is how far it has fed.
#pragma once

#include "engine/session/session.hpp"
#include "game/playback/playback.hpp"

namespace scree {

class Projector {
 public:
  explicit Projector(Session& session, std::size_t memoryCap = Playback::defaultMemoryCap);

  /// Lets `seconds` of playback pass. Queued moves start only if `feed` is set.
  void advance(double seconds, bool feed = true);

  /// Plays a player's move, which ends at `end`, after hurrying what is in its way. A pour's rocks
  /// leave over `seconds`.
  void playNow(Position end, double seconds = 0);

  /// Shows the session as it stands, with nothing in the air. Must follow any jump through time.
  void jump();

  /// The playhead, or the start of a stick or stroke whose effects are still being shown.
  Position shown() const {
    return playback_->settledAt() > playback_->now() ? settling_ : session_.position();
  }
  bool finished() const { return session_.position() == session_.end() && playback_->idle(); }
  const Playback& playback() const { return *playback_; }
  const Stage& stage() const { return playback_->stage(); }

 private:
  void feedQueue();
  bool feedPour(const Pour& pour, Count& allowance);
  double secondsBetweenRocks();
  void record(Position target);

  Session& session_;
  std::size_t memoryCap_;
  std::unique_ptr<Playback> playback_;
  Count worldNumber_ = 0;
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

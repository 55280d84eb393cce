// Plays a session at a pace fit to watch. The playhead is how far the engine has been fed, and the
// picture follows it.
#pragma once

#include <memory>
#include <optional>

#include "game/playback/edits/hand.hpp"
#include "game/playback/motion/throws.hpp"
#include "game/playback/steering/engine_watcher.hpp"

namespace scree {

/// If the pulse throws, jump() must follow.
class Pacer {
 public:
  /// Whether time is dropped when the picture cannot keep up.
  enum class Haste : bool { Patient, Live };

  Pacer(Session& session, Pulse pulse) : session_(session), pulse_(std::move(pulse)) { jump(); }

  /// Lets `seconds` of playback pass, or less if a player's stick arrives, which it returns.
  std::optional<Throw> advance(double seconds, Haste haste = Haste::Live);
  /// Plays a player's move, which ends at `end`. All that is in its way lands at once. A pour gives
  /// `rate` grains a second, if that is not 0.
  void playNow(Position end, double rate = 0);

  /// Begins a gesture in the picture, unless one is under way.
  Hand& reachIn();
  /// The picture, for an act to be tried in a copy. A gesture that begins in this very picture
  /// starts from such a copy too, so that it ends just as the trial did.
  std::shared_ptr<const Keyframe> pictureToRehearse();
  /// Null unless the player is making a gesture.
  Hand* hand() { return reenacted_ ? nullptr : hand_.get(); }
  /// Drops the hand, once its move is in the session. letGo() or jump() must follow.
  void withdraw() { hand_.reset(); }
  /// Ends the gesture. Its move, if it had one, is at the playhead and ends at `end`.
  void letGo(std::optional<Position> end);
  /// Starts the settling that a level or an edit has left to do.
  void settleEngine();
  /// Ends the replay of a gesture, so that the session can be changed.
  void finishReenacting();

  /// Shows the session as it stands, with nothing in the air. Must follow any jump through time.
  void jump();
  void seek(Moment moment);
  /// Goes to where `seconds` of playback would lead. There must be no gesture under way.
  void skipAhead(double seconds);
  Instant instant();
  void returnTo(const Instant& instant);
  /// What a save keeps of the motion on show; and playing up to that again, at the playhead.
  SavedView view() const;
  void restore(const SavedView& view);
  /// The keyframes that the last seek took on its way. Another pacer of the same moves can take
  /// them, and seek from there.
  Keyframes keyframes() const;
  void take(const Keyframes& keyframes);

  Moment shown() const;
  /// Whether anything but poured rocks is moving, and whether anything at all is.
  bool settling() const { return parts_->world.settling(); }
  bool moving() const {
    return parts_->world.moving() || parts_->world.fading() || hand_ || !parts_->throws.empty();
  }
  bool finished() const { return session_.position() == session_.end() && !moving(); }
  /// Whether taps or a pour are at the playhead.
  bool pouring() const { return pours(next()); }
  /// The rate of that pour.
  double rocksASecond();

  LiveWorld& world() { return parts_->world; }
  Throws& throws() { return parts_->throws; }
  StageUpdate takeUpdate();

 private:
  using Shown = EngineWatcher::Shown;

  /// All that is made anew for another world.
  struct Parts {
    Parts(Session& session, const Pulse& pulse)
        : start(session.parts().world),
          world(session.grid(), pulse),
          watcher(session, world),
          throws(world.picture) {}

    std::shared_ptr<const detail::StartingWorld> start;
    LiveWorld world;
    EngineWatcher watcher;
    Throws throws;
  };

  /// What was played, such that more may follow in the same tick.
  enum class Fed : std::uint8_t { Nothing, Grains, WholeMove };

  const Move* next() const { return session_.timeline().moveAt(session_.position()); }
  void play(Position target, Shown shown = Shown::Nothing);
  void playMove(Shown shown = Shown::Nothing) { play({session_.position().move + 1, 0}, shown); }
  std::optional<Throw> tick(float seconds);
  void feed(float seconds);
  Fed feedNext();
  Fed feedRules();
  bool feedPour(const Pour& pour);
  void feedTaps(const TapRun& run, float seconds);
  void setJet(double rate, int width);
  void playParts(Count parts);
  std::optional<Count> catchDuringThisMove() const;
  void beginReenacting(Count move);
  void reenact(const Handiwork& work);
  void beginHand(double rocksASecond);
  void forgetMotion();
  void startSettling();
  void runUpTo(Position amongTaps);
  double leap(double seconds, bool overAll);
  void arriveAmongStreams(Position target);
  void pourUpToHere(Count rocks);
  std::shared_ptr<const Keyframe> keep(std::shared_ptr<const Keyframe> keyframe);

  Session& session_;
  Pulse pulse_;
  std::unique_ptr<Parts> parts_;
  std::unique_ptr<Hand> hand_;
  std::weak_ptr<const Keyframe> rehearsed_;
  /// The recorded gesture that `hand_` is re-enacting, if any; and how many of its points are
  /// drawn.
  Shared<Handiwork> reenacted_;
  std::size_t pointsDrawn_ = 0;
  /// The number of its catch.
  Count reenactedMove_ = 0;
  /// The start of the move whose settling is on show.
  Position settling_;
  /// Grains, or rounds of taps, whose time has come but which have yet to be played.
  double due_ = 0;

  /// The pace that the pours from move `from` up to `until` share, as of a revision of the session.
  struct {
    Count revision = -1;
    Count from = 0;
    Count until = 0;
    double rate = 0;
    int width = 1;
  } pourPace_;

  /// The latest keyframes, oldest first, each with the bytes that it does not share with the one
  /// before.
  std::deque<std::pair<std::shared_ptr<const Keyframe>, std::size_t>> kept_;
  std::size_t keptBytes_ = 0;
  /// Instants in the settling that was last sought in, in order.
  std::vector<Instant> seekPoints_;
  Count seekPointsRevision_ = -1;
};

}  // namespace scree

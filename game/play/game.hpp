// The session as a player handles it: playing, pausing, acting, editing and travelling in time.
#pragma once

#include "game/play/attempt.hpp"
#include "game/playback/projector.hpp"

namespace scree {

/// Any call may run long and beat the pulse. If that throws Cancelled, the game pauses where it has
/// got to.
class Game {
 public:
  Game(Level level, std::string source, Notices& notices);

  /// `pulse` returns the seconds that it took, which are not counted as the engine's.
  void setPulse(std::function<double()> pulse);
  /// Goes to where a saved level was left.
  void resume();

  void tick(double seconds);
  void step();
  void setPaused(bool paused);
  void changeSpeed(int steps);

  /// Plays a stick or a pour at the playhead, if a puzzle allows it. A pour lasts `seconds`.
  void act(const Move& move, Gesture gesture = Gesture::New, double seconds = 0);
  /// Puts a pour at the playhead, to play at the queue's own pace.
  void queue(const Pour& pour);
  void paint(const Shape& shape);
  void clear();
  void skip();
  void restart();
  void undo();
  void redo();
  void seek(Position target);
  void open(Level level, std::string source = {});
  /// Starts a puzzle again, with `solution` queued.
  void replay(const std::vector<Move>& solution);

  void setEditing(bool editing);
  void revise(std::string title, std::string description, std::optional<Puzzle> puzzle,
              Gesture gesture = Gesture::New);
  /// A level that starts where this one stands, or a puzzle at its start; with no history.
  Level asLevel() const;

  const Session& session() const { return session_; }
  const Tiles& tiles() { return session_.tiles(); }
  const Projector& projector() const { return projector_; }
  const Stage& stage() const { return projector_.stage(); }
  bool paused() const { return paused_ || editing_; }
  bool editing() const { return editing_; }
  Count skips() const { return skips_; }
  double speed() const { return std::ldexp(1.0, speedStep_); }
  /// Whether the picture will change with no input.
  bool moving() const {
    return !paused_ && (editing_ ? !projector_.playback().idle() : !projector_.finished());
  }
  /// Null in a sandbox, and while editing.
  Attempt* attempt() const { return attempt_.get(); }
  /// Whether the picture shows the outcome of the latest action.
  bool atRest() const { return projector_.playback().idle() && session_.position().part == 0; }

 private:
  template <class Work>
  void guarded(Work work);
  template <class Work>
  void travel(Work work);
  bool admit(const Move& move);
  void followSession();

  Notices& notices_;
  Session session_;
  Projector projector_;
  std::unique_ptr<Attempt> attempt_;
  Count followedRevision_ = -1;
  bool paused_ = false;
  bool editing_ = false;
  bool stepping_ = false;
  Count skips_ = 0;
  int speedStep_ = 0;
  double secondsInPulse_ = 0;
};

}  // namespace scree

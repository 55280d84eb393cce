// The session as a player handles it. It runs commands, keeps the clock, and hands out the parts
// that do all else. Any call may run long, so Game makes them all on a worker.
#pragma once

#include "game/play/worker/foreteller.hpp"
#include "game/play/worker/history.hpp"
#include "game/play/worker/reporter.hpp"
#include "game/playback/stage/region.hpp"

namespace scree {

class Playthrough {
 public:
  /// Runs `command`, whose long work calls `pulse`. If that throws Cancelled, memory runs out, or
  /// taps have no end in sight, play stops where it has got to. Any other failure is told, and the
  /// world goes back to how it was. Returns whether the command was cancelled.
  bool run(const std::function<void(Playthrough&)>& command, const Pulse& pulse);
  /// As run(), for work that either opens a level or leaves the world alone. It catches nothing.
  void runAside(const std::function<void()>& work, const Pulse& pulse);
  PlayReport report();
  /// Must be the next command if the report has deferred play.
  void playDeferred() { watched_.playDeferred(); }
  /// How far along the timeline long work has come, or less than 0. Any thread may ask.
  float progress() const { return watched_.progress; }

  void advance(double seconds);
  void step(double seconds);
  void setPaused(bool paused);
  void togglePause() { setPaused(watched_.running()); }
  void skip();
  void skipAhead(std::chrono::seconds time);
  /// Puts down `cells`, which may be of another level, with their lowest left one at `corner`.
  void stamp(const Grid& cells, Point corner);

  /// The one part that can go on with a stroke, or leave sticks flying.
  LiveActs& live() { return live_; }
  // The only way to each other part ends the stroke and lands the sticks first.
  Turns& turns() { return afterTheGesture(turns_); }
  Editor& editor() { return afterTheGesture(editor_); }
  FloatingSelection& selection() { return afterTheGesture(selection_); }
  History& history() { return afterTheGesture(history_); }

  Notices& notices() { return watched_.notices; }
  const Session& session() const { return watched_.session; }
  const WorldState& state() const { return watched_.state; }
  const Tiles& tiles() { return watched_.session.tiles(); }
  /// The picture, if a sandbox is in mid-motion and no stroke is under way.
  std::shared_ptr<const Keyframe> keyframeInMotion();
  /// What a stick or a lone blast would take into its catch, if it came in that picture now.
  Region reachOf(const Move& act);
  Foreteller& foreteller() { return foreteller_; }
  void takeKeyframes(const Keyframes& keyframes);

 private:
  template <class Part>
  Part& afterTheGesture(Part& part) {
    live_.finish();
    return part;
  }
  bool readyToSkip();
  void stopShort(bool cancelled);
  void rollBack(const std::string& cause);

  WatchedSession watched_;
  Judge judge_{watched_};
  Editor editor_{watched_};
  Turns turns_{watched_, judge_, editor_};
  LiveActs live_{watched_, turns_, editor_};
  FloatingSelection selection_{watched_, live_, editor_};
  History history_{watched_, judge_, editor_, selection_};
  Foreteller foreteller_{watched_};
  Reporter reporter_{watched_, judge_};
  /// The depth of the undo log before the command under way, or the one that deferred it.
  std::size_t gesturesBefore_ = 0;
};

}  // namespace scree

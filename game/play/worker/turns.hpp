// Moves that go in at the playhead, and so meet the world as it will be at rest. All of a puzzle's
// actions are such moves.
#pragma once

#include "game/play/worker/editor.hpp"
#include "game/play/worker/judge.hpp"

namespace scree {

class Turns : PlaythroughPart {
 public:
  Turns(WatchedSession& watched, Judge& judge, Editor& editor)
      : PlaythroughPart(watched), judge_(judge), editor_(editor) {}

  /// Plays `move`, if the puzzle allows it. `event` is what that does to the clock.
  void take(const Move& move, Gesture gesture = Gesture::New, PlayEvent event = PlayEvent::Play);
  /// As take(), but the rocks come at the pace of a queued pour, and not all at once.
  void queue(const Pour& pour);
  /// Drops a rock from above `cell`, and reports what that did to its column's stack.
  void dropOneRock(Point cell);

 private:
  /// Adds `move` to the session and returns where it ends, unless it is refused.
  std::optional<Position> add(const Move& move, Gesture gesture, PlayEvent event);

  Judge& judge_;
  Editor& editor_;
};

}  // namespace scree

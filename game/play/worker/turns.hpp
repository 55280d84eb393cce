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

  /// Plays `move`, if the puzzle allows it. `event` is what that does to the clock. A pour's rocks
  /// come at the pace of a queued pour, and not all at once.
  void take(const Move& move, Gesture gesture = Gesture::New, PlayEvent event = PlayEvent::Play);
  /// In a puzzle with ink: puts `drawing` in place of the one that there is, if the budget allows.
  void redraw(const Paint& drawing);
  /// Drops a rock from above `cell`, and reports what that did to its column's stack.
  void dropOneRock(Point cell);

 private:
  Judge& judge_;
  Editor& editor_;
};

}  // namespace scree

// Sticks, strokes, pours and taps. They act on the world as it is shown, even in mid-fall, and each
// becomes a move when it ends. In a puzzle they take turns instead.
#pragma once

#include "game/play/worker/turns.hpp"

namespace scree {

struct Brush;
struct Throw;

class LiveActs : PlaythroughPart {
 public:
  LiveActs(WatchedSession& watched, Turns& turns, Editor& editor)
      : PlaythroughPart(watched), turns_(turns), editor_(editor) {}

  /// The stick flies, and strikes what is in its way when it gets there.
  void throwStick(const Stick& stick, Gesture gesture = Gesture::New);
  /// For a stick that has arrived.
  void strike(const Throw& thrown);
  /// A bomb that is put in place, and goes off at once.
  void setOff(const Blast& blast);
  /// Begins a stroke, or goes on with the one under way.
  void draw(const Brush& brush, std::span<const Point> points);
  /// As draw(), for a brush that pours: `rocks` are those that are due now.
  void pour(const Brush& brush, Point at, const Pour& rocks, Gesture gesture);
  void endStroke();
  /// Puts the world back as it was when the stroke began.
  void cancelStroke();
  void paint(const AnyShape& shape, Walls walls = Walls::Spared);
  void changeTaps(const std::function<void(Taps&)>& change, Gesture gesture = Gesture::New);
  /// Ends the stroke and lands the sticks, so that the session holds all that the player has done.
  void finish();

  /// Notes how things stand, for takeBack() to undo all that is done from here on.
  void mark() { watched_.marked = watched_.restorePoint(); }
  void takeBack();

 private:
  /// Records what has been done in the picture as a move.
  void commit(Gesture gesture);

  Turns& turns_;
  Editor& editor_;
  /// The session's revision after the last stick of the volley under way.
  Count volleyRevision_ = -1;
};

}  // namespace scree

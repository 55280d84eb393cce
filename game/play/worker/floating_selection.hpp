// A selection floats from when it is lifted until it is put down, or anything else is done. Play is
// paused meanwhile. The session always holds the cells where they would land, and each placing
// undoes the one before: so passing over an edge or a heap loses nothing, and one undo goes back.
#pragma once

#include "game/play/worker/clipping.hpp"
#include "game/play/worker/live_acts.hpp"

namespace scree {

class FloatingSelection : PlaythroughPart {
 public:
  FloatingSelection(WatchedSession& watched, LiveActs& acts, Editor& editor)
      : PlaythroughPart(watched), acts_(acts), editor_(editor) {}

  // These work on the cells that float, if any do, and otherwise on `area`.
  void lift(const Rect& area);
  void move(const Rect& area, int right, int up);
  void turn(const Rect& area, Turn turn);
  void erase(const Rect& area);
  Grid cells(const Rect& area);

  /// Leaves the cells where they are, and the clock as it was before they were lifted.
  void putDown();
  /// Leaves the cells where they are, and keeps the box round them.
  void drop();
  /// After each command: drops the cells if anything else has happened since they were placed.
  void dropIfDisturbed();

  /// Before an undo, and after a redo: a placing that is undone and redone floats again.
  void rememberForRedo();
  void floatAgain();
  /// Nothing floats any more, and the box is at `place`.
  void showBoxAt(const Rect& place);

 private:
  struct Lifted {
    Rect origin;
    /// Twice the middle that it turns about, so that four turns bring it back.
    Point twiceTheMiddle;
    RestorePoint before{};
    /// Keeps the picture of `before`, which holds it only weakly.
    std::shared_ptr<const Keyframe> picture{};
    /// The cells and the session, as of the last placing.
    std::shared_ptr<const SelectionState> placed{};
    Count revision = 0;
    Moment shown{};
  };

  bool floats() const { return play_.gesture() == GestureState::FloatingSelection; }
  bool hasBeenPlaced() const { return session_.gestures() > lifted_.before.gestures; }
  void place(std::shared_ptr<const Grid> cells, Rect where);
  void floatAs(std::shared_ptr<const SelectionState> placed);

  LiveActs& acts_;
  Editor& editor_;
  /// It means something only while floats().
  Lifted lifted_;
  std::optional<Lifted> undone_;
};

}  // namespace scree

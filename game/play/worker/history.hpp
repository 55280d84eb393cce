// Going through time, and to other levels. Opening a level is part of the history: undo goes back.
#pragma once

#include <chrono>

#include "game/play/worker/floating_selection.hpp"

namespace scree {

class History : PlaythroughPart {
 public:
  History(WatchedSession& watched, Judge& judge, Editor& editor, FloatingSelection& selection)
      : PlaythroughPart(watched), judge_(judge), editor_(editor), selection_(selection) {}

  /// Goes to the end, and tells the player how long that took.
  void skip();
  /// Goes to where watching for that long would lead, and leaves the clock as it is.
  void skipAhead(std::chrono::seconds time);
  void restart();
  void undo();
  void redo();
  void seek(Moment target);
  void stepThroughMoves(int moves);

  void open(Level level, std::string source = {});
  /// As open(), for a world that no file holds. It opens paused, and is kept as the player's work.
  void openMade(Level level, std::string source);
  /// Starts a puzzle again, with `solution` queued.
  void replay(const std::vector<Move>& solution);
  void setSource(std::string source) { session_.setSource(std::move(source)); }

 private:
  /// Undoes or redoes, and shows the picture that was left there.
  void travel(void (Session::*go)());

  Judge& judge_;
  Editor& editor_;
  FloatingSelection& selection_;
};

}  // namespace scree

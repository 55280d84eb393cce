// Where each move lies along the timeline, from 0 to 1. Before them all is the first settling.
#pragma once

#include "engine/session/level_parts.hpp"
#include "game/playback/stage/moment.hpp"

namespace scree {

class TimelineMap {
 public:
  enum class Kind : std::uint8_t { Stick, Pour, Paint, Rules };
  struct Mark {
    float from = 0;
    float to = 0;
    Kind kind = Kind::Stick;
  };

  /// What a move is to the player: taps are pours, and a catch is the act that made it.
  static Kind kindOf(const Move& move);

  TimelineMap(detail::SharedMoves moves, const Pulse& pulse);

  double placeOf(Moment moment) const;
  double placeOf(Position position) const { return placeOf(Moment{position}); }
  Moment momentAt(double place) const;
  /// The move that `position` lies in or just before, if any.
  const Move* moveAt(Position position) const;
  /// However many moves there are, no more than a screen could tell apart.
  const std::vector<Mark>& marks() const { return marks_; }

 private:
  double settlingShownOf(Count move) const;

  detail::SharedMoves moves_;
  /// Where each move starts, and where the last ends; not yet scaled.
  std::vector<double> starts_;
  std::vector<Mark> marks_;
};

}  // namespace scree

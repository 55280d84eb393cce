// What each command leaves for the frames.
#pragma once

#include "game/play/worker/judge.hpp"
#include "game/playback/stage/playback.hpp"

namespace scree {

struct PlayReport {
  WorldState state;
  StageUpdate update;
  Notices notices;
};

class Reporter : PlaythroughPart {
 public:
  Reporter(WatchedSession& watched, const Judge& judge) : PlaythroughPart(watched), judge_(judge) {}

  PlayReport report();

 private:
  // These two are costly to make, so they are made again only when they have changed.
  void updateMoves(WorldState& state);
  void updateGoals(WorldState& state);
  void tellOfNewRules(const WorldState& last);

  const Judge& judge_;
  Count movesRevision_ = -1;
  /// The number of the last world whose change of rules was told.
  Count toldWorld_ = -1;
  /// The text from which the goals were made, while there is no referee to give them.
  std::shared_ptr<const detail::LevelText> goalsText_;
};

}  // namespace scree

// A puzzle as it is being played: the referee follows the session, wherever that goes in time.
#pragma once

#include "game/play/world_state.hpp"

namespace scree {

/// If the pulse throws, the attempt is of no more use.
class Attempt {
 public:
  Attempt(const Session& session, const Pulse& pulse);

  bool isOf(const Session& session) const { return session.parts() == level_; }
  /// Whether it has seen the session's actions, and follow() would do nothing.
  bool isUpWith(const Session& session) const;
  void follow(const Session& session);

  /// The first place at or after the playhead where an action may go in.
  Position nextOpening(const Session& session) const;

  const Referee& referee() const { return referee_; }
  const std::shared_ptr<const AttemptState>& state() const { return state_; }
  const std::shared_ptr<const std::vector<ShownGoal>>& goals() const { return goals_; }

 private:
  std::span<const Move> actionsIn(const Session& session) const;
  void report();

  detail::LevelParts level_;
  std::string key_;
  Referee referee_;
  Referee::Mark start_;
  std::vector<Move> actions_;
  std::shared_ptr<const AttemptState> state_;
  std::shared_ptr<const std::vector<ShownGoal>> goals_;
};

}  // namespace scree

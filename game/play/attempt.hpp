// A puzzle as it is being played: the referee follows the session, wherever that goes in time.
#pragma once

#include "engine/puzzle/referee.hpp"
#include "engine/puzzle/solver.hpp"
#include "engine/session/session.hpp"
#include "game/play/job.hpp"
#include "game/store/notices.hpp"

namespace scree {

class Attempt {
 public:
  explicit Attempt(const Level& level);

  bool isOf(const Level& level) const;
  void follow(const Session& session);

  /// The first place at or after the playhead where an action may go in.
  Position nextOpening(const Session& session) const;

  const Referee& referee() const { return referee_; }
  const Budget& budget() const { return referee_.puzzle().budget; }
  const std::vector<Move>& actions() const { return actions_; }
  const std::string& key() const { return key_; }
  bool won() const { return won_; }
  /// No action is left, or none can help.
  bool lost() const {
    return !won_ && (referee_.spent() >= budget().actions || referee_.spoiled());
  }

  /// The search runs in the background, and collectHint() tells what it found.
  void askForHint();
  bool thinking() const { return search_.started(); }
  void collectHint(Notices& notices);
  /// The hinted move, until the next action or undo.
  const std::optional<Move>& hint() const { return hint_; }

 private:
  Level level_;
  std::string key_;
  Referee referee_;
  Referee::Mark start_;
  std::vector<Move> actions_;
  bool won_ = false;
  std::optional<Move> hint_;
  Job<std::optional<Hint>> search_;
};

}  // namespace scree

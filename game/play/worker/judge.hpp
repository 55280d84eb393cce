// Judges a puzzle as it is played: a referee follows the session, wherever that goes in time.
#pragma once

#include "game/play/worker/watched_session.hpp"

namespace scree {

class Judge : PlaythroughPart {
 public:
  explicit Judge(WatchedSession& watched) : PlaythroughPart(watched) {}

  /// Brings the referee up to the playhead. In a sandbox or in edit mode, there is no referee.
  void follow();
  void forget() { attempt_.reset(); }
  /// For after a command that was cut short: forgets a referee that has fallen behind.
  void forgetIfBehind();
  /// Whether `move` is allowed; if not, it tells the player why. In a puzzle it also takes the
  /// playhead to where an action can go in.
  bool admit(const Move& move);
  /// The same, for a drawing that is to replace the one that there is.
  bool admitDrawing(const Paint& drawing);
  /// A win that is better than the puzzle's own solution takes its place.
  void recordSolution();

  /// Sets the attempt; and the goals too, while there is a referee.
  void report(WorldState& state) const;

 private:
  struct Attempt;

  bool refuse(std::string objection);

  std::shared_ptr<Attempt> attempt_;
  /// The revision of the session at which a referee last found no end in sight.
  std::optional<Count> givenUpAt_;
  bool wasWon_ = false;
};

}  // namespace scree

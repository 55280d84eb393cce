// The next move of a puzzle, searched for in the background.
#pragma once

#include "game/play/worker/world_state.hpp"
#include "game/work/job.hpp"
#include "game/work/notices.hpp"

namespace scree {

struct Hint;

/// The cell that a hinted move strikes, pours from or draws on.
Point targetOfHint(const Move& hint, const Grid& grid);

class Hints {
 public:
  void ask(const WorldState& state);
  /// Call each frame. It tells what was found, and forgets that after the next action or undo.
  void update(const WorldState& state, Notices& notices);

  bool thinking() const { return search_.started(); }
  void cancel() { search_.drop(); }
  const std::optional<Move>& move() const { return move_; }
  /// Gives the move once after each search that finds it.
  std::optional<Move> takeNews() { return std::exchange(isNews_, false) ? move_ : std::nullopt; }

 private:
  std::shared_ptr<const AttemptState> askedAt_;
  std::optional<Move> move_;
  bool isNews_ = false;
  Job<std::optional<Hint>> search_;
};

}  // namespace scree

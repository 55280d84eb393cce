// After a skip, plays what was skipped in the background, so that going back into it is quick.
#pragma once

#include "game/play/worker/world_state.hpp"
#include "game/work/job.hpp"

namespace scree {

class Rewinder {
 public:
  /// Call each frame. When they are ready, it gives keyframes of the last move's settling, once.
  std::optional<Keyframes> update(const WorldState& state);
  bool busy() const { return job_.started(); }

 private:
  std::optional<Count> skips_;
  detail::SharedMoves moves_;
  Job<Keyframes> job_;
};

}  // namespace scree

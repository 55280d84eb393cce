// After a skip, plays what was skipped in the background, so that going back into it is quick.
#pragma once

#include "game/play/playthrough.hpp"
#include "game/work/job.hpp"

namespace scree {

class Rewinder {
 public:
  /// Call each frame. Once, it gives the pictures of the last move's settling, for the moves in
  /// `state`.
  std::optional<Keyframes> update(const WorldState& state);
  bool busy() const { return filming_.started(); }

 private:
  std::optional<Count> skips_;
  detail::SharedMoves moves_;
  Job<Keyframes> filming_;
};

}  // namespace scree

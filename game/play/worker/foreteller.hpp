// How a sandbox would end, if what is in the player's hand were let go now. It takes from the
// session and the picture what that depends on, and leaves the work to another thread.
#pragma once

#include "game/play/worker/watched_session.hpp"
#include "game/playback/edits/coverage.hpp"

namespace scree {

namespace detail {
class Prospector;
}  // namespace detail

/// What the tool in hand is about to do. A stroke that takes effect as it is drawn needs none.
struct Intent {
  /// A stick, or a paint of one shape; or any action of a puzzle.
  std::optional<Move> move{};
  Walls walls = Walls::Spared;
  bool operator==(const Intent&) const = default;
};

class Foreteller : PlaythroughPart {
 public:
  /// Returns the final state, which is the prospector's own grid.
  using Work = std::function<const Grid&(detail::Prospector&, const Pulse&)>;

  explicit Foreteller(WatchedSession& watched) : PlaythroughPart(watched) {}

  /// Empty if the act would first set something else in motion, so that its result is not known.
  Work prepare(const Intent& intent);
};

}  // namespace scree

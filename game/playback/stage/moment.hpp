// Points in time within a move. The engine makes a move in one step; its settling is all the motion
// that the picture then shows.
#pragma once

#include <memory>
#include <vector>

#include "engine/world/level.hpp"

namespace scree {

struct Moment {
  Position position;
  /// How far the settling of the move at `position` has come. At 0 that move has yet to be made.
  double into = 0;

  bool operator==(const Moment&) const = default;
};

/// The `into` of a settling in which nothing has moved yet.
inline constexpr double justBegun = 1.0 / SavedView::wholeSettling;

/// Taps play this many rounds in a second.
inline constexpr int roundsASecond = 30;

struct Keyframe;

/// A moment as it was seen. If its keyframe has been dropped, the move is played up to it again.
struct Instant {
  /// The playhead, which is past the settling on show.
  Position playhead;
  Moment moment;
  std::weak_ptr<const Keyframe> keyframe;
};

/// Instants of one settling, in order, with their keyframes kept alive.
struct Keyframes {
  std::vector<Instant> instants;
  std::vector<std::shared_ptr<const Keyframe>> keyframes;
};

}  // namespace scree

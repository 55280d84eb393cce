// Points in time that are finer than the engine's, and the pictures kept of them.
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

/// A moment as it was seen. Once its still has been dropped, it is played up to again.
struct Instant {
  /// The playhead, which is past the settling on show.
  Position playhead;
  Moment moment;
  std::weak_ptr<const Keyframe> keyframe;
};

/// Instants of one settling, in order, with their stills kept.
struct Keyframes {
  std::vector<Instant> instants;
  std::vector<std::shared_ptr<const Keyframe>> keyframes;
};

}  // namespace scree

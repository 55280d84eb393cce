// What can be said of taps and pours that go on and on.
#pragma once

#include <stdexcept>

#include "engine/world/coordinates.hpp"

namespace scree {

/// The world came back to a state that it had been in, so the rest was counted and not played.
struct Repeat {
  /// If not, it was a pour.
  bool ofTaps = true;
  /// In rounds of taps, or in rocks of a pour.
  Count period = 0;
  /// The tally of rocks placed, once the repeats were over.
  Count placedByThen = 0;
};

/// With more grains and drops than this in repeats, the plain rules are not worth starting.
inline constexpr Count mostRepeatedPlainly = 10'000'000;

/// Taps or a pour keep being used up, and have neither ended nor repeated in good time. The world
/// is whole, and can be played on from where it has stopped. The message is fit to show.
class NoEndInSight : public std::runtime_error {
 public:
  NoEndInSight(bool taps, Count parts);

  bool ofTaps;
  /// The rounds or rocks that are done: of the call to a Simulation, or of the move in a Timeline.
  Count played;
};

}  // namespace scree

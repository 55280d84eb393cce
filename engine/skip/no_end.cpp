#include "engine/skip/no_end.hpp"

#include <string>

namespace scree {

NoEndInSight::NoEndInSight(bool taps, Count parts)
    : std::runtime_error(
          (taps ? "the taps keep being used up, and have not ended or repeated by round "
                : "the pour keeps being used up, and has not ended or repeated by grain or drop ") +
          std::to_string(parts)),
      ofTaps(taps),
      played(parts) {}

}  // namespace scree

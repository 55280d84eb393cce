#include "engine/skip/no_end.hpp"

namespace scree {

std::string sentenceOn(const Repeat& repeat) {
  const std::string period = std::to_string(repeat.period);
  if (!repeat.ofTaps) return "the pour repeats every " + period + " grains or drops";
  return "the taps repeat every " + (repeat.period == 1 ? "round" : period + " rounds");
}

NoEndInSight::NoEndInSight(bool taps, Count parts)
    : std::runtime_error(
          (taps ? "the taps keep being used up, and have not ended or repeated by round "
                : "the pour keeps being used up, and has not ended or repeated by grain or drop ") +
          std::to_string(parts)),
      ofTaps(taps),
      played(parts) {}

}  // namespace scree

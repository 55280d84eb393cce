#include "engine/formats/repeat_text.hpp"

#include "engine/formats/text.hpp"

namespace scree {

std::string sentenceOn(const Repeat& repeat) {
  if (!repeat.ofTaps)
    return "the pour repeats every " + grouped(repeat.period) + " grains or drops";
  return "the taps repeat every " +
         (repeat.period == 1 ? "round" : counted(repeat.period, "round"));
}

}  // namespace scree

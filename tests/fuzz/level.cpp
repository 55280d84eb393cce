// Any text is refused, or is a level that can be saved, reopened and resumed.
#include "tests/fuzz/fuzz.hpp"

namespace scree {

void fuzz(std::string_view input) {
  const std::optional<Level> level = unlessRefused([&] { return parseLevel(input, "fuzz.toml"); });
  if (!level || !isSmall(*level)) return;
  requireRoundTrip(*level);
  if (level->puzzle) faultInSolution(*level);
  Session session(*level);
  session.resume();
  requireRoundTrip(session.save());
}

}  // namespace scree

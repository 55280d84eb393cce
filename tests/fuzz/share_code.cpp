// Any text is refused or is a code; and any title, even one that is no UTF-8, can be shared.
#include "tests/fuzz/fuzz.hpp"

namespace scree {
namespace {

Level shared(const Level& level) { return decodeShareCode(encodeShareCode(level)); }

}  // namespace

void fuzz(std::string_view input) {
  const std::optional<Level> level = unlessRefused([&] { return decodeShareCode(input); });
  if (level && isSmall(*level)) require(shared(*level) == *level, "a code can be shared again");

  Level titled;
  titled.title = input;
  const Level once = shared(titled);
  require(shared(once) == once, "a title that has been saved changes no more");
}

}  // namespace scree

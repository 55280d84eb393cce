// Any text is refused, or is a contest whose grid prints as it was typed and converts to a level.
#include "tests/fuzz/fuzz.hpp"

namespace scree {
namespace {

std::string gridAsTyped(std::string_view input, int height) {
  input = withoutByteOrderMark(input);
  takeWord(input);
  takeWord(input);
  std::string rows;
  for (int row = 0; row < height; ++row) rows += std::string(takeWord(input)) + '\n';
  return rows;
}

void readAs(std::string_view input, std::optional<ContestKind> kind) {
  const std::optional<Level> level =
      unlessRefused([&] { return levelOf(parseContest(input, "fuzz", kind)); });
  if (!level) return;
  require(lowerCase(formatGrid(level->grid, Alphabet::Contest)) ==
              lowerCase(gridAsTyped(input, level->grid.height())),
          "the grid is the one typed");
  requireRoundTrip(*level);
}

}  // namespace

void fuzz(std::string_view input) {
  readAs(input, std::nullopt);
  readAs(input, ContestKind::Minerals);
  readAs(input, ContestKind::Rocks);
}

}  // namespace scree

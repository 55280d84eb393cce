// Contest files: telling their kind, and saying what is wrong with them.
#include <gmock/gmock.h>

#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/texts.hpp"

namespace scree {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Level read(std::string_view text, std::optional<ContestKind> kind = {}) {
  return levelOf(parseContest(text, "in.txt", kind));
}

void expectRefusal(std::string_view text, int line, const std::string& cause,
                   std::optional<ContestKind> kind = {}) {
  EXPECT_THAT(refusalOf<InputError>([&] { read(text, kind); }),
              AllOf(StartsWith("in.txt:" + std::to_string(line) + ": "), HasSubstr(cause)))
      << text;
}

TEST(ContestFile, ThrowsSticksFromAlternateSides) {
  const Level level = read("2 2\n.x\nxx\n3\n1 2 1");
  EXPECT_EQ(level.grid, gridOf(".* **"));
  EXPECT_EQ(level.moves, movesOf("left 1, right 2, left 1", level.grid));
}

TEST(ContestFile, JoinsRocksThatFallInOneColumn) {
  const Level level = read("2 2\n..\nXO\n4\n1 1 2 1");
  EXPECT_EQ(level.grid, gridOf(".. #o"));
  EXPECT_EQ(level.moves, movesOf("rock 1 2, rock 2, rock 1", level.grid));
}

TEST(ContestFile, AssumesRocksOnlyForAGridOfDots) {
  const Contest dots = parseContest("1 1 . 0", "in.txt");
  EXPECT_EQ(dots.kind, ContestKind::Rocks);
  EXPECT_TRUE(dots.kindAssumed);
  EXPECT_FALSE(parseContest("1 1 X 0", "in.txt").kindAssumed);
  EXPECT_FALSE(parseContest("1 1 . 0", "in.txt", ContestKind::Rocks).kindAssumed);
}

TEST(ContestFile, ReadsEitherCaseOnceTheKindIsStated) {
  EXPECT_EQ(read("1 2 xX 0", ContestKind::Minerals).grid, gridOf("**"));
  EXPECT_EQ(read("1 4 xXoO 0", ContestKind::Rocks).grid, gridOf("##oo"));
}

TEST(ContestFile, ReadsTheSameHoweverItWasSaved) {
  for (const char* name : {"minerals.txt", "rocks.txt"}) {
    const std::string tidy = fixtureText(name);
    for (const char* lineEnd : {"\r\n", "\r", " ", "\t", " \n\n  "})
      EXPECT_EQ(read(replaced(tidy, "\n", lineEnd)), read(tidy));
    EXPECT_EQ(read("\xEF\xBB\xBF" + tidy), read(tidy));
    EXPECT_EQ(read("\n\n" + std::string(trimmed(tidy))), read(tidy));
  }
}

TEST(ContestFile, NamesTheLineAndCauseOfAMistake) {
  expectRefusal("", 1, "the file ends before the number of rows");
  expectRefusal("format = 1", 1, "which begins a contest file");
  expectRefusal("0 3\n", 1, "has no cells");
  expectRefusal("2 3\n...\n..\n0", 3, "this row has 2 cells");
  expectRefusal("2 3\n...\n....\n0", 3, "this row has 4 cells");
  expectRefusal("3 3\n...\n...\n1\n1", 4, "ends after 2 of its 3 rows");
  expectRefusal("2 3\n...\n.#.\n0", 3, "unknown character '#'");
  expectRefusal("1 1\nO\n0", 2, "unknown character 'O'", ContestKind::Minerals);
  expectRefusal("1 1\nX", 2, "ends before the number of rocks");
  expectRefusal("1 1\nX\n3\n1\n1", 5, "announces 3 and has 2");
  expectRefusal("1 1\nX\n1\n1\n1", 5, "unexpected '1'");
  expectRefusal("1 1\nX\n2\n1\n1.0", 5, "found '1.0'");
  expectRefusal("1 1\nx\n2\n1\n0", 5, "height 0 is outside");
  expectRefusal("1 1\nX\n1\n4294967297", 4, "column 4294967297 is outside");
}

TEST(ContestFile, PointsToAsWhereTheKindIsInDoubt) {
  expectRefusal("2 1\nx\nX\n0", 3, "--as");
  expectRefusal("1 2\nxO\n0", 2, "--as");
  expectRefusal("1 3\n.x.\n1\n3", 4, "--as rocks");
  expectRefusal("3 1\n.\n.\nX\n1\n3", 6, "--as minerals");
}

TEST(ContestFile, NamesTheLimitThatItIsPast) {
  expectRefusal("32769 1", 1, "limit of 32,768");
  expectRefusal("1 99999999999999999999", 1, "limit of 32,768");
  expectRefusal("8193 8192", 1, "limit of 67,108,864");
  expectRefusal("1 1\n.\n1000000001", 3, "limit of 1,000,000,000");
}

TEST(ContestFile, ReadsBackAnyGridThatItPrints) {
  forSeeds(300, [](Random& random) {
    const bool minerals = random.chance(1, 2);
    Grid grid(randomSize(random));
    for (Count cell = 0; cell < grid.size().cells(); ++cell) {
      const Cell other = random.chance(1, 2) ? Cell::Wall : Cell::Rock;
      grid.set(randomPoint(random, grid.size()), minerals ? Cell::Mineral : other);
    }
    const std::string size = std::to_string(grid.height()) + " " + std::to_string(grid.width());
    RC_ASSERT(read(size + "\n" + formatGrid(grid, Alphabet::Contest) + "0").grid == grid);
  });
}

}  // namespace
}  // namespace scree

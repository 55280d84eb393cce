// Colours, flips and painting behind, in moves and files; and a file's comments.
#include <gmock/gmock.h>

#include "engine/formats/comments.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

std::string objectionTo(const std::string& text) {
  try {
    parseLevel(text, "level");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

Dye dyeAt(const Grid& grid, int column, int height) {
  return grid.dye(grid.indexOf(pointAt(column, height)));
}

TEST(Colours, TravelWithTheirCellsAndStayInRubble) {
  const Level level =
      levelOf("... ... ... ...",
              "pieces fall, fill mineral:F00 1 4 1 4, blast 1 1 1, rock 3 of rock:0000ff");
  const Grid end = skip(level.grid, level.moves);
  EXPECT_EQ(end, gridOf("... ... ... o.o"));
  EXPECT_EQ(rgbOf(dyeAt(end, 1, 1)), 0xFF0000U);
  EXPECT_EQ(rgbOf(dyeAt(end, 3, 1)), 0x0000FFU);
}

TEST(Colours, SurviveFilesAndShareCodes) {
  forSeeds(100, [](Random& random) {
    Level level = randomLevel(random);
    level.grid = skip(level.grid, level.moves);
    const std::string text = formatLevel(level);
    for (const Level& back : {parseLevel(text, "level"), decodeShareCode(encodeShareCode(level))}) {
      RC_ASSERT(back.moves == level.moves);
      RC_ASSERT(sameWithDyes(back.grid, level.grid));
    }
  });
}

TEST(Colours, LeaveTheGridFreeToBeEditedButNotResized) {
  Level level = levelOf("... ...", "fill wall:00ff00 1 1 3 1");
  level.grid = skip(level.grid, std::exchange(level.moves, {}));
  const std::string text = formatLevel(level);
  ASSERT_THAT(text, HasSubstr("colours = "));
  const auto edited = [&](const std::string& from, const std::string& to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  const Grid holed = parseLevel(edited("\n###\n", "\n#.*\n"), "level").grid;
  EXPECT_EQ(dyeAt(holed, 2, 1), Dye::None);
  EXPECT_EQ(rgbOf(dyeAt(holed, 3, 1)), 0x00FF00U);
  EXPECT_THAT(objectionTo(edited("\n###\n", "\n###\n###\n")), HasSubstr("another size"));
  EXPECT_THAT(objectionTo(edited("\n###\n", "\n")), HasSubstr("another size"));
  EXPECT_THAT(objectionTo(edited("colours = '''\n", "colours = '''\nAAAA")), HasSubstr("damaged"));
}

TEST(Colours, ASlipInOneIsNamed) {
  const auto objection = [](const std::string& move) {
    return objectionTo("format = 2\nwidth = 3\nheight = 3\nmoves = '" + move + "'");
  };
  EXPECT_THAT(objection("fill rock:red 1 1 1 1"), HasSubstr("six hex digits"));
  EXPECT_THAT(objection("fill rock:#ff0000 1 1 1 1"), HasSubstr("with no '#'"));
  EXPECT_THAT(objection("rock 1 of water:ff0000"), HasSubstr("only a solid"));
}

TEST(Building, AFlipTurnsCellsOverAndBehindFillsOnlyEmptyOnes) {
  const Level flipped = levelOf("#.. .#. ..# oo#", "flip 1 1 3 4");
  EXPECT_EQ(skip(flipped.grid, flipped.moves), gridOf("..# .o# o#. #.."));
  const Level behind = levelOf("... *~#", "fill glass behind 1 1 3 2");
  EXPECT_EQ(skip(behind.grid, behind.moves), gridOf("ggg *~#"));
}

TEST(Comments, GoBackBesideTheirLinesOrBeforeTheNext) {
  const std::string typed =
      "# My level\nformat = 1 # the old one\ntitle = \"No. #1\"\n# top row first\n"
      "grid = \"#.#\" # walls\nmoves = '''\n# first\nLEFT   1 # misses\nrock 2 1 # respelt\n"
      "right 1\n'''\n# the end ''''\n";
  Level level = parseLevel(typed, "level");
  level.moves.emplace_back(Stick{Side::Left, Height(1)});
  const std::string saved = detail::withComments(formatLevel(level), detail::commentsIn(typed));
  EXPECT_EQ(parseLevel(saved, "level"), level);
  EXPECT_THAT(saved,
              testing::StartsWith("# My level\nformat = 1  # the old one\ntitle = \"No. #1\"\n"));
  EXPECT_THAT(saved, HasSubstr("# top row first\n# walls\ngrid = '''\n#.#\n"));
  EXPECT_THAT(
      saved,
      HasSubstr("# first\nleft 1  # misses\nrock 2\n# respelt\nright 1\nleft 1\n'''\n# the end"));
  EXPECT_EQ(detail::withComments(formatLevel(level), detail::commentsIn(saved)), saved);
  EXPECT_THAT(detail::commentsIn(formatLevel(level)), testing::IsEmpty());
}

TEST(Checkpoints, TheirFiguresAddUp) {
  forSeeds(100, [](Random& random) {
    const Level level = randomLevel(random);
    Simulation simulation(level.grid);
    for (const Move& move : level.moves) {
      simulation.apply(move);
      for (const Checkpoints* const stacks :
           {&simulation.pourPaths(), &simulation.avalanchePaths()}) {
        const CheckpointStats& stats = stacks->stats();
        Count held = 0;
        for (int column = 1; column <= level.grid.width(); ++column)
          held += std::ssize(stacks->stackOf(Column(column)).checkpoints);
        RC_ASSERT(held == static_cast<Count>(stacks->totalDepth()));
        RC_ASSERT(held == stats.started + stats.pushes - stats.pops - stats.discarded);
      }
    }
  });
}

}  // namespace
}  // namespace scree

// Puzzles with ink: a pen's line, what a drawing costs, the referee, the search and the file.
#include "engine/puzzle/ink.hpp"

#include <gmock/gmock.h>

#include "engine/scree.hpp"
#include "engine/world/drawing.hpp"
#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/texts.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

constexpr const char* twoColours = R"(format = 3
grid = """
.........
.........
.........
.........
#..#.....
#..#ddddd
"""
moves = """
taps 5 5 6 count 2 of rock:ff0000
taps 5 5 6 count 2 of rock:0000ff
"""
solution = "line wall behind 6 5 4 3"

[budget]
ink = 5
par = 3
regions = [[4, 3, 8, 5]]
glass = false

[[goals]]
kind = "rock"
cells = [[2, 1, 3, 2]]
count = 2
colour = "0000ff"
)";

Paint anyDrawing(Random& random, Size size) {
  Paint drawing;
  for (int strokes = random.between(1, 5); strokes > 0; --strokes) {
    std::vector<Point> points(static_cast<std::size_t>(random.between(1, 4)));
    for (Point& point : points) point = randomPoint(random, size);
    drawing.shapes.emplace_back(
        strokeOf(pens.at(static_cast<std::size_t>(random.between(0, 2))), points));
  }
  return drawing;
}

Paint drawingOf(const Level& level, const std::string& move) {
  return std::get<Paint>(movesOf(move, level.grid).front());
}

TEST(Ink, ALineHasOneCellForEachStepOfItsLongerSideAndNoGap) {
  forSeeds(200, [](Random& random) {
    Grid grid({40, 30});
    const Point from = randomPoint(random, grid.size());
    const Point to = randomPoint(random, grid.size());
    const Rect box = Rect::between(from, to);
    for (const Span span : spansOf(strokeOf(Cell::Wall, {from, to}), grid))
      grid.fill(span, Cell::Wall);
    RC_ASSERT(grid.count(Cell::Wall) == std::max(box.width(), box.height()));
    RC_ASSERT(grid[from] == Cell::Wall && grid[to] == Cell::Wall);
    for (Height height = box.low.height; height <= box.high.height; ++height)
      RC_ASSERT(countIn(grid, {{box.low.column, height}, {box.high.column, height}}, Cell::Wall) >
                0);
    for (Column column = box.low.column; column <= box.high.column; ++column)
      RC_ASSERT(countIn(grid, {{column, box.low.height}, {column, box.high.height}}, Cell::Wall) >
                0);
  });
}

TEST(Ink, ADrawingCostsTheCellsThatItChanges) {
  forSeeds(200, [](Random& random) {
    const Grid board = randomGrid(random, randomSize(random, 50), Palette::mixed(random));
    const Paint drawing = anyDrawing(random, board.size());
    Simulation painted(board);
    for (const AnyShape& stroke : drawing.shapes) painted.paint(stroke);
    std::map<Index, Cell> changed;
    for (Index at = 0; at < board.indexCount(); ++at) {
      if (painted.grid()[at] != board[at]) changed[at] = painted.grid()[at];
    }
    Budget budget;
    budget.ink = maxInk;
    RC_ASSERT(inkingOf(drawing, board, budget).cells == changed);
  });
}

TEST(Ink, OneRefereeJudgesEachDrawingAsThePlainRulesDo) {
  forSeeds(60, [](Random& random) {
    Level level = randomMixedLevel(random);
    level.puzzle = Puzzle{{{GoalKind::Keep, {level.grid.bounds()}, {}}}, {}, {}};
    level.puzzle->budget.ink = maxInk;
    Referee referee(level);
    Referee::Mark start;
    referee.mark(start);
    for (int tries = 0; tries < 3; ++tries) {
      const Paint drawing = anyDrawing(random, level.grid.size());
      referee.goBack(start);
      referee.play(drawing);
      const std::vector<Move> moves = withDrawing(level.moves, drawing);
      RC_ASSERT(sameWithDyes(referee.grid(), rules::play(level.grid, moves)));
      RC_ASSERT(drawingIn(moves, level.moves) == drawing);
      RC_ASSERT(movesOf(formatMove(drawing, level.grid.size()), level.grid) ==
                std::vector<Move>{drawing});
    }
  });
}

TEST(Ink, AGoalCountsOnlyItsOwnColour) {
  const Level level = parseLevel(twoColours, "ink.toml");
  EXPECT_EQ(scoreOfSolution(level), 3);
  const Level other = parseLevel(replaced(twoColours, "\"0000ff\"", "\"#ff0000\""), "ink.toml");
  EXPECT_THAT(faultInSolution(other).value_or(""), HasSubstr("goal 1 has 0 of the 2"));
}

TEST(Ink, TheBudgetNamesWhatItForbids) {
  const Level level = parseLevel(twoColours, "ink.toml");
  const auto objectionTo = [&](const std::string& move) {
    return Referee(level).objection(movesOf(move, level.grid).front()).value_or("allowed");
  };
  EXPECT_EQ(objectionTo("line wall 4 3 8 3"), "allowed");
  EXPECT_THAT(objectionTo("line wall 4 3 8 3 8 4"), HasSubstr("takes 6 ink, and there is 5"));
  EXPECT_THAT(objectionTo("line wall 3 3 4 3"), HasSubstr("marked regions"));
  EXPECT_THAT(objectionTo("line glass 4 3 5 3"), HasSubstr("no pen for glass"));
  EXPECT_THAT(objectionTo("fill rock 4 3 5 3"), HasSubstr("no pen for rock"));
  EXPECT_THAT(objectionTo("left 2"), HasSubstr("played by drawing"));
  EXPECT_EQ(inkingOf(drawingOf(level, "fill wall 1 1 1 2"), level.grid, level.puzzle->budget).ink(),
            0);
}

TEST(Ink, TheSearchFindsAWinAndProvesNothing) {
  Level level = parseLevel(twoColours, "ink.toml");
  level.puzzle->solution.clear();
  int asked = 0;
  const SolverResult found = solve(level, {}, {.outOfTime = [&] { return ++asked > 4000; }});
  EXPECT_EQ(found.outcome, SolverResult::Outcome::OutOfTime);
  level.puzzle->solution = found.bestKnown;
  EXPECT_EQ(scoreOfSolution(level), found.leastInk);
  EXPECT_LE(found.leastInk, 3);
}

TEST(Ink, AFileKeepsItAndASlipIsNamed) {
  const Level level = parseLevel(twoColours, "ink.toml");
  EXPECT_EQ(parseLevel(formatLevel(level), "ink.toml"), level);
  const auto refusalWith = [](const char* from, const char* to) {
    return refusalOf([&] { parseLevel(replaced(twoColours, from, to), "ink.toml"); });
  };
  EXPECT_THAT(refusalWith("ink = 5\n", ""), HasSubstr("'regions' needs 'ink'"));
  EXPECT_THAT(refusalWith("par = 3", "par = 6"), HasSubstr("more than the budget's 'ink'"));
  EXPECT_THAT(refusalWith("par = 3", "bombs = 1"), HasSubstr("leave out 'bombs'"));
  EXPECT_THAT(refusalWith("par = 3", "wall = false\ndig = false"), HasSubstr("at least one of"));
  EXPECT_THAT(refusalWith("8, 5]]", "8, 7]]"), HasSubstr("outside the world"));
  EXPECT_THAT(refusalWith("kind = \"rock\"", "kind = \"water\""),
              HasSubstr("only a goal for a solid"));
}

}  // namespace
}  // namespace scree

// Goals, budgets, the solver and hints.
#include <gmock/gmock.h>

#include <set>

#include "tests/support/property.hpp"

namespace scree {
namespace {

using Outcome = SolverResult::Outcome;
using testing::HasSubstr;
using testing::Optional;

Level puzzleOf(const std::string& rows, std::vector<Goal> goals, int actions) {
  Level level = levelOf(rows);
  level.puzzle = Puzzle{std::move(goals), {}, {}};
  level.puzzle->budget.actions = actions;
  return level;
}

/// Two necks hold a bar; it must land without losing a cell of itself.
Level hangingBar() {
  return puzzleOf("##### .*.*. .***. ..... .....", {{GoalKind::Mineral, {rectAt(2, 1, 4, 1)}, {}}},
                  3);
}

std::vector<Move> everyAction(const Level& level) {
  std::vector<Move> actions;
  for (int y = 1; y <= level.grid.height(); ++y) {
    for (const Side side : {Side::Left, Side::Right}) actions.emplace_back(Stick{side, Height(y)});
    for (int x = 1; x <= level.grid.width() && level.puzzle->budget.pour > 0; ++x) {
      actions.emplace_back(Pour::at(pointAt(x, y), level.puzzle->budget.pour));
    }
  }
  return actions;
}

/// Tries every list of exactly `more` further actions, each on a fresh referee.
bool bruteForceWins(const Level& level, std::vector<Move>& played, int more) {
  Referee referee(level);
  for (const Move& move : played) referee.play(move);
  if (more == 0) return referee.won();
  return std::ranges::any_of(everyAction(level), [&](const Move& move) {
    if (referee.objection(move)) return false;
    played.push_back(move);
    const bool wins = bruteForceWins(level, played, more - 1);
    played.pop_back();
    return wins;
  });
}

Level randomPuzzle(Random& random) {
  const Size size{random.between(2, 4), random.between(2, 4)};
  Level level;
  level.grid = Grid(size);
  for (Count cell = 0; cell < size.cells(); ++cell) {
    level.grid.set(randomPoint(random, size),
                   random.chance(3, 4) ? Cell::Mineral : randomMaterial(random));
  }
  Puzzle& puzzle = level.puzzle.emplace();
  for (int goals = random.between(1, 3); goals > 0; --goals) {
    const Point cell = randomPoint(random, size);
    const GoalKind kind = goals == 1 && random.chance(1, 2)
                              ? GoalKind::Clear
                              : static_cast<GoalKind>(random.between(0, 3));
    puzzle.goals.push_back(
        {kind, {Rect{cell, cell.moved(random.between(0, 1), 0)}.clipped(size.bounds())}, {}});
  }
  puzzle.budget.actions = 3;
  puzzle.budget.sides = static_cast<Sides>(random.between(0, 4));
  puzzle.budget.pour = random.between(0, 2);
  if (random.chance(1, 2)) puzzle.budget.spouts = {randomPoint(random, size)};
  return level;
}

TEST(Solver, AgreesWithBruteForceOnTinyLevels) {
  int cases = 0;
  int longSolutions = 0;
  forSeeds(400, [&](Random& random) {
    ++cases;
    Level level = randomPuzzle(random);
    RC_LOG() << level;
    std::vector<Move> played;
    int shortest = 1;
    while (shortest <= 3 && !bruteForceWins(level, played, shortest)) ++shortest;
    const SolverResult result = solve(level, {}, {});
    RC_ASSERT(result.outcome == (shortest > 3 ? Outcome::Impossible : Outcome::Solved));
    if (shortest > 3) return;
    longSolutions += shortest > 1 ? 1 : 0;
    RC_ASSERT(std::ssize(result.solution) == shortest);
    level.puzzle->solution = result.solution;
    RC_ASSERT(!faultInSolution(level));
  });
  EXPECT_GT(longSolutions, cases / 20);
}

/// Breadth first, over every state that there is.
std::optional<int> parByVisitingAll(const Level& level) {
  std::set<Referee::Key> seen;
  const std::vector<Move> actions = everyAction(level);
  for (std::vector<std::vector<Move>> ways(1); !ways.empty();) {
    for (const std::vector<Move>& way : std::exchange(ways, {})) {
      for (const Move& move : actions) {
        Referee referee(level);
        for (const Move& played : way) referee.play(played);
        if (referee.objection(move)) continue;
        referee.play(move);
        if (referee.won()) return referee.spent();
        if (seen.insert(referee.key()).second) ways.emplace_back(way).push_back(move);
      }
    }
  }
  return std::nullopt;
}

TEST(Solver, PassesOverNoWinAmongThickShapes) {
  int longSolutions = 0;
  forSeeds(600, [&](Random& random) {
    const Size size{random.between(4, 7), random.between(4, 6)};
    const auto box = [&] {
      return Rect::between(randomPoint(random, size), randomPoint(random, size));
    };
    Level level;
    level.grid = Grid(size);
    for (int shapes = random.between(1, 3); shapes > 0; --shapes) {
      const Rect shape = box();
      level.grid.fill(shapes > 1 ? shape : rectAt(2, 3, random.between(2, 4), size.height),
                      shapes == 1 || random.chance(1, 2)
                          ? Cell::Mineral
                          : randomMaterial(random, Palette::mixed(random)));
    }
    level.grid.fill(rectAt(1, size.height, size.width, size.height), Cell::Wall);
    Puzzle& puzzle = level.puzzle.emplace();
    puzzle.goals = {{GoalKind::Mineral, {rectAt(1, 1, size.width, 1)}, random.between(1, 3)}};
    if (random.chance(1, 3))
      puzzle.goals.push_back({static_cast<GoalKind>(random.between(0, 3)), {box()}, 1});
    puzzle.budget.actions = 5;
    puzzle.budget.sides = static_cast<Sides>(random.between(0, 3));
    RC_LOG() << level;
    const std::optional<int> par = parByVisitingAll(level);
    const SolverResult result = solve(level, {}, {});
    RC_ASSERT(result.outcome == (par ? Outcome::Solved : Outcome::Impossible));
    RC_ASSERT(std::ssize(result.solution) == par.value_or(0));
    longSolutions += par > 2 ? 1 : 0;
  });
  EXPECT_GT(longSolutions, 5);
}

TEST(Solver, CutsAThickThreadAfterFewTries) {
  for (const int thickness : {5, 12}) {
    Level level;
    level.grid = Grid({256, 132});
    level.grid.fill(rectAt(60, 118, 190, 122), Cell::Wall);
    level.grid.fill(rectAt(120, 70, 119 + thickness, 117), Cell::Mineral);
    level.grid.fill(rectAt(96, 56, 160, 69), Cell::Mineral);
    level.puzzle = Puzzle{{{GoalKind::Mineral, {rectAt(100, 1, 150, 4)}, 50}}, {}, {}};
    const SolverResult result = solve(level, {}, {});
    EXPECT_EQ(std::ssize(result.solution), thickness);
    EXPECT_LT(result.actionsTried, 10'000);
  }
}

TEST(Solver, FindsASolutionHundredsOfActionsLong) {
  Level level =
      puzzleOf(std::string(400, '*'), {{GoalKind::Clear, {rectAt(1, 1, 400, 1)}, {}}}, 400);
  level.puzzle->budget.sides = Sides::Alternate;
  EXPECT_EQ(solve(level, {}, {}).solution.size(), 400U);
}

TEST(Solver, SaysWhichLimitRanOut) {
  EXPECT_EQ(solve(hangingBar(), {}, {1 << 20, [] { return true; }}).outcome, Outcome::OutOfTime);
  EXPECT_EQ(solve(hangingBar(), {}, {1000, {}}).outcome, Outcome::OutOfMemory);
}

TEST(Solver, WantsAnActionEvenIfTheGoalsHoldAtTheStart) {
  Level level = puzzleOf(". .", {{GoalKind::Clear, {rectAt(1, 1, 1, 1)}, {}}}, 2);
  level.puzzle->solution = solve(level, {}, {}).solution;
  EXPECT_EQ(level.puzzle->solution.size(), 1U);
  EXPECT_EQ(faultInSolution(level), std::nullopt);
  level.puzzle->budget.sides = Sides::None;
  level.puzzle->budget.pour = 1;
  EXPECT_EQ(solve(level, {}, {}).outcome, Outcome::Impossible);
  EXPECT_EQ(randomWins(level, 10, 1), 0);
}

TEST(Solver, AsksTheTimeBeforeEveryActionAndEveryRandomOne) {
  Level level;
  level.grid = Grid({300, 2});
  level.puzzle = Puzzle{{{GoalKind::Rock, {level.grid.bounds()}, {}}}, {}, {}};
  level.puzzle->budget.pour = 1;
  int asked = 0;
  const SolverLimits limits{std::size_t{1} << 30, [&] { return ++asked > 10; }};
  EXPECT_LE(solve(level, {}, limits).actionsTried, 10);
  asked = 0;
  EXPECT_EQ(detail::playAtRandom(level, 1'000'000, 1, limits).games, 0);
}

TEST(Solver, CountsTheWorldAndItsSettlingAgainstTheMemory) {
  Level level;
  level.grid = speckledGrid({512, 512});
  level.puzzle = Puzzle{{{GoalKind::Clear, {rectAt(1, 512, 1, 512)}, {}}}, {}, {}};
  for (const std::size_t mebibytes : {1U, 4U}) {
    const SolverResult result = solve(level, {}, {mebibytes << 20, {}});
    EXPECT_EQ(result.outcome, Outcome::OutOfMemory);
    EXPECT_EQ(result.ruledOut, -1);
  }
  EXPECT_EQ(solve(level, {}, {64U << 20, {}}).outcome, Outcome::Solved);
}

TEST(Referee, RemembersThatAKeptCellMovedThoughAnotherTookItsPlace) {
  Referee referee(puzzleOf("* * *", {{GoalKind::Keep, {rectAt(1, 2, 1, 2)}, {}}}, 1));
  EXPECT_TRUE(referee.won());
  referee.play(Stick{Side::Left, Height(1)});
  EXPECT_EQ(referee.grid()[pointAt(1, 2)], Cell::Mineral);
  EXPECT_TRUE(referee.spoiled());
}

TEST(Referee, JudgesAfterTheLevelsOwnMovesAndCountsOverlapsOnce) {
  Level level =
      puzzleOf("... .#.", {{GoalKind::Rock, {rectAt(1, 1, 3, 1), rectAt(1, 1, 1, 1)}, {}}}, 1);
  level.moves = movesOf("rock 1", level.grid);
  const Referee referee(level);
  EXPECT_EQ(referee.progress(0, referee.grid()).have, 1);
  EXPECT_EQ(referee.progress(0, referee.grid()).need, 2);
}

TEST(Referee, FindsTheFaultInASolution) {
  Level level = hangingBar();
  const auto faultWith = [&](const std::string& moves) {
    level.puzzle->solution = movesOf(moves, level.grid);
    return faultInSolution(level);
  };
  EXPECT_EQ(faultWith("left 4, left 4"), std::nullopt);
  EXPECT_THAT(faultWith(""), Optional(HasSubstr("no solution")));
  EXPECT_THAT(faultWith("left 4"), Optional(HasSubstr("loses")));
  EXPECT_THAT(faultWith("left 1, left 1, left 4, left 4"), Optional(HasSubstr("overspends")));
  EXPECT_THAT(faultWith("rock 1"), Optional(HasSubstr("no rocks")));
  EXPECT_THAT(faultWith("fill mineral 2 1 4 1"), Optional(HasSubstr("building")));
  level.puzzle->budget.sides = Sides::Alternate;
  EXPECT_THAT(faultWith("left 4, left 4"), Optional(HasSubstr("from the right")));
}

TEST(Hints, GiveTheNextMoveOrHowFarToUndo) {
  const Level level = hangingBar();
  const auto hintAfter = [&](const std::string& moves) {
    return findHint(level, movesOf(moves, level.grid), {});
  };
  EXPECT_EQ(hintAfter("right 4").value().next, Move(Stick{Side::Left, Height(4)}));
  EXPECT_EQ(hintAfter("left 4, left 3, left 1").value().undo, 2);
  EXPECT_FALSE(hintAfter("left 4, left 4"));
}

TEST(Hints, FallBackOnTheStoredSolutionWhenTimeRunsOut) {
  Level level = hangingBar();
  level.puzzle->solution = movesOf("left 4, left 4", level.grid);
  const Hint hint =
      findHint(level, movesOf("right 4", level.grid), {1 << 20, [] { return true; }}).value();
  EXPECT_EQ(hint.undo, 1);
  EXPECT_FALSE(hint.proven);
}

Level puzzleFrom(std::string rows, const std::string& rest) {
  std::ranges::replace(rows, ' ', '\n');
  return parseLevel("format = 2\ngrid = '''\n" + rows + "\n'''\n" + rest, "puzzle.toml");
}

TEST(MixedPuzzle, CountsEachKindOfStickAgainstItsOwnBudget) {
  const Level level = puzzleFrom("w.* w.* w.*",
                                 "[budget]\nsticks = 0\ntorches = 1\nbombs = 1\nblast = 2\n"
                                 "[[goals]]\nkind = 'clear'\ncells = [[3, 3, 3, 3], [1, 1, 1, 1]]");
  EXPECT_EQ(parseLevel(formatLevel(level), "again.toml").puzzle, level.puzzle);
  Referee referee(level);
  const auto objectionTo = [&](const char* move) {
    return referee.objection(movesOf(move, level.grid).front()).value_or("");
  };
  EXPECT_EQ(objectionTo("left 1"), "this puzzle allows no plain sticks");
  EXPECT_EQ(objectionTo("bomb left 1 3"), "a bomb here has a radius of 2");
  EXPECT_EQ(objectionTo("torch left 1"), "");
  referee.play(movesOf("torch left 1", level.grid).front());
  EXPECT_EQ(objectionTo("torch right 1"), "there are no more torches");
  EXPECT_EQ(objectionTo("bomb right 1 2"), "");
}

TEST(MixedPuzzle, WhatIsToBeKeptIsLostIfItBurnsOrFlowsAway) {
  for (const char* const rows : {"#... www# .###", "#... *~~# .###"}) {
    Referee referee(puzzleFrom(
        rows, "[budget]\ntorches = 1\n[[goals]]\nkind = 'keep'\ncells = [[2, 2, 3, 2]]"));
    EXPECT_FALSE(referee.spoiled()) << rows;
    referee.play(Stick{Side::Left, Height(2), Stick::Torch{}});
    EXPECT_TRUE(referee.spoiled()) << rows;
  }
}

}  // namespace
}  // namespace scree

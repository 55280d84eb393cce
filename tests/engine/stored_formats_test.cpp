// Files of format 1, which every later version must open. Add fixtures; never change one.
#include <gtest/gtest.h>

#include "tests/support/texts.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

TEST(StoredFormats, ALevelPlaysToTheSameEnd) {
  const Level level = loadLevel(fixture("level-1.toml"));
  EXPECT_EQ(level.title, "종유석 café");
  EXPECT_EQ(level.description, "Every material, and every form of move.");
  EXPECT_EQ(level.moves.size(), 12U);
  EXPECT_EQ(skip(level.grid, level.moves),
            gridOf("..###### ##...... ........ ...oo... oo***ooo oo.o.ooo"));
}

TEST(StoredFormats, APuzzleKeepsItsTermsAndItsSolution) {
  const Level level = loadLevel(fixture("puzzle-1.toml"));
  const Puzzle puzzle{{{GoalKind::Mineral, {rectAt(2, 1, 4, 1)}, {}},
                       {GoalKind::Rock, {rectAt(5, 1, 5, 1), rectAt(6, 1, 6, 2)}, 2},
                       {GoalKind::Clear, {rectAt(1, 3, 4, 4)}, {}},
                       {GoalKind::Keep, {rectAt(7, 1, 7, 1)}, {}}},
                      {4, 3, Sides::Alternate, 2, {pointAt(5, 4), pointAt(7, 5)}, false},
                      movesOf("left 4, right 4, drop 5 4 2", level.grid)};
  EXPECT_EQ(level.puzzle, puzzle);
  EXPECT_EQ(faultInSolution(level), std::nullopt);
}

TEST(StoredFormats, ASaveResumesInTheMiddleOfItsPour) {
  Session session(loadLevel(fixture("save-1.toml")));
  session.resume();
  EXPECT_EQ(session.position(), (Position{1, 3}));
  EXPECT_EQ(session.reached(), (Position{3, 0}));
  EXPECT_EQ(session.grid(), gridOf("..... ..... #.... #ooo."));
  EXPECT_EQ(session.moves().size(), 4U);
  EXPECT_EQ(session.level().moves, movesOf("fill wall 1 1 1 2", session.grid()));
}

TEST(StoredFormats, AShareCodeHoldsTheSave) {
  EXPECT_EQ(loadLevel(fixture("share-code-1.txt")), loadLevel(fixture("save-1.toml")));
}

}  // namespace
}  // namespace scree

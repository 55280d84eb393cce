// The heavy stick: its bite, its text, and its place in a puzzle's budget.
#include <gmock/gmock.h>

#include "engine/puzzle/solver.hpp"
#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"

namespace scree {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The result by the fast paths, which must be that of the plain rules too.
Grid bitten(const std::string& rows, const std::string& moves) {
  const Grid grid = gridOf(rows, builtInMaterials(3, Pieces::Fall));
  Grid result = skip(grid, movesOf(moves, grid));
  EXPECT_EQ(result, rules::play(grid, movesOf(moves, grid)));
  return result;
}

TEST(HeavyStick, TakesARoundBiteFromTheStruckCellOnward) {
  const std::string block = "######## .******. .******. .******. .******. .******. .******.";
  EXPECT_EQ(bitten(block, "heavy left 4 5"),
            gridOf("######## .*...**. ......*. ......*. ......*. .*...**. .******."));
  EXPECT_EQ(bitten(block, "heavy right 4 4"),
            gridOf("######## .******. .**..... .**..... .**..... .******. .******."));
  EXPECT_EQ(bitten(block, "heavy left 4 1"), bitten(block, "left 4"));
}

TEST(HeavyStick, CutsAThreadAsThickAsItsSizeAndCountsEachCell) {
  for (const int size : {2, 3, 8, 61, maxBite}) {
    Grid grid({size + 2, 2 * size + 2});
    grid.fill(rectAt(2, 1, size + 1, grid.height() - 1), Cell::Mineral);
    grid.fill(rectAt(1, grid.height(), size + 2, grid.height()), Cell::Wall);
    Simulation simulation(grid);
    simulation.apply(Stick{Side::Right, Height(size), Stick::Heavy{size}});
    const Grid& after = simulation.grid();
    EXPECT_EQ(countIn(after, rectAt(1, size, size + 2, size), Cell::Mineral), 0) << size;
    EXPECT_EQ(simulation.tally().mineralsBroken,
              grid.count(Cell::Mineral) - after.count(Cell::Mineral));
  }
}

TEST(HeavyStick, BitesOnlyWhatIsJoinedAndIsOtherwiseAPlainStick) {
  EXPECT_EQ(bitten("*#** w#** *#**", "heavy left 2 5"), gridOf(".#** .#** .#**"));
  EXPECT_EQ(bitten("*o**", "heavy left 1 9"), gridOf(".o**"));
  for (const char* const rows : {"o**", "#**", "p**", "..."})
    EXPECT_EQ(bitten(rows, "heavy left 1 9"), bitten(rows, "left 1")) << rows;
}

TEST(HeavyStick, NeedsFormatThreeAndASizeWithinTheLimit) {
  const auto refusal = [](const std::string& text) {
    return refusalOf([&] { parseLevel("width = 2\nheight = 2\n" + text, "a.toml"); });
  };
  EXPECT_THAT(refusal("format = 2\nmoves = 'heavy left 1 2'"), HasSubstr("needs 'format = 3'"));
  EXPECT_THAT(refusal("format = 3\nmoves = 'heavy left 1 0'"), HasSubstr("limit of 512"));
  EXPECT_THAT(refusal("format = 3\nmoves = 'heavy left 1 513'"), HasSubstr("limit of 512"));
  const std::string goal = "\n[[goals]]\nkind = 'clear'\ncells = [[1, 1, 1, 1]]";
  EXPECT_THAT(refusal("format = 2\n[budget]\nheavies = 1" + goal), HasSubstr("needs 'format = 3'"));
  EXPECT_THAT(refusal("format = 3\n[budget]\nbite = 2" + goal), HasSubstr("needs 'heavies'"));

  Level older;
  older.grid = gridOf("**", builtInMaterials(2));
  older.moves = movesOf("heavy right 1 512", older.grid);
  EXPECT_THAT(formatLevel(older), StartsWith("format = 3\nrules = 2\n"));
  EXPECT_EQ(parseLevel(formatLevel(older), "a.toml").moves, older.moves);
}

Level thickThreadPuzzle(const std::string& goals) {
  return parseLevel(
      "format = 3\npieces = 'fall'\ngrid = "
      "\"\"\"\n#####\n.***.\n.***.\n.***.\n.***.\n.***.\n#...#\n#...#\n\"\"\"\n"
      "[budget]\nactions = 2\nheavies = 1\nbite = 3\n" +
          goals,
      "puzzle.toml");
}

TEST(HeavyStick, HasABudgetOfItsOwnWhichTheSolverUses) {
  const Level level = thickThreadPuzzle("[[goals]]\nkind = 'mineral'\ncells = [[2, 1, 4, 1]]");
  EXPECT_EQ(parseLevel(formatLevel(level), "again.toml").puzzle, level.puzzle);
  const std::optional<Hint> hint = findHint(level, {}, {});
  ASSERT_TRUE(hint && hint->next);
  EXPECT_EQ(std::get<Stick>(*hint->next).kind, Stick::Kind(Stick::Heavy{3}));

  Referee referee(level);
  const auto moveOf = [&](const char* text) { return movesOf(text, level.grid).front(); };
  EXPECT_EQ(referee.objection(moveOf("heavy left 5 4")), "a heavy stick here has a size of 3");
  referee.play(moveOf("heavy left 5 3"));
  EXPECT_TRUE(referee.won());
  EXPECT_EQ(referee.objection(moveOf("heavy left 7 3")), "there are no more heavy sticks");
  EXPECT_EQ(referee.objection(moveOf("left 7")), std::nullopt);
}

TEST(HeavyStick, SpoilsWhatIsToBeKeptAnywhereInItsBite) {
  Referee referee(thickThreadPuzzle("[[goals]]\nkind = 'keep'\ncells = [[4, 4, 4, 4]]"));
  referee.play(Stick{Side::Left, Height(3), Stick::Heavy{3}});
  EXPECT_TRUE(referee.spoiled());
}

}  // namespace
}  // namespace scree

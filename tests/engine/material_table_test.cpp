// The rules and the fast paths know a material only by its row in the level's table.
#include <gmock/gmock.h>

#include "tests/engine/comparing.hpp"
#include "tests/support/made_up.hpp"

namespace scree {
namespace {

/// The end of a world of made-up materials, which both the plain rules and skip must give.
std::string endOfMadeUp(const std::string& rows, const std::string& moves = "") {
  Random random(1);
  const Grid grid = gridOf(rows, *madeUpMaterials(random));
  const Grid end = skip(grid, movesOf(moves, grid));
  EXPECT_EQ(end, rules::play(grid, movesOf(moves, grid)));
  std::string text = formatGrid(end);
  std::ranges::replace(text, '\n', ' ');
  return std::string(trimmed(text));
}

TEST(MadeUp, ASecondAcidEatsOnlyWhatItsRowsName) {
  EXPECT_EQ(endOfMadeUp("e#e#e#a w#*#o#*"), ".#e#.#. .#*#.#.");
}

TEST(MadeUp, FireSpreadsThroughAnyFuelThatIsDry) {
  EXPECT_EQ(endOfMadeUp("twshht#", "torch left 1"), "......#");
  EXPECT_EQ(endOfMadeUp("tttb#", "torch left 1"), "..tb#");
  EXPECT_EQ(endOfMadeUp("#mt#"), "#m.#");
}

TEST(MadeUp, AGrainThatBurnsIsLitByATorchAndNotByAStick) {
  EXPECT_EQ(endOfMadeUp(".hh*", "left 1"), ".hh*");
  EXPECT_EQ(endOfMadeUp(".hh*", "torch left 1"), "...*");
}

TEST(MadeUp, ABlastLeavesEachRigidMaterialAsItsRowSays) {
  EXPECT_EQ(endOfMadeUp("cif*", "left 1"), ".nfo");
}

TEST(MadeUp, RubbleReactsWithALiquidThatSparedWhatShattered) {
  EXPECT_EQ(endOfMadeUp("*e#", "bomb left 1 1"), "..#");
}

TEST(MadeUp, AReactionLeavesItsProducts) {
  EXPECT_EQ(endOfMadeUp("#mb#"), "#f.#");
  EXPECT_EQ(endOfMadeUp("#m~#"), "#.o#");
}

TEST(MadeUp, GrainsSlideOffWhatIsSlipperyAndGoDownAnyDrain) {
  EXPECT_EQ(endOfMadeUp(".o.#o .i.#k"), "...#. oi.#k");
}

TEST(MadeUp, LiquidsLieByWeightWhateverTheirNumbers) {
  forSeeds(50, [](Random& random) {
    std::vector<Material> rows(builtInMaterials().rows().begin(),
                               builtInMaterials().rows().begin() + 4);
    for (int liquid = 1; liquid <= 31; ++liquid) {
      rows.push_back({cellOf(MaterialClass::Open, liquid), std::to_string(liquid),
                      static_cast<char>(-liquid), 1, random.between(1, 1000)});
    }
    const auto table = MaterialTable::make(rows, {}, 2);
    Grid grid({1, 31}, *table);
    for (int height = 1; height <= 31; ++height)
      grid.set(pointAt(1, height), cellOf(MaterialClass::Open, height));
    const Grid end = skip(grid, {});
    for (int height = 1; height < 31; ++height)
      RC_ASSERT((*table)[end[pointAt(1, height)]].weight >=
                (*table)[end[pointAt(1, height + 1)]].weight);
  });
}

TEST(MadeUp, TheFastPathsEqualThePlainRules) {
  forSeeds(1000, [](Random& random) {
    assertFastEqualsPlain(randomMixedLevel(random, Palette::madeUp(random)), random.chance(1, 2));
  });
}

TEST(BuiltIn, TheFastPathsEqualThePlainRulesWithEveryMaterial) {
  forSeeds(500, [](Random& random) {
    assertFastEqualsPlain(randomMixedLevel(random, Palette::from(builtInMaterials(), random)),
                          random.chance(1, 2));
  });
}

TEST(MadeUp, AWorldEndsTheSameUnderOtherNumbers) {
  forSeeds(300, [](Random& random) {
    Level level = randomMixedLevel(random);
    playByTheNewestRules(level);
    RC_LOG() << level;
    const Level other = translated(level, *renumberedMaterials(random));
    const std::string end = formatGrid(skip(level.grid, level.moves));
    RC_ASSERT(formatGrid(skip(other.grid, other.moves)) == end);
    RC_ASSERT(formatGrid(rules::play(other.grid, other.moves)) == end);
  });
}

TEST(MadeUp, GridsAndMovesComeBackFromText) {
  forSeeds(100, [](Random& random) {
    const Level level = randomMixedLevel(random, Palette::madeUp(random));
    const Size size = level.grid.size();
    RC_ASSERT(parseGrid({formatGrid(level.grid), "grid"}, level.materials()) == level.grid);
    const std::string moves = formatMoves(level.moves, size, level.materials());
    RC_ASSERT(parseMoves({moves, "moves"}, size, level.materials()) == level.moves);
  });
}

TEST(MadeUp, TheTableComesBackWithUndoAndIsUsedToLookAhead) {
  forSeeds(60, [](Random& random) {
    const Palette palette = Palette::madeUp(random);
    const Level level = randomMixedLevel(random, palette);
    Session session(level);
    session.open(levelOf("."));
    session.undo();
    RC_ASSERT(&session.level().materials() == palette.table.get());
    session.skip({});
    RC_ASSERT(session.grid() == rules::play(level.grid, level.moves));

    const Move move = randomMove(random, level.grid.size(), palette);
    Grid foreseen = session.grid();
    Foresight foresight(foreseen.size(), foreseen.materials());
    for (const Forecast::Change& change : foresight.look(session.tiles(), move).changes)
      foreseen.fill(change.cells, change.becomes);
    RC_ASSERT(foreseen == rules::play(session.grid(), {&move, 1}));
  });
}

TEST(MadeUp, TheSolverFindsTheStickThatSetsOffARigidCharge) {
  Random random(1);
  Level level;
  level.grid = gridOf("*c.i#", *madeUpMaterials(random));
  const Cell snow = level.materials().named("snow")->cell;
  level.puzzle = Puzzle{{{GoalKind::Rock, {rectAt(4, 1, 4, 1)}, {}, snow}}, {}, {}};
  EXPECT_EQ(solve(level, {}, {}).solution, movesOf("left 1, left 1", level.grid));
}

TEST(MaterialTable, PlaysTheManualsExample) {
  OwnMaterials own;
  const Cell lye = numberFor("lye", MaterialClass::Open, own);
  own.rows.push_back({.cell = lye, .name = "lye", .letter = '1', .weight = 120});
  own.reactions.push_back({lye, Cell::Wood});
  const Grid grid = parseGrid({"w1*", "example"}, *MaterialTable::with(own));
  EXPECT_EQ(formatGrid(skip(grid, {})), "..*\n");
}

TEST(MaterialTable, OfOlderFilesIsThatOfFormatTwo) {
  for (const char* const text : {"format = 1\nwidth = 1\nheight = 1", "2 2 .. X. 1 2"}) {
    const Level level = parseAny(text, "file");
    EXPECT_EQ(&level.materials(), &builtInMaterials(2));
    EXPECT_EQ(level.rulesFormat(), 2);
  }
}

TEST(MaterialTable, OfOtherNumbersIsNotSavedAsIfItWereBuiltIn) {
  Random random(1);
  Level level;
  level.grid = Grid({1, 1}, *renumberedMaterials(random));
  EXPECT_THROW(formatLevel(level), InputError);
}

TEST(MaterialTable, RefusesWhatTheRulesCannotPlayAndSaysWhy) {
  const auto refusal = [](const Material& row,
                          const std::vector<Reaction>& more = {}) -> std::string {
    std::vector<Material> rows = builtInMaterials().rows();
    rows.push_back(row);
    std::vector<Reaction> reactions = builtInMaterials().reactions();
    reactions.insert(reactions.end(), more.begin(), more.end());
    try {
      MaterialTable::make(rows, reactions, 2);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  };
  using testing::HasSubstr;
  const Cell grain = cellOf(MaterialClass::Grain, 9);
  const Cell liquid = cellOf(MaterialClass::Open, 1);
  const Material syrup{liquid, "syrup", '1', 1, 130};
  EXPECT_EQ(refusal(syrup, {{liquid, Cell::Rock, {Cell::Water}, {Cell::Wood}}}), "accepted");
  for (const Material& twin : {Material{Cell::Rock, "sugar", '1'}, Material{grain, "rock", '1'},
                               Material{grain, "sugar", 'O'}})
    EXPECT_THAT(refusal(twin), HasSubstr("has the same"));
  EXPECT_THAT(refusal({Cell::Outside, "void", '1'}), HasSubstr("'void' needs a number"));
  EXPECT_THAT(refusal({liquid, "syrup", '1'}), HasSubstr("needs a 'weight'"));
  EXPECT_THAT(refusal({.cell = grain, .swallows = true}), HasSubstr("fixed to swallow"));
  EXPECT_THAT(refusal({.cell = grain, .explodes = true}), HasSubstr("that burns to explode"));
  EXPECT_THAT(refusal({.cell = grain, .wets = true}), HasSubstr("must be a liquid"));
  EXPECT_THAT(refusal({.cell = cellOf(MaterialClass::Rigid, 9), .rubble = Cell::Powder}),
              HasSubstr("neither may burn"));
  EXPECT_THAT(refusal({.cell = grain, .leaves = Cell::Rock}), HasSubstr("that burns to leave"));
  EXPECT_THAT(refusal(syrup, {{liquid, Cell::Empty}}), HasSubstr("'empty' does not react"));
  EXPECT_THAT(refusal(syrup, {{liquid, liquid}}), HasSubstr("with itself"));
  EXPECT_THAT(refusal(syrup, {{liquid, grain}}), HasSubstr("its table lacks"));
  EXPECT_THROW(MaterialTable::make({}, {}, 2), InputError);
}

}  // namespace
}  // namespace scree

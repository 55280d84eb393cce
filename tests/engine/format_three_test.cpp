// What format 3 changes, and how a file says which rules it plays by.
#include <gmock/gmock.h>

#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"

namespace scree {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The result by the fast paths, which must be that of the plain rules too.
Grid resultUnder(int format, const std::string& rows, const std::string& moves) {
  const Grid grid = gridOf(rows, builtInMaterials(format));
  Grid result = skip(grid, movesOf(moves, grid));
  EXPECT_EQ(result, rules::play(grid, movesOf(moves, grid)));
  return result;
}

const char* const pipeBetweenPits =
    "#.#.......... "
    "#~#.#..#~#..# "
    "#~#.####~#### "
    "#~######~#... "
    "#~~~~~~~~#...";

TEST(FormatThree, WhatRisesThroughAPipeSpillsAtItsLipToBothSides) {
  EXPECT_EQ(resultUnder(3, pipeBetweenPits, "drop 2 5 2 of water"),
            gridOf("#.#.......... #~#.#.~#~#~.# #~#.####~#### #~######~#... #~~~~~~~~#..."));
}

TEST(FormatThree, InFormatTwoItStillAppearsInTheNearestPit) {
  EXPECT_EQ(resultUnder(2, pipeBetweenPits, "drop 2 5 1 of water"),
            gridOf("#.#.......... #~#.#..#~#..# #~#~####~#### #~######~#... #~~~~~~~~#..."));
}

TEST(FormatThree, WhatRisesOntoAFloorSpreadsFromThePipe) {
  EXPECT_EQ(resultUnder(3, "#~#....... #~####~### #~~~~~~###", "drop 2 3 2 of water"),
            gridOf("#~#...~~.. #~####~### #~~~~~~###"));
}

TEST(FormatThree, ADropReactsOnItsWayFromThePipeToTheLip) {
  EXPECT_EQ(resultUnder(3, "#.#..... #a#a#*#. #aaa###.", "drop 2 3 of acid").count(Cell::Mineral),
            0);
}

TEST(FormatThree, LiquidPushedAsideUnderARoofStaysInItsOwnPool) {
  // The rock rolls under the roof. Format 2 sends the oil up to where the rock set out.
  const std::string rows = "..... ##.g. ##.#. #==#. #=o#.";
  EXPECT_EQ(resultUnder(3, rows, "drop 4 5"), gridOf("..... ##.g. ##=#. #==#. #oo#."));
  EXPECT_EQ(resultUnder(2, rows, "drop 4 5"), gridOf("..... ##.g. ##.#. #==#. #oo#="));
}

TEST(FormatThree, LiquidPushedAsideUnderARoofRisesToTheNearestColumn) {
  // By the way through the water, the left arm is nearer, and format 2 takes that.
  const std::string rows = ".#.## ~#~~~ ~###~ ~###~ ~~~~~";
  EXPECT_EQ(resultUnder(3, rows, "drop 3 1"), gridOf(".#~## ~#~~~ ~###~ ~###~ ~~o~~"));
  EXPECT_EQ(resultUnder(2, rows, "drop 3 1"), gridOf("~#.## ~#~~~ ~###~ ~###~ ~~o~~"));
}

TEST(FormatThree, AFallingMassDoesNotTurnAsideInMidAir) {
  const auto pastTheLedge = [](int format) {
    const Grid result =
        resultUnder(format, "....~~~. ....~~~. ..##.... ..#..... ..#..... ..#.....", "");
    return countIn(result, {pointAt(1, 1), pointAt(2, 6)}, Cell::Water);
  };
  EXPECT_EQ(pastTheLedge(3), 0);
  EXPECT_GT(pastTheLedge(2), 0);
}

TEST(FormatThree, ATankWithAHoleInItsFloorStillLeaksByOneInItsSide) {
  const Grid result =
      resultUnder(3, "...#~~~# ....~~~# ...#~~~# ...##.## ...#.... ...#.... ...#....", "");
  EXPECT_GT(countIn(result, {pointAt(1, 1), pointAt(3, 7)}, Cell::Water), 0);
}

Grid afterAMassFalls(int format, const std::string& mass, const std::string& bed) {
  const Grid grid({40, 30}, builtInMaterials(format));
  const std::vector<Move> moves =
      movesOf("fill " + bed + " 1 1 40 8\nfill " + mass + " 19 12 22 29", grid);
  Grid result = skip(grid, moves);
  EXPECT_EQ(result, rules::play(grid, moves));
  return result;
}

TEST(FormatThree, LavaThatFallsInALakeHeapsUpWhereItFalls) {
  const Rect under{pointAt(9, 1), pointAt(32, 30)};
  EXPECT_EQ(countIn(afterAMassFalls(3, "lava", "water"), under, Cell::Rock), 4 * 18);
  EXPECT_LT(countIn(afterAMassFalls(2, "lava", "water"), under, Cell::Rock), 4 * 18);
}

TEST(FormatThree, FrothFlowsByThePlainRulesOnEitherSideOfTheLongestListThatAReactionEnds) {
  forSeeds(12, [](Random& random) {
    Grid grid({60, random.between(30, 70)});
    for (Point cell = pointAt(1, 1); cell.height <= grid.top(); ++cell.height) {
      for (cell.column = Column(1); cell.column.value <= grid.width(); ++cell.column) {
        if (random.chance(1, 2)) grid.set(cell, random.chance(1, 2) ? Cell::Lava : Cell::Oil);
        if (random.chance(1, 30)) grid.set(cell, Cell::Water);
      }
    }
    RC_ASSERT(skip(grid, {}) == rules::play(grid, {}));
  });
}

TEST(FormatThree, AFileKeepsItsRulesWhenItIsWrittenAgain) {
  const auto again = [](const std::string& heading, const std::string& moves = "") {
    const Level level = parseLevel(heading + "\nwidth = 2\nheight = 2\n" + moves, "a.toml");
    EXPECT_EQ(&parseLevel(formatLevel(level), "b.toml").materials(), &level.materials());
    return formatLevel(level);
  };
  EXPECT_THAT(again("format = 3"), StartsWith("format = 3\nwidth"));
  EXPECT_THAT(again("format = 3\npieces = 'Fall'"), StartsWith("format = 3\npieces = \"fall\"\n"));
  EXPECT_THAT(again("format = 2"), StartsWith("format = 1\nwidth"));
  EXPECT_THAT(again("format = 2", "moves = 'rules 3'"), StartsWith("format = 3\nrules = 2\n"));
}

TEST(FormatThree, SlipsInTheRulesNameTheirCause) {
  const auto refusal = [](const std::string& heading) {
    return refusalOf([&] { parseLevel(heading + "\nwidth = 2\nheight = 2\n", "a.toml"); });
  };
  EXPECT_THAT(refusal("format = 2\npieces = 'fall'"), HasSubstr("needs 'format = 3'"));
  EXPECT_THAT(refusal("format = 3\npieces = 'roll'"), HasSubstr("tumble"));
  EXPECT_THAT(refusal("format = 3\nrules = 2\npieces = 'fall'"), HasSubstr("always fall"));
  EXPECT_THAT(refusal("format = 3\nmoves = 'rules 2'"), HasSubstr("can change to are 3"));
}

Session olderSandbox() {
  Level level;
  level.grid = gridOf(pipeBetweenPits, builtInMaterials(2));
  level.moves = movesOf("drop 2 5 of water", level.grid);
  Session session(level, {}, {}, {.takesNewRules = true});
  session.seek(session.end());
  return session;
}

TEST(FormatThree, AnOlderSandboxPlaysByItFromTheNextActOnAndUndoTakesThatBack) {
  Session session = olderSandbox();
  const Grid before = session.grid();
  session.seek(session.act(session.moves().front()));
  const Grid after =
      gridOf("#.#.......... #~#.#.~#~#..# #~#~####~#### #~######~#... #~~~~~~~~#...");
  EXPECT_EQ(session.grid(), after);

  Session reopened(parseLevel(formatLevel(session.save()), "save.toml"));
  reopened.resume();
  EXPECT_EQ(reopened.grid(), after);
  for (Session* const each : {&session, &reopened}) {
    each->undo();
    EXPECT_EQ(each->moves().size(), 1U);
    EXPECT_EQ(each->grid(), before);
    EXPECT_EQ(each->grid().materials().format(), 2);
  }
}

TEST(FormatThree, OlderPuzzlesAndContestFilesKeepTheirRules) {
  Level puzzle = olderSandbox().level();
  puzzle.puzzle.emplace().goals.emplace_back();
  for (const Level& level : {puzzle, parseAny("1 1\n.\n1\n1\n", "contest")})
    EXPECT_EQ(Session(level, {}, {}, {.takesNewRules = true}).rulesOfAnAct().format(), 2);
}

TEST(FormatThree, AMoveChoosesHowPiecesLandAndIsAnUndoStepOfItsOwn) {
  Session session = olderSandbox();
  for (const Move& move : movesOf("pieces fall, left 1", session.grid()))
    session.seek(session.act(move));
  const std::string text = formatLevel(session.save());
  EXPECT_THAT(text, HasSubstr("water\npieces fall\nleft 1\n"));
  Session reopened(parseLevel(text, "save.toml"));
  reopened.resume();
  for (Session* const each : {&session, &reopened}) {
    each->undo();
    EXPECT_EQ(&each->grid().materials(), &builtInMaterials(3, Pieces::Fall));
    each->undo();
    EXPECT_EQ(&each->grid().materials(), &builtInMaterials(2));
  }
  const Grid grid = gridOf("..");
  EXPECT_EQ(skip(grid, movesOf("pieces fall, rules 3", grid)).materials().pieces(), Pieces::Fall);
  EXPECT_THAT(refusalOf([&] { movesOf("pieces roll", grid); }),
              HasSubstr("neither tumble nor fall"));
}

TEST(FormatThree, AChangeOfRulesSettlesTheWholeWorld) {
  const Grid unsettled = gridOf("*.~ ... ...");
  const Grid settled = rules::play(unsettled, {});
  Grid plain = unsettled;
  Tally tally;
  rules::apply(plain, NewRules{}, tally);
  EXPECT_EQ(plain, settled);
  Simulation fast(unsettled);
  fast.adopt({.pieces = Pieces::Fall});
  EXPECT_EQ(fast.grid(), settled);
}

}  // namespace
}  // namespace scree

// Worked cases of the moves of format 2: their rules, their text, and their place in a session.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/formats/level_file.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/rules/rules.hpp"
#include "engine/session/session.hpp"
#include "engine/world/error.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The result by the plain rules, which the fast paths must share.
Grid after(const Grid& start, const std::vector<Move>& moves) {
  Grid plain = rules::play(start, moves);
  EXPECT_EQ(skip(start, moves), plain);
  return plain;
}

Grid after(const std::string& rows, const std::string& moves) {
  return after(gridOf(rows), movesOf(moves, gridOf(rows)));
}

std::string refusalOfMove(const std::string& line) {
  try {
    parseMove(line, {9, 9});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Taps, GiveTheirRatesInEachRoundUntilTheirCounts) {
  EXPECT_EQ(after(".#. .#. .#. .#. .#.", "taps for 2 1 1 5 rate 2; 3 3 5"),
            gridOf(".#. o#. o#. o#o o#o"));
  EXPECT_EQ(after(".#. .#. .#. .#.", "taps 1 1 4 rate 2 count 3; 3 3 4 off"),
            gridOf(".#. o#. o#. o#."));
}

TEST(Taps, PassOverAColumnThatIsTakenAndEndWhenAllAre) {
  EXPECT_EQ(after(".#. .#.", "taps for 1 1 3 2 rate 2"), gridOf(".#. o#o"));
  EXPECT_EQ(after(".#. .#.", "taps 1 3 2"), gridOf("o#o o#o"));
}

TEST(Taps, KeepTheirTextAndNeedFormatTwo) {
  const std::string text = "taps for 7 2 4 8 rate 3 count 50 from 3 off; 6 6 9";
  EXPECT_EQ(formatMove(parseMove(text, {9, 9}), {9, 9}), text);
  EXPECT_EQ(parseMove("TAPS 2 4 8  Off Count 5 ;", {9, 9}),
            parseMove("taps 2 4 8 count 5 off", {9, 9}));
  Level older = levelOf("...", "taps 1 1 1");
  older.grid.setMaterials(builtInMaterials(2));
  EXPECT_THAT(formatLevel(older), StartsWith("format = 2"));
}

TEST(Taps, AreRefusedWithTheCause) {
  EXPECT_THAT(refusalOfMove("taps 2 4"), HasSubstr("incomplete"));
  EXPECT_THAT(refusalOfMove("taps 2 14 3"), HasSubstr("outside"));
  EXPECT_THAT(refusalOfMove("taps 2 4 3 rate 0"), HasSubstr("rate runs from 1"));
  EXPECT_THAT(refusalOfMove("taps 2 4 3 of wall"), testing::Not(""));
}

TEST(Taps, GoOnAfterAnActWithWhatTheyHaveLeftAndUndoTakesThemBack) {
  Session session(levelOf("... ... ... ... ...", "taps 1 1 5 count 4"));
  session.seek({0, 3});
  session.act(parseMove("fill wall 3 5 3 5", {3, 5}));
  EXPECT_EQ(formatMoves(session.moves(), {3, 5}),
            "taps for 3 1 1 5 count 4\nfill wall 3 5 3 5\ntaps 1 1 5 count 1\n");
  session.seek(session.end());
  EXPECT_EQ(session.grid().count(Cell::Rock), 4);
  session.undo();
  EXPECT_EQ(session.moves(), session.level().moves);
  EXPECT_EQ(session.position(), (Position{0, 3}));
}

/// A mineral at column 2 and height 4, over a rock in the air and beside a wall.
Move mineralInTheAir(int piece) {
  Block block;
  block.append(pointAt(2, 3), {Cell::Rock});
  block.append(pointAt(2, 4), {Cell::Mineral}, piece);
  return Catch{{{Cells::of(block)}}, Shared(Handiwork{500, 0, Stick{Side::Left, Height(1)}})};
}

TEST(Catches, LetAPieceInFlightPassAWallAndPushGrains) {
  const Grid start = gridOf("#. #. #. #.");
  EXPECT_EQ(after(start, {mineralInTheAir(1)}), gridOf("#. #. #* #o"));
  EXPECT_EQ(after(start, {mineralInTheAir(0)}), gridOf("#* #. #. #o"));
}

TEST(Catches, KeepTheirTextAndAreRefusedWhenItIsCutShort) {
  const std::string text = formatMove(mineralInTheAir(1), {9, 9});
  EXPECT_THAT(text, StartsWith("catch 500 0 left 1; cells 2 3 2 4 "));
  EXPECT_EQ(parseMove(text, {9, 9}), mineralInTheAir(1));
  EXPECT_THAT(refusalOfMove(text.substr(0, text.size() - 8)), HasSubstr("damaged or incomplete"));
  EXPECT_THAT(refusalOfMove("catch 500 0 left 1"), HasSubstr("incomplete"));
  EXPECT_THAT(refusalOfMove("catch 500 0 rock 1; cells"), HasSubstr("the act of a catch"));
}

}  // namespace
}  // namespace scree

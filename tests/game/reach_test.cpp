// An act changes the result only through what it reaches.
#include "engine/formats/level_file.hpp"
#include "tests/game/live_table.hpp"
#include "tests/game/scenes.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

/// `level` under thirty more rows of sky.
Level underMoreSky(Level level) {
  const Grid low = level.grid;
  level.grid = Grid({low.width(), low.height() + 30});
  for (Height height(1); height <= low.top(); ++height) {
    for (Point cell{Column(1), height}; cell.column.value <= low.width(); ++cell.column)
      level.grid.set(cell, low[cell]);
  }
  return level;
}

void holdAStroke(LiveTable& table, const Brush& brush, const std::vector<Point>& points,
                 double seconds) {
  table.draw(brush, points);
  table.watchFor(seconds);
  table.endStroke();
}

TEST(Reach, ADotInTheSkyChangesNoOtherCellOfTheResult) {
  forSeeds(150, [](Random& random) {
    const Level level = underMoreSky(sceneOfEveryMaterial(random));
    RC_LOG() << level;
    const Point dot = pointAt(random.between(1, level.grid.width()), level.grid.height() - 1);
    Grid expected = skip(level.grid, level.moves);
    expected.set(dot, Cell::Wall);

    LiveTable table(level);
    table.watchFor(random.between(0, 300) / 60.0);
    holdAStroke(table, {Cell::Wall, 1}, {dot},
                random.chance(1, 2) ? 0 : random.between(1, 90) / 60.0);
    table.watchToTheEnd();
    const Level saved = parseLevel(formatLevel(table.session().save()), "saved.toml");
    RC_LOG() << formatMoves(saved.moves, saved.grid.size(), saved.materials());
    RC_ASSERT(table.picture() == expected);
    RC_ASSERT(skip(saved.grid, saved.moves) == expected);
  });
}

/// A scene, with a wall on its right and then a chamber of 30 columns that holds a dam.
Level besideADam(Level level) {
  const Grid left = level.grid;
  const int wall = left.width() + 1;
  level.grid = Grid({wall + 30, left.height()});
  for (Height height(1); height <= left.top(); ++height) {
    for (Point cell{Column(1), height}; cell.column.value < wall; ++cell.column)
      level.grid.set(cell, left[cell]);
  }
  level.grid.fill(rectAt(wall, 1, wall, left.height()), Cell::Wall);
  level.grid.fill(rectAt(wall + 1, 1, wall + 8, 30), Cell::Water);
  level.grid.fill(rectAt(wall + 20, 20, wall + 26, 35), Cell::Rock);
  return level;
}

TEST(Reach, AStrokeThroughAFloodLeavesAnotherChamberToEndAsItWouldHave) {
  forSeeds(100, [](Random& random) {
    const Level scene = sceneOfEveryMaterial(random);
    const Level level = besideADam(scene);
    RC_LOG() << level;
    const Grid undisturbed = skip(level.grid, level.moves);

    LiveTable table(level);
    table.watchFor(random.between(1, 60) / 60.0);
    const auto inTheChamber = [&] {
      return pointAt(scene.grid.width() + random.between(5, 28), random.between(1, 25));
    };
    const Cell paint = std::array{Cell::Wall, Cell::Rock, Cell::Water, Cell::Empty}.at(
        static_cast<std::size_t>(random.between(0, 3)));
    holdAStroke(table, {paint, 2}, {inTheChamber(), inTheChamber()}, random.between(0, 30) / 60.0);
    table.watchToTheEnd();
    const Grid result = table.picture();
    for (Height height(1); height <= scene.grid.top(); ++height) {
      for (Point cell{Column(1), height}; cell.column.value <= scene.grid.width(); ++cell.column)
        RC_ASSERT(result[cell] == undisturbed[cell]);
    }
  });
}

/// Two chambers with a tap of water in each, a second after they began.
class TwoTaps : public testing::Test {
 protected:
  TwoTaps() : table(level()) { table.watchFor(1); }

  static Level level() {
    Level level;
    level.grid = Grid({81, 60});
    level.grid.fill(rectAt(41, 1, 41, 60), Cell::Wall);
    level.moves = movesOf("taps for 120 20 20 58 rate 2 of water; 60 60 58 of water", level.grid);
    return level;
  }
  void holdAWallInTheLeftStream() {
    table.draw({Cell::Wall, 1}, {pointAt(15, 40), pointAt(25, 40)});
    table.watchFor(1);
  }

  LiveTable table;
};

TEST_F(TwoTaps, RunOnUnderAStrokeAndLoseNoDropInASave) {
  const Position began = table.session().position();
  holdAWallInTheLeftStream();
  EXPECT_GT(table.session().position().part, began.part + 20);
  table.endStroke();
  table.watchToTheEnd();
  EXPECT_EQ(countIn(table.picture(), rectAt(1, 1, 40, 60), Cell::Water), 240);
  EXPECT_EQ(countIn(table.picture(), rectAt(42, 1, 81, 60), Cell::Water), 120);

  const Level saved = parseLevel(formatLevel(table.session().save()), "saved.toml");
  EXPECT_EQ(saved.moves, table.session().moves());
  EXPECT_EQ(std::get<Catch>(saved.moves.at(1)).handiwork->from, began.part);
  EXPECT_EQ(skip(saved.grid, saved.moves), table.picture());
}

TEST_F(TwoTaps, LoseNoDropToDabsInAStream) {
  for (const int height : {50, 45, 36, 30, 27}) {
    table.stroke({Cell::Wall, 2}, {pointAt(20, height)});
    table.watchFor(0.4);
  }
  table.watchToTheEnd();
  EXPECT_EQ(table.picture().count(Cell::Water), 360);
}

TEST_F(TwoTaps, RaiseNoHeapOnALedgeThatIsHeldInAStream) {
  table.draw({Cell::Wall, 1}, {pointAt(6, 40), pointAt(34, 40)});
  table.watchFor(2.5);
  float onTheLedge = 0;
  for (const Layer& layer : table.stage().layers)
    onTheLedge += layer.low >= 40 ? layer.high - layer.low : 0;
  EXPECT_GT(onTheLedge, 1);
  EXPECT_LT(onTheLedge, 29);
}

TEST_F(TwoTaps, GoBackToWhereAStrokeBeganIfItIsUndoneOrCalledOff) {
  const Position began = table.session().position();
  for (const bool undone : {false, true}) {
    holdAWallInTheLeftStream();
    if (undone) {
      table.endStroke();
      table.undo();
    } else {
      table.run([](Playthrough& play) { play.live().cancelStroke(); });
    }
    EXPECT_EQ(table.session().position(), began) << undone;
    EXPECT_EQ(table.session().moves(), level().moves) << undone;
    EXPECT_EQ(table.picture()[pointAt(20, 40)], Cell::Empty) << undone;
  }
}

TEST_F(TwoTaps, StayOffAfterAnActOnceTheirRoundsAreOver) {
  table.watchToTheEnd();
  table.stroke({Cell::Wall, 1}, {pointAt(5, 50)});
  table.watchFor(2);
  EXPECT_EQ(table.session().grid().count(Cell::Water), 360);
}

TEST(Reach, ADotInAFarCornerLeavesNoScrapOfBurningOil) {
  Level level;
  level.grid = Grid({120, 60});
  level.grid.fill(rectAt(1, 1, 120, 10), Cell::Water);
  level.grid.fill(rectAt(1, 11, 120, 13), Cell::Oil);
  level.moves = movesOf("torch left 13", level.grid);
  for (const double seconds : {0.5, 1.0, 1.5}) {
    LiveTable table(level);
    table.watchFor(seconds);
    ASSERT_FALSE(table.stage().flames.empty());
    holdAStroke(table, {Cell::Wall, 1}, {pointAt(119, 59)}, 0.2);
    table.watchToTheEnd();
    EXPECT_EQ(table.picture().count(Cell::Oil), 0);
    EXPECT_EQ(table.stage().corrections.total(), 0);
  }
}

}  // namespace
}  // namespace scree

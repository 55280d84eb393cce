// Watching pieces tumble and float, and acting while they do.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/rules/rules.hpp"
#include "tests/game/live_table.hpp"
#include "tests/game/table.hpp"
#include "tests/game/truth.hpp"
#include "tests/support/property.hpp"
#include "tests/support/wrecks.hpp"

namespace scree {
namespace {

Level drawn(Size size, const std::string& drawing, const std::string& moves) {
  Level level;
  level.grid = skip(Grid(size), movesOf("edit " + drawing, Grid(size)));
  level.moves = movesOf(moves, level.grid);
  return level;
}

Level fallingTower(const std::string& material = "wood") {
  return drawn({120, 70}, "fill " + material + " 80 1 85 60", "fill empty 80 3 83 4");
}

template <class Watched>
void playUntilItLeans(Watched& table, const Stage& stage, const std::function<void()>& frame) {
  for (int frames = 0; stage.turning.empty() || stage.turning.front().turn.y < 0.4F; ++frames) {
    ASSERT_LT(frames, 600) << table.state().finished;
    frame();
  }
}

void lean(LiveTable& table) {
  playUntilItLeans(table, table.stage(), [&] { table.frame(); });
}

void expectToReplay(const LiveTable& table) {
  const Level saved = parseLevel(formatLevel(table.session().save()), "saved.toml");
  RC_ASSERT(table.picture() == rules::play(saved.grid, saved.moves));
  Session reopened(saved);
  Replay replay(reopened);
  while (!replay.finished()) replay.advance(0.1);
  RC_ASSERT(replay.stage().resting == table.picture());
}

TEST(Tumbling, ATowerCreaksTurnsSmoothlyAndCrashes) {
  LiveTable table(fallingTower("mineral"));
  std::vector<Cue::Kind> heard;
  float sine = 0;
  int frames = 0;
  while (!table.state().finished) {
    table.frame();
    for (const Cue& cue : table.stage().cues) heard.push_back(cue.kind);
    if (table.stage().turning.size() != 1) continue;
    const float next = table.stage().turning.front().turn.y;
    EXPECT_NEAR(next, sine, 0.05);
    frames += std::exchange(sine, next) != next ? 1 : 0;
  }
  EXPECT_GT(frames, 60);
  EXPECT_LT(std::ranges::find(heard, Cue::Kind::Creak), std::ranges::find(heard, Cue::Kind::Crash));
  EXPECT_THAT(heard, testing::Contains(Cue::Kind::Crash));
  EXPECT_EQ(table.stage().corrections.total(), 0);
}

TEST(Tumbling, AStickHitsATowerAsItFallsWhichGoesOnFalling) {
  LiveTable table(fallingTower());
  lean(table);
  table.throwStick(Side::Left, 30);
  EXPECT_TRUE(std::holds_alternative<Catch>(table.session().moves().back()));
  const float sine = [&] {
    table.watchFor(0.15);
    return table.stage().turning.at(0).turn.y;
  }();
  // From rest it would have turned a fifth as far.
  EXPECT_GT(sine, 0.08F);
  table.watchToTheEnd();
  EXPECT_EQ(table.picture().count(Cell::Wood), 360 - 8 - 1);
  EXPECT_EQ(countIn(table.picture(), rectAt(1, 16, 120, 70), Cell::Wood), 0);
  EXPECT_EQ(table.stage().corrections.total(), 0);
  expectToReplay(table);
}

TEST(Tumbling, AWallThatIsDrawnInTimePropsItUp) {
  LiveTable table(fallingTower());
  lean(table);
  table.stroke({Cell::Wall, 5}, {pointAt(48, 1), pointAt(48, 36)});
  table.watchToTheEnd();
  EXPECT_GT(countIn(table.picture(), rectAt(1, 37, 120, 70), Cell::Wood), 20);
  expectToReplay(table);
}

TEST(Tumbling, ACrystalThatIsHitInMidFallPassesAWallAndStillBreaks) {
  LiveTable table(drawn({30, 60}, "fill wall 20 20 20 44", "fill mineral 10 55 19 57"));
  while (table.stage().turning.empty() || table.stage().turning.front().corner.y > 50)
    table.frame();
  table.throwStick(Side::Left, static_cast<int>(table.stage().turning.front().corner.y) + 2);
  EXPECT_TRUE(std::holds_alternative<Catch>(table.session().moves().back()));
  table.watchToTheEnd();
  const Rect floor = rectAt(1, 1, 30, 8);
  const Count rubble = countIn(table.picture(), floor, Cell::Rock);
  EXPECT_GT(rubble, 0);
  EXPECT_EQ(rubble + countIn(table.picture(), floor, Cell::Mineral), 29);
}

TEST(Tumbling, UndoAndScrubbingReturnToTheSameLean) {
  LiveTable table(fallingTower());
  lean(table);
  const glm::vec2 turn = table.stage().turning.front().turn;
  const Moment moment = table.state().shown;
  table.throwStick(Side::Left, 30);
  table.watchFor(0.3);
  table.undo();
  EXPECT_EQ(table.stage().turning.at(0).turn, turn);
  table.watchToTheEnd();
  table.run([&](Playthrough& play) { play.history().seek(moment); });
  EXPECT_NEAR(table.stage().turning.at(0).turn.y, turn.y, 0.03);
}

TEST(Tumbling, AStickFellsATowerWhileTapsRun) {
  LiveTable table(
      drawn({120, 70}, "fill wood 80 1 82 60; fill drain 115 1 115 1", "taps 115 115 70"));
  for (int sticks = 0; sticks < 2; ++sticks) {
    table.throwStick(Side::Left, 3);
    table.watchFor(1);
  }
  table.watchFor(5);
  EXPECT_GT(countIn(table.picture(), rectAt(1, 1, 70, 8), Cell::Wood), 100);
}

TEST(Tumbling, APausedPreviewIsWhatTheStickThenDoes) {
  const TempFolder data;
  Table table(data, data.write("level.toml", formatLevel(fallingTower("mineral"))));
  playUntilItLeans(table, table.game.stage(), [&] { table.tick(1.0 / 60); });
  table.run(Action::Pause);
  table.toolbox.aiming = true;
  table.toolbox.pointTo(pointAt(1, 30));
  table.watch();
  const Previewer::Preview* const preview = table.game.world().previewer.preview();
  ASSERT_NE(preview, nullptr);
  const std::vector<Span> shards = preview->arriving.at(Cell::Mineral);
  table.click(pointAt(1, 30));
  table.run(Action::Skip);
  Count cells = 0;
  for (const Span span : shards) {
    cells += span.length();
    EXPECT_EQ(countIn(table.shown(), table.shown().rectOf(span), Cell::Mineral), span.length());
  }
  EXPECT_GT(cells, 30);
}

TEST(Tumbling, CatchesAtAnyMomentLoseNothingAndReplay) {
  forSeeds(120, [](Random& random) {
    Level level;
    level.grid =
        randomYard(random, {random.between(12, 60), random.between(12, 50)}, random.chance(1, 3));
    RC_LOG() << level;
    LiveTable table(level);
    for (int acts = 0; acts < 5; ++acts) {
      table.watchFor(random.between(0, 15) / 30.0);
      // It reaches all that it passes, and paints nothing.
      table.draw({.size = 3, .fire = false, .behind = true},
                 {randomPoint(random, level.grid.size()), randomPoint(random, level.grid.size())});
      table.watchFor(random.between(0, 3) / 30.0);
      table.endStroke();
      if (random.chance(1, 5)) table.undo();
    }
    table.watchToTheEnd();
    const Grid end = table.picture();
    RC_ASSERT(end.count(Cell::Wood) == level.grid.count(Cell::Wood));
    RC_ASSERT(end.count(Cell::Mineral) + end.count(Cell::Rock) ==
              level.grid.count(Cell::Mineral) + level.grid.count(Cell::Rock));
    RC_ASSERT(end.count(Cell::Water) == level.grid.count(Cell::Water));
    expectToReplay(table);
  });
}

TEST(Tumbling, ThePictureOfADemolitionIsTrue) {
  for (const bool wet : {false, true}) {
    Truth all;
    forSeeds(150, [&](Random& random) {
      const Truth truth = truthOf(randomDemolition(random, wet));
      all.add(truth);
    });
    RecordProperty(wet ? "wet" : "dry", std::to_string(all.percent()));
    EXPECT_LE(all.percent(), wet ? 2 : 0.5) << wet;
  }
}

TEST(Tumbling, ABoatBobsAndKeepsUpWithTheWaterInALock) {
  LiveTable table(drawn({120, 68},
                        "fill wood 70 1 100 10; fill empty 72 3 98 10; fill rock 80 3 90 3; fill "
                        "wall 40 1 42 60; fill water 1 1 39 58",
                        "fill empty 40 1 42 3"));
  bool above = false;
  bool below = false;
  while (!table.state().finished) {
    table.frame();
    for (const Piece& piece : table.stage().pieces) {
      (piece.lag > 0 ? above : below) = true;
      const Point keel = table.stage().resting.pointOf(piece.spans.front().begin);
      if (keel.height > Height(4)) {
        EXPECT_EQ(table.stage().materialAt(keel.moved(15, -3)), Cell::Water);
      }
    }
  }
  EXPECT_TRUE(above && below);
  EXPECT_EQ(table.stage().corrections.total(), 0);
}

Level boatOn(const std::string& pool, const std::string& moves) {
  return drawn({240, 135},
               pool +
                   ",stroke wood 5 81 91 86 79 96 70 121 67 146 70 156 79 161 91,drop 121 104 "
                   "80,drop 101 104 187",
               moves);
}

TEST(Tumbling, AStreamDoesNotStutterAsItLoadsABoat) {
  const Level level = boatOn("fill water 1 1 240 45", "taps for 150 135 135 110 rate 2");
  const Truth truth =
      truthOf(level, [](Replay& replay) { ASSERT_LE(replay.pacer().world().script.backlog(), 2); });
  EXPECT_EQ(truth.corrections.total(), 0);
}

TEST(Tumbling, ABombThrowsItsSandAtOnceThoughItLightsASlick) {
  int frames = 0;
  bool thrown = false;
  truthOf(boatOn("fill water 1 1 240 35,fill oil 1 36 240 47", "blast 101 46 10"),
          [&](Replay& replay) {
            thrown = thrown || !replay.stage().specks.empty();
            frames += thrown ? 0 : 1;
          });
  EXPECT_LT(frames, 45);
}

TEST(Tumbling, TowersThatFallIntoOneMoatLeaveTheOtherFull) {
  const Level castle = loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/00a-castle.toml");
  const Rect right{pointAt(castle.grid.width() / 2, 1), castle.grid.bounds().high};
  const auto full = static_cast<float>(countIn(castle.grid, right, Cell::Water));
  truthOf(withMovesQueued(castle, movesOf("left 222", castle.grid)), [&](Replay& replay) {
    float shown = 0;
    for (const Layer& layer : replay.stage().layers)
      shown += layer.column >= right.low.column.value ? layer.high - layer.low : 0;
    if (shown > 0) {
      ASSERT_NEAR(shown, full, 2);
    }
  });
}

}  // namespace
}  // namespace scree

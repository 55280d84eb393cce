// Skipping taps that go on for ever, and skipping ahead by a time.
#include "tests/game/pulse_gate.hpp"
#include "tests/game/screen.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class Skipping : public testing::Test {
 protected:
  static std::string slowFile(const std::string& name) {
    return std::string(faults) + "slow/" + name + ".toml";
  }
  static bool hasAStream(const Table& table) { return table.state().view.airborne > 0; }
  static Position autosavedPosition(Table& table) {
    table.autosave();
    return loadLevel(table.workspace.autosave.folder().files().at(0)).bookmark.value().position;
  }

  TempFolder folder;
};

TEST_F(Skipping, TapsThatRepeatComeToTheirEndAndThePlayerIsToldHowOften) {
  Table table(folder, slowFile("endless-oil"));
  for (int times = 0; times < 2; ++times) {
    table.run(Action::Skip);
    EXPECT_TRUE(table.state().finished);
    EXPECT_THAT(table.told(), HasSubstr("The taps repeat every 41 rounds (1.4 seconds)."));
    table.run(Action::Undo);
    EXPECT_FALSE(table.state().finished);
  }
}

TEST_F(Skipping, ASaveFromFarIntoARepeatOpensWhereItWasLeft) {
  Table table(folder, slowFile("cancelled-skip"));
  EXPECT_EQ(table.state().position, (Position{1, 280'054}));
  EXPECT_GT(table.game.idleSession()->timeline().simulation().countedInRepeats(), 3'000'000);
}

TEST_F(Skipping, WithNoEndInSightItStopsGoesOnAndIsNotAutosaved) {
  Table table(folder, slowFile("no-end"));
  table.pauseAfter(1);
  const Position before = table.state().position;
  table.run(Action::Skip);
  const Position stopped = table.state().position;
  EXPECT_THAT(table.told(), HasSubstr("Stopped at round " + grouped(stopped.part)));
  EXPECT_TRUE(table.state().paused);
  table.run(Action::Skip);
  EXPECT_GT(table.state().position, stopped);
  EXPECT_THAT(table.told(), testing::Not(HasSubstr(grouped(stopped.part))));
  EXPECT_EQ(autosavedPosition(table), before);
  table.run(Action::Undo);
  EXPECT_EQ(table.state().position, stopped);
  EXPECT_EQ(autosavedPosition(table), stopped);
}

TEST_F(Skipping, ACancelledSkipIsNotAutosaved) {
  Table table(folder, slowFile("no-end"));
  table.pauseAfter(1);
  const Position before = table.state().position;
  PulseGate gate(table.game, [](const Session& session) { return session.position().part > 1000; });
  table.ask(Action::Skip);
  while (!gate.holds()) table.workspace.tick(0.01);
  table.game.cancel();
  gate.open();
  table.tick(0);
  EXPECT_GT(table.state().position.part, 1000);
  EXPECT_EQ(autosavedPosition(table), before);
}

TEST_F(Skipping, AheadAmongTapsComesToTheVeryRoundWithAStreamInTheAir) {
  Table table(folder, writeBlank(folder, {600, 300}, "taps 300 300 280 of water"));
  table.pauseAfter(3);
  const Position start = table.state().position;
  Count round = start.part;
  for (const auto& [action, seconds] :
       {std::pair(Action::SkipASecond, 1), {Action::SkipAMinute, 60}, {Action::SkipAnHour, 3600}}) {
    table.run(action);
    round += Count{seconds} * roundsASecond;
    EXPECT_EQ(table.state().position, (Position{0, round}));
    EXPECT_TRUE(hasAStream(table));
    EXPECT_TRUE(table.state().paused);
  }
  EXPECT_THAT(table.told(), HasSubstr("Skipped 1 hour: 108,000 drops of water"));
  for (int skips = 0; skips < 3; ++skips) table.run(Action::Undo);
  EXPECT_EQ(table.state().position, start);
  for (int skips = 0; skips < 3; ++skips) table.run(Action::Redo);
  EXPECT_EQ(table.state().position, (Position{0, round}));
}

TEST_F(Skipping, AheadGoesThroughQueuedMovesAsWatchingDoes) {
  const std::filesystem::path file =
      writeBlank(folder, {200, 200},
                 "fill mineral 90 150 110 160, left 3, taps for 90 20 20 190, drop 100 190 9000");
  Table watched(folder, file);
  Table skipped(folder, file);
  for (int tick = 0; tick < 2 * 60; ++tick) watched.tick(1.0 / 60);
  for (int second = 0; second < 2; ++second) skipped.run(Action::SkipASecond);
  EXPECT_EQ(skipped.state().position, watched.state().position);
  EXPECT_FALSE(skipped.state().paused);

  skipped.run(Action::SkipAnHour);
  EXPECT_THAT(skipped.told(), HasSubstr("Skipped to the end"));
  EXPECT_TRUE(skipped.state().finished);
  EXPECT_EQ(skipped.shown(), skip(Grid({200, 200}), *skipped.state().moves));
}

TEST_F(Skipping, AheadInAPuzzleLandsTheStickAndJudgesIt) {
  Level level = levelOf("* * *");
  level.puzzle = Puzzle{{{GoalKind::Clear, {rectAt(1, 3, 1, 3)}, {}}}, {}, {}};
  Table table(folder, folder.write("puzzle.toml", formatLevel(level)));
  table.watch();
  table.toolbox.throwStick({Side::Left, Height(1)});
  table.run(Action::SkipAMinute);
  EXPECT_TRUE(table.state().showsWin());
}

TEST_F(Skipping, APuzzleWhoseOpeningHasNoEndIsPlayedUnjudged) {
  Level level = loadLevel(slowFile("no-end"));
  level.puzzle = Puzzle{{{GoalKind::Clear, {rectAt(1, 1, 1, 1)}, {}}}, {}, {}};
  Table table(folder, folder.write("puzzle.toml", formatLevel(level)));
  table.pauseAfter(1);
  EXPECT_THAT(table.told(), HasSubstr("This puzzle cannot be judged"));
  EXPECT_GT(table.state().position, (Position{0, 0}));
}

TEST_F(Skipping, AheadStopsInsideALongPour) {
  Table table(folder, writeBlank(folder, {600, 300}, "fill drain 1 1 600 1, drop 300 290 9000000"));
  table.run(Action::SkipAMinute);
  EXPECT_GT(table.state().position, (Position{1, 1000}));
  EXPECT_LT(table.state().position, (Position{2, 0}));
  EXPECT_TRUE(hasAStream(table));
}

TEST_F(Skipping, AheadIsWithinReachOfAFinger) {
  for (const glm::ivec2 size : {Screen::upright, Screen::onItsSide, Screen::wide}) {
    Screen screen(folder, slowFile("endless-oil"), size);
    screen.touch(screen.middleOf("skip_ahead"));
    screen.touch(screen.middleOf("skip_minute"));
    EXPECT_GE(screen.state().position, (Position{1, 1000}));
    EXPECT_FALSE(screen.state().finished);
  }
}

}  // namespace
}  // namespace scree

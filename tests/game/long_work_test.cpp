// Frames go on during long work, and cancelling it leaves a true state and loses nothing.
#include "tests/game/pulse_gate.hpp"
#include "tests/game/table.hpp"
#include "tests/support/texts.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

/// A tower of 300,000 rocks. Rolling so many takes several pulses, however fast each one is.
Level towerOfRocks() {
  Level level;
  level.grid = Grid({900, 1000});
  const Rect tower = rectAt(301, 1, 600, 1000);
  for (Height height = tower.low.height; height <= tower.high.height; ++height)
    level.grid.fill(level.grid.rowOf(tower, height), Cell::Rock);
  return level;
}

class LongWork : public testing::Test {
 protected:
  /// Frames go by until `gate` holds the work, and the progress bar shows.
  static void awaitHold(Table& table, const PulseGate& gate) {
    while (!gate.holds() || !table.game.progress()) {
      table.workspace.tick(0.01);
      ASSERT_TRUE(table.game.busy()) << "the work ended, and never came to the gate";
    }
  }
  static void pressEsc(Table& table, PulseGate& gate) {
    table.ask(Action::Back);
    gate.open();
    table.tick(0);
  }
  std::filesystem::path fileOf(const Level& level) const {
    return folder.write("tower.toml", formatLevel(level));
  }

  TempFolder folder;
};

TEST_F(LongWork, ShowsTheWorldAndProgressAndEscPausesOnATrueState) {
  const Level level = towerOfRocks();
  Table table(folder, fileOf(level));
  PulseGate gate(table.game);
  awaitHold(table, gate);
  EXPECT_TRUE(table.shown() == level.grid);
  pressEsc(table, gate);
  EXPECT_THAT(table.told(), HasSubstr("Cancelled, and paused"));
  EXPECT_TRUE(table.state().paused);
  EXPECT_TRUE(table.shown() == level.grid);
}

TEST_F(LongWork, ACancelledSkipPausesPartOfTheWay) {
  Table table(folder, writeBlank(folder, {900, 900},
                                 repeated("rain 1 900 300000\nfill empty 1 9 900 900\n", 3)));
  PulseGate gate(table.game, [](const Session& session) { return session.position().move >= 2; });
  table.ask(Action::Skip);
  awaitHold(table, gate);
  pressEsc(table, gate);
  const Session& session = *table.game.idleSession();
  EXPECT_TRUE(table.state().paused);
  EXPECT_GT(session.position(), (Position{0, 0}));
  EXPECT_LT(session.position(), session.end());
  EXPECT_TRUE(table.shown() == skip(session.level().grid, session.movesPlayed()));
}

TEST_F(LongWork, ASaveThatIsSlowToResumeIsShownMeanwhile) {
  Level level = towerOfRocks();
  level.puzzle = Puzzle{{{GoalKind::Clear, {rectAt(1, 1, 9, 9)}, {}}}, {}, {}};
  level.bookmark = Bookmark{{}, {0, 0}, {0, 0}};
  Table table(folder, writeLevel(folder, "*"));
  bool read = false;
  PulseGate gate(table.game, [&](const Session&) { return read; });
  table.workspace.documents.open(fileOf(level), [&] { read = true; });
  awaitHold(table, gate);
  EXPECT_TRUE(table.shown() == level.grid);
  pressEsc(table, gate);
  EXPECT_EQ(table.state().position, Position{});
  table.run(Action::Undo);
  EXPECT_EQ(table.shown(), gridOf("*"));
}

TEST_F(LongWork, AMoveIsAutosavedWhileItIsStillBeingPlayed) {
  Table table(folder, fileOf(towerOfRocks()));
  const PulseGate gate(table.game, [](const Session& session) { return !session.moves().empty(); });
  table.game.post([](Playthrough& play) {
    play.turns().take(Paint{{{Cell::Wall, rectAt(1, 2, 1, 2)}}});
  });
  awaitHold(table, gate);
  table.autosave();
  EXPECT_EQ(loadLevel(table.workspace.autosave.folder().files().at(0)).moves.size(), 1U);
}

TEST_F(LongWork, GivesWayToAnotherLevel) {
  Table table(folder, fileOf(towerOfRocks()));
  PulseGate gate(table.game);
  awaitHold(table, gate);
  table.workspace.documents.open(writeLevel(folder, "*"));
  gate.open();
  table.watch();
  EXPECT_EQ(table.shown(), gridOf("*"));
  table.run(Action::Undo);
  EXPECT_EQ(table.state().position, Position{}) << "its settling was not waited for";
}

TEST_F(LongWork, AStrokeAimedAtOneWorldDoesNotLandInTheNext) {
  Table table(folder, writeLevel(folder, "..... ..... ....."));
  table.toolbox.choose(brushOf(Cell::Wall));
  table.workspace.documents.create("", Terrain::Blank, {2, 2}, 1);
  table.click(pointAt(5, 3));
  EXPECT_EQ(table.shown(), gridOf(".. .."));
  EXPECT_EQ(table.moves(), "");
}

TEST_F(LongWork, WhatIsDoneMeanwhileIsKeptThroughACancelOrAQuit) {
  for (const bool quits : {false, true}) {
    Table table(folder, writeLevel(folder, "* *"));
    PulseGate gate(table.game);
    table.game.post(FileWork{"Waiting", [](Playthrough&, const Pulse& pulse) -> FollowUp {
                               while (true) pulse();
                             }});
    awaitHold(table, gate);
    gate.open();
    table.game.post([](Playthrough& play) { play.live().paint({Cell::Wall, rectAt(1, 2, 1, 2)}); });
    table.ask(Action::Save);
    quits ? table.quit() : table.run(Action::Back);
    EXPECT_THAT(folder.read("level.toml"), HasSubstr("fill wall 1 2 1 2"));
  }
}

TEST_F(LongWork, ACancelledSaveWritesNothingAndNothingIsReloaded) {
  Table table(folder, writeLevel(folder, "** **"));
  const std::string before = folder.read("level.toml");
  table.click(pointAt(1, 2));
  PulseGate gate(table.game);
  table.ask(Action::Save);
  awaitHold(table, gate);
  pressEsc(table, gate);
  platform::awaitWorkers();
  EXPECT_THAT(table.told(), HasSubstr("Saving was cancelled"));
  EXPECT_EQ(folder.read("level.toml"), before);
  table.workspace.documents.tick(1);
  EXPECT_FALSE(table.game.working());
}

TEST_F(LongWork, AReplayLeavesAFileUnlessEscComesFirst) {
  for (const bool cancels : {true, false}) {
    Table table(folder, writeLevel(folder, "o ."));
    table.ask(Action::Replay);
    // Only a frame can finish the file, so Esc is in time however quickly the GIF is made.
    if (cancels) table.ask(Action::Back);
    platform::awaitWorkers();
    table.tick(0);
    EXPECT_THAT(table.told(), HasSubstr(cancels ? "replay was cancelled" : "Saved"));
    EXPECT_EQ(entriesOf(table.workspace.folders.pictures()).size(), cancels ? 0U : 1U);
    EXPECT_THAT(folder.files(), testing::Each(testing::Not(HasSubstr("pictures/."))));
  }
}

TEST_F(LongWork, RunningOutOfMemoryPausesAndPlayGoesOn) {
  Table table(folder, writeLevel(folder, "* *"));
  table.play([](Playthrough&) { throw std::bad_alloc(); });
  EXPECT_THAT(table.told(), HasSubstr("not enough memory"));
  table.click(pointAt(1, 1));
  EXPECT_EQ(table.shown(), gridOf(". *"));
}

TEST(Job, IsNotWaitedForOnceDroppedAndPassesOnWhatItThrew) {
  const auto released = std::make_shared<std::atomic<bool>>(false);
  Job<int> job;
  job.start([released](const Pulse&) {
    released->wait(false);
    return 1;
  });
  job.start([](const Pulse&) -> int { throw std::runtime_error("second"); });
  while (!job.ready(1)) {
  }
  EXPECT_THROW(job.take(), std::runtime_error);
  *released = true;
  released->notify_all();
}

}  // namespace
}  // namespace scree

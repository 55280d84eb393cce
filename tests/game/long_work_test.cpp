// Frames go on during long work, and calling it off leaves a true state and loses nothing.
#include "tests/game/table.hpp"
#include "tests/support/texts.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class LongWork : public testing::Test {
 protected:
  /// Work that goes on until it is called off.
  static Game::FileWork endless() {
    return {"Waiting", [](Playthrough&, const Pulse& pulse) -> Game::FileWork::Sequel {
              while (true) pulse();
            }};
  }

  TempFolder folder;
};

TEST_F(LongWork, ShowsTheWorldAndProgressAndEscPausesOnATrueState) {
  const Level level = slowLevel();
  Table table(folder, folder.write("slow.toml", formatLevel(level)));
  table.awaitProgress();
  EXPECT_TRUE(table.shown() == level.grid);
  table.run(Action::Back);
  EXPECT_THAT(table.told(), HasSubstr("Cancelled, and paused"));
  EXPECT_TRUE(table.state().paused);
  EXPECT_TRUE(table.shown() == level.grid);
}

TEST_F(LongWork, ACancelledSkipPausesPartOfTheWay) {
  Table table(
      folder,
      folder.write("big.toml", "format = 1\nwidth = 900\nheight = 900\nmoves = '''\n" +
                                   repeated("rain 1 900 700000\nfill empty 1 9 900 900\n", 3000) +
                                   "'''"));
  table.ask(Action::Skip);
  table.awaitProgress();
  table.run(Action::Back);
  const Session& session = *table.game.idleSession();
  EXPECT_TRUE(table.state().paused);
  EXPECT_GT(session.position(), (Position{0, 0}));
  EXPECT_LT(session.position(), session.end());
  EXPECT_TRUE(table.shown() == skip(session.level().grid, session.movesPlayed()));
}

TEST_F(LongWork, ASaveThatIsSlowToResumeIsShownMeanwhile) {
  Level level = slowLevel();
  level.puzzle = Puzzle{{{GoalKind::Clear, {rectAt(1, 1, 9, 9)}, {}}}, {}, {}};
  level.bookmark = Bookmark{{}, {0, 0}, {0, 0}};
  Table table(folder, writeLevel(folder, "*"));
  table.workspace.documents.open(folder.write("slow.toml", formatLevel(level)));
  while (table.shown().size() != level.grid.size()) table.workspace.tick(0.01);
  table.awaitProgress();
  table.run(Action::Back);
  EXPECT_EQ(table.state().position, Position{});
  table.run(Action::Undo);
  EXPECT_EQ(table.shown(), gridOf("*"));
}

TEST_F(LongWork, AMoveIsAutosavedWhileItIsStillBeingPlayed) {
  Table table(folder, folder.write("slow.toml", formatLevel(slowLevel())));
  table.game.post([](Playthrough& play) { play.act(Paint{{{Cell::Wall, rectAt(1, 2, 1, 2)}}}); });
  table.awaitProgress();
  table.autosave();
  EXPECT_EQ(loadLevel(table.workspace.autosave.folder().files().front()).moves.size(), 1U);
}

TEST_F(LongWork, GivesWayToAnotherLevel) {
  Table table(folder, folder.write("slow.toml", formatLevel(slowLevel())));
  table.awaitProgress();
  table.open(writeLevel(folder, "*"));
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
    table.game.post(endless());
    table.awaitProgress();
    table.game.post([](Playthrough& play) { play.paint({Cell::Wall, rectAt(1, 2, 1, 2)}); });
    table.ask(Action::Save);
    quits ? table.quit() : table.run(Action::Back);
    EXPECT_THAT(folder.read("level.toml"), HasSubstr("fill wall 1 2 1 2"));
  }
}

TEST_F(LongWork, ACancelledSaveWritesNothingAndNothingIsReloaded) {
  Table table(folder, writeLevel(folder, "** **"));
  const std::string before = folder.read("level.toml");
  Level large;
  large.grid = Grid({3000, 3000});
  table.play([large](Playthrough& play) { play.open(large, play.state().source); });
  table.workspace.documents.save(folder / "level.toml");
  table.game.catchUp();
  table.game.cancel();
  table.game.finish();
  platform::awaitWorkers();
  // A machine fast enough to finish first must say that it saved.
  const bool saved = table.told().find("Saved") != std::string::npos;
  EXPECT_EQ(folder.read("level.toml") != before, saved) << table.told();
  table.workspace.documents.tick(1);
  EXPECT_FALSE(table.game.working());
}

TEST_F(LongWork, AReplayIsCalledOffByEscAndLeavesNoFile) {
  Table table(folder, folder.write("slow.toml", formatLevel(slowLevel())));
  table.ask(Action::Replay);
  table.ask(Action::Back);
  EXPECT_THAT(table.told(), HasSubstr("replay was cancelled"));
  platform::awaitWorkers();
  EXPECT_THAT(folder.files(), testing::Each(testing::Not(HasSubstr("pictures"))));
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

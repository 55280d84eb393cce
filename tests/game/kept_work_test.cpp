// Nothing that a player made is deleted or overwritten without their being told.
#include "tests/game/table.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class KeptWork : public testing::Test {
 protected:
  /// The moves of each autosave that holds work.
  std::vector<std::string> autosaved() const {
    std::vector<std::string> all;
    for (const fs::path& file : AutosaveFolder(data / "autosaves").files()) {
      if (!AutosaveFolder::holdsWork(file)) continue;
      const Level level = loadLevel(file);
      all.push_back(formatMoves(level.moves, level.grid.size()));
    }
    return all;
  }

  static SavePoint savePointOf(Level level) {
    const Session session(std::move(level));
    return {session.parts(), session.parts().opening, {}, {}, {}, "", {}};
  }

  TempFolder data;
};

TEST_F(KeptWork, NewWorldsAndUndoAcrossThemAddNoAutosaves) {
  Table table(data, writeLevel(data, "..."));
  table.paint(Cell::Wall, pointAt(1, 1));
  for (int world = 0; world < 45; ++world) {
    table.workspace.documents.create("New", world % 2 == 0 ? Terrain::Blank : Terrain::Pegs,
                                     {40, 40}, 1);
    table.watch();
    table.autosave();
  }
  for (const Action action : {Action::Undo, Action::Redo, Action::Undo}) {
    for (int world = 0; world < 45; ++world) table.run(action);
    table.autosave();
  }
  table.paint(Cell::Rock, pointAt(3, 1));
  table.quit();
  EXPECT_THAT(autosaved(), ElementsAre("stroke wall 1 1 1\nstroke rock 1 3 1\n"));
}

TEST_F(KeptWork, NoneIsKeptTwiceOrOnceItIsAllUndone) {
  for (const bool undoes : {false, false, true}) {
    Table table(data, writeLevel(data, "..."));
    table.paint(Cell::Wall, pointAt(undoes ? 2 : 1, 1));
    table.autosave();
    if (undoes) table.run(Action::Undo);
    table.quit();
  }
  EXPECT_THAT(autosaved(), ElementsAre("stroke wall 1 1 1\n"));
}

TEST_F(KeptWork, AWinIsKeptAtOnceAndWatchingItAgainIsNoWork) {
  const fs::path puzzle = Catalogue(shippedLevels).chapters().front().puzzles.front();
  const std::vector<Move> solution = loadLevel(puzzle).puzzle.value().solution;
  Table table(data, puzzle);
  for (const Move& move : solution)
    table.play([move](Playthrough& play) { play.turns().take(move); });
  ASSERT_FALSE(table.state().showsWin());
  EXPECT_NE(table.workspace.records.find(table.state().attempt->key), nullptr);
  table.play([solution](Playthrough& play) { play.history().replay(solution); });
  table.watch();
  EXPECT_TRUE(table.state().showsWin());
  table.quit();
  EXPECT_THAT(autosaved(), testing::IsEmpty());
}

TEST_F(KeptWork, IsRescuedWhileTheEngineIsStuck) {
  Table table(data, writeLevel(data, "..."));
  table.paint(Cell::Wall, pointAt(1, 1));
  const auto released = std::make_shared<std::atomic<bool>>(false);
  table.game.post([released](Playthrough&) { released->wait(false); });
  table.workspace.writes.flush();
  table.game.catchUp();
  table.workspace.rescue();
  EXPECT_THAT(autosaved(), ElementsAre("stroke wall 1 1 1\n"));
  *released = true;
  released->notify_all();
}

TEST_F(KeptWork, ASecondCopyLeavesTheRunningOnesAutosaveAlone) {
  Table first(data, writeLevel(data, "..."));
  first.paint(Cell::Wall, pointAt(1, 1));
  first.autosave();
  Table second(data);
  EXPECT_EQ(second.moves(), "");
  second.click(pointAt(1, 1));
  second.quit();
  EXPECT_THAT(autosaved(), UnorderedElementsAre("stroke wall 1 1 1\n", "left 1\n"));
}

TEST_F(KeptWork, WorkThatAnotherCopyHasTakenUpIsNotOverwrittenByUndo) {
  Table first(data, writeLevel(data, "..."));
  first.paint(Cell::Wall, pointAt(1, 1));
  first.workspace.documents.create("", Terrain::Blank, {2, 2}, 1);
  first.watch();
  first.autosave();
  fs::remove(data / "autosaves/last viewed.toml");
  {
    Table second(data);
    second.click(pointAt(1, 1));
    second.quit();
  }
  first.run(Action::Undo);
  first.quit();
  EXPECT_THAT(autosaved(),
              UnorderedElementsAre("stroke wall 1 1 1\n", "stroke wall 1 1 1\nleft 1\n"));
}

TEST_F(KeptWork, ALargeWorldIsStoredCompactlyAndComesBackWhole) {
  Level level;
  level.grid = generate(Terrain::Pegs, {2048, 1024}, 1);
  {
    Table table(data, data.write("large.toml", formatLevel(level)));
    table.click(pointAt(1, 1024));
    table.quit();
  }
  const fs::path file = AutosaveFolder(data / "autosaves").files().front();
  EXPECT_LT(fs::file_size(file), level.grid.size().cells() / 50);
  EXPECT_TRUE(loadLevel(file).grid == level.grid);
  const Table again(data);
  EXPECT_EQ(again.moves(), "left 1024\n");
  EXPECT_EQ(again.state().source, fs::canonical(data / "large.toml"));
}

TEST_F(KeptWork, TheBudgetCompressesFirstThenRemovesLargeBeforeSmallAndSaysSo) {
  const AutosaveFolder folder(data / "autosaves", 3 << 20);
  data.write("autosaves/drawing.toml", formatLevel(levelOf("*")));
  data.write("autosaves/plain.toml", formatLevel(Level{}) + std::string(4 << 20, '\n'));
  Level noise;
  noise.grid = speckledGrid({3000, 3000});
  std::array<AutosaveSlot, 2> slots;
  Notices notices;
  folder.store(slots[0], savePointOf(noise), AutosaveFolder::Worth::Work, notices);
  folder.release(slots[0]);
  EXPECT_EQ(folder.files().size(), 3U);
  EXPECT_THAT(notices.list(), testing::IsEmpty());
  EXPECT_EQ(loadLevel(data / "autosaves/plain.toml.gz").grid, Grid());

  folder.store(slots[1], savePointOf(noise), AutosaveFolder::Worth::Work, notices);
  EXPECT_THAT(folder.files(), UnorderedElementsAre(
                                  data / "autosaves/drawing.toml", data / "autosaves/plain.toml.gz",
                                  data / "autosaves" / (slots[1].name + ".toml.gz")));
  ASSERT_EQ(notices.list().size(), 1U);
  EXPECT_THAT(notices.list().front().text, HasSubstr("passed 3 MiB, so one was removed"));
}

TEST_F(KeptWork, RestartReturnsToWhatWasBuiltHoweverItWasSavedAndReopened) {
  for (const bool playsFirst : {false, true}) {
    {
      Table table(data, writeLevel(data, "... ... ... **."));
      table.click(pointAt(1, 1));
      table.run(Action::Edit);
      table.paint(Cell::Rock, pointAt(3, 4));
      if (playsFirst) {
        table.run(Action::Pause);
        table.watch();
        table.run(Action::Restart);
        table.run(Action::Skip);
        EXPECT_EQ(table.shown(), gridOf("... ... ... .*o"));
      }
      table.run(Action::Save);
    }
    Table table(data, data / "level.toml");
    table.ask(Action::Restart);
    table.game.finish();
    EXPECT_EQ(table.shown(), gridOf("..o ... ... .*."));
    table.run(Action::Save);
    const Level saved = loadLevel(data / "level.toml");
    EXPECT_EQ(skip(saved.grid, saved.moves), gridOf("... ... ... .*o"));
  }
}

TEST_F(KeptWork, RestartKeepsTheBuildingInASaveOfReleaseOne) {
  Table table(data, data.write("old.toml",
                               "format = 1\nwidth = 2\nheight = 1\nmoves = '''\n"
                               "edit fill wall 1 1 1 1; fill mineral 2 1 2 1\nright 1\n'''\n"
                               "[save]\nposition = [2, 0]\nreached = [2, 0]\n"));
  EXPECT_EQ(table.shown(), gridOf("#."));
  table.run(Action::Restart);
  EXPECT_EQ(table.shown(), gridOf("#*"));
}

TEST_F(KeptWork, DrawingsThatARestartDropsStayInTheAutosaves) {
  Level level = levelOf("...", "fill wall 1 1 1 1");
  level.bookmark = Bookmark{{}, {1, 0}, {1, 0}};
  Table table(data, data.write("drawn.toml", formatLevel(level)));
  table.run(Action::Restart);
  EXPECT_THAT(table.told(), HasSubstr("Undo brings back what you drew"));
  table.run(Action::Save);
  table.quit();
  EXPECT_THAT(autosaved(), ElementsAre("fill wall 1 1 1 1\n"));
}

TEST_F(KeptWork, SavingAsksBeforeReplacingAFileThatHasChangedMeanwhile) {
  {
    Table table(data, writeLevel(data, "***"));
    table.click(pointAt(1, 1));
    table.quit();
  }
  data.write("level.toml", "half edited");
  fs::last_write_time(data / "level.toml",
                      fs::file_time_type::clock::now() + std::chrono::hours(1));
  Table table(data);
  table.run(Action::Save);
  EXPECT_EQ(table.workspace.panels.dialog, Dialog::SaveAs);
  EXPECT_THAT(table.told(), HasSubstr("level.toml has changed"));
  EXPECT_EQ(data.read("level.toml"), "half edited");
}

}  // namespace
}  // namespace scree

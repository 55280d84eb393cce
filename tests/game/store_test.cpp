// Settings, progress and autosaves: nothing is lost, and the player is told what went wrong.
#include <csignal>
#include <iostream>

#include "game/store/records.hpp"
#include "tests/game/table.hpp"
#include "tests/support/process.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string fixture(const std::string& name) {
  return std::string(readFile(SCREE_SOURCE_DIR "/tests/fixtures/" + name).text());
}

void win(Table& table, int puzzle) { table.workspace.records.add(std::to_string(puzzle), {}); }

class Store : public testing::Test {
 protected:
  /// Plays a move, changes a setting, wins a puzzle and quits, in a child under `restriction`.
  /// Returns what the player was told, which must be short enough for a limit on file sizes.
  std::string playUnder(const std::function<void()>& restriction) {
    const auto play = [&] {
      Table table(data);
      table.click(pointAt(1, 1));
      table.run(Action::Mute);
      win(table, 2);
      table.save(data / "level.toml");
      table.quit();
      std::cout << std::ranges::count(table.workspace.notices.list(), Notice::Kind::Problem,
                                      &Notice::kind)
                << std::flush;
    };
    // A child would count on threads that it does not have.
    platform::awaitWorkers();
    return Process::forked(play, {.prepare = restriction}).wait().out;
  }

  /// Leaves one of each stored file, and returns them all.
  std::map<std::string, std::string> storeEverything() {
    {
      Table table(data, writeLevel(data, "***"));
      table.click(pointAt(1, 1));
      table.run(Action::Preview);
      win(table, 1);
      table.quit();
    }
    return contents();
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const std::string& name : data.files()) files[name] = data.read(name);
    return files;
  }

  TempFolder data;
};

TEST_F(Store, OpensTheFirstFormatsOfSettingsProgressAndAutosaves) {
  data.write("settings.toml", fixture("settings-1.toml"));
  data.write("progress.toml", fixture("progress-1.toml"));
  data.write("autosaves/old.toml", fixture("autosave-1.toml"));
  const Table table(data);
  EXPECT_EQ(table.workspace.settings, (Settings{35, 120, true, true, false, false}));
  const Records::Best* const best =
      table.workspace.records.find(puzzleKey(parseLevel(fixture("puzzle-1.toml"), "puzzle")));
  ASSERT_NE(best, nullptr) << puzzleKey(parseLevel(fixture("puzzle-1.toml"), "puzzle"));
  EXPECT_EQ(best->actions, 2);
  EXPECT_EQ(best->solution, "left 4\nright 4\n");
  EXPECT_EQ(table.state().source, "/levels/동굴.toml");
  EXPECT_EQ(table.shown(), gridOf("... oo*"));
}

TEST_F(Store, OpensTheFirstFormatsOfDrawingsAndDailiesAndTheThirdOfSettings) {
  data.write("settings.toml", fixture("settings-3.toml"));
  data.write("drawings.toml", fixture("drawings-1.toml"));
  data.write("daily.toml", fixture("daily-1.toml"));
  Table table(data, data.write("ink.toml", fixture("ink-puzzle-3.toml")));
  EXPECT_TRUE(table.workspace.settings.liveEnding);
  EXPECT_EQ(table.state().attempt->score, 3);
  const std::chrono::sys_days date = std::chrono::year(2027) / 1 / 4;
  table.workspace.dailies.open(date);
  table.watch();
  EXPECT_EQ(table.workspace.dailies.dateOf(table.state()), date);
  EXPECT_EQ(table.workspace.dailies.log().streak(date), 1);
}

TEST_F(Store, BringsBackSettingsAndWorkThatCanStillBeUndone) {
  storeEverything();
  Table table(data);
  EXPECT_FALSE(table.workspace.settings.preview);
  EXPECT_EQ(table.shown(), gridOf(".**"));
  table.run(Action::Undo);
  EXPECT_EQ(table.shown(), gridOf("***"));
  table.quit();
  EXPECT_EQ(table.workspace.autosave.folder().files().size(), 1U);
}

TEST_F(Store, KeepsWorkHoweverManyPuzzlesAreTried) {
  storeEverything();
  Table table(data);
  for (const fs::path& level : table.workspace.catalogue.chapters().front().puzzles) {
    table.open(level);
    table.click(pointAt(1, 1));
    table.autosave();
  }
  table.quit();
  const std::vector<fs::path> files = table.workspace.autosave.folder().files();
  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(loadLevel(files.back()).grid, gridOf("***"));
}

TEST_F(Store, SetsDamagedFilesAsideAndNeverOverwritesThem) {
  storeEverything();
  for (const std::string_view round : {"first", "second"}) {
    for (const char* const name : {"settings.toml", "progress.toml", "autosaves/newest.toml"})
      data.write(name, round);
    fs::last_write_time(data / "autosaves/newest.toml",
                        fs::file_time_type::clock::now() + std::chrono::hours(1));
    const Table table(data);
    EXPECT_THAT(table.told(), HasSubstr("The damaged file is kept as"));
    EXPECT_EQ(table.shown(), gridOf(".**"));
  }
  for (const std::string name : {"settings.toml", "progress.toml", "autosaves/newest.toml"}) {
    EXPECT_EQ(data.read(name + ".damaged-1"), "first");
    EXPECT_EQ(data.read(name + ".damaged-2"), "second");
  }
}

TEST_F(Store, LeavesTheFilesOfANewerVersionAlone) {
  for (const char* const name : {"settings.toml", "progress.toml"}) data.write(name, "format = 4");
  Table table(data);
  EXPECT_THAT(table.told(), HasSubstr("needs a newer version"));
  table.run(Action::Mute);
  win(table, 1);
  table.quit();
  EXPECT_EQ(data.read("settings.toml"), "format = 4");
  EXPECT_EQ(data.read("progress.toml"), "format = 4");
}

TEST_F(Store, LosesNothingToAFullDiskAndSaysSo) {
  const auto before = storeEverything();
  EXPECT_EQ(playUnder([] {
              static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
              limitFileSize(20);
            }),
            "4");
  EXPECT_EQ(contents(), before);
}

TEST_F(Store, LosesNothingToAReadOnlyFolderAndSaysSo) {
  const auto before = storeEverything();
  for (const fs::path& folder : {data.path(), data / "autosaves"})
    fs::permissions(folder, fs::perms::owner_write, fs::perm_options::remove);
  EXPECT_EQ(playUnder(heedPermissions), "4");
  for (const fs::path& folder : {data.path(), data / "autosaves"})
    fs::permissions(folder, fs::perms::owner_write, fs::perm_options::add);
  EXPECT_EQ(contents(), before);
}

TEST_F(Store, LosesNothingToAKillInTheMiddleOfAnAutosave) {
  const auto before = storeEverything();
  // The signal for passing the size limit kills the child with its file half written.
  const auto autosave = [&] {
    Table table(data);
    table.click(pointAt(1, 1));
    table.quit();
  };
  const auto dieMidWrite = [] {
    limitFileSize(20);
    static_cast<void>(std::signal(SIGXFSZ, SIG_DFL));
  };
  platform::awaitWorkers();
  EXPECT_EQ(Process::forked(autosave, {.prepare = dieMidWrite}).wait().status, 128 + SIGXFSZ);
  EXPECT_EQ(Table(data).shown(), gridOf(".**"));
  EXPECT_EQ(contents(), before) << "the draft and the locks are cleared";
}

TEST_F(Store, LetsTwoCopiesKeepBothTheirWorkAndProgress) {
  Table first(data, writeLevel(data, "***"));
  Table second(data, data / "level.toml");
  EXPECT_THAT(second.told(), HasSubstr("Another copy"));
  for (int number = 1; Table* const table : {&first, &second}) {
    table->click(pointAt(2 * number - 1, 1));
    win(*table, number++);
    table->quit();
  }
  EXPECT_EQ(first.workspace.autosave.folder().files().size(), 2U);
  const Table later(data);
  EXPECT_NE(later.workspace.records.find("1"), nullptr);
  EXPECT_NE(later.workspace.records.find("2"), nullptr);
}

}  // namespace
}  // namespace scree

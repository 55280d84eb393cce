// The game opens the files that release 2 left in a player's data folder.
#include <fstream>

#include "tests/game/table.hpp"

namespace scree {
namespace {

class FilesOfReleaseTwo : public testing::Test {
 protected:
  void restore(const std::string& name, const std::string& as) const {
    data.write(as, readFile(frozen / name).text());
  }

  const std::filesystem::path frozen = SCREE_SOURCE_DIR "/tests/release-2";
  TempFolder data;
};

TEST_F(FilesOfReleaseTwo, SettingsKeepTheirValuesAndKeys) {
  restore("settings.toml", "settings.toml");
  const Table table(data);
  const Settings& settings = table.workspace.settings;
  EXPECT_EQ(table.told(), "");
  EXPECT_EQ(settings.volume, 38);
  EXPECT_TRUE(settings.reducedMotion);
  const Keymap keymap(settings.keys);
  EXPECT_EQ(keymap.commandFor({SDL_SCANCODE_K, 'k', KMOD_LCTRL, 0}), &commandFor(Action::Skip));
  EXPECT_EQ(keymap.commandFor({SDL_SCANCODE_Y, 'y', 0, 0}), commandFor(brushOf(Cell::Lava)));
}

TEST_F(FilesOfReleaseTwo, ProgressKeepsItsStarsAndItsSolutionWins) {
  restore("progress.toml", "progress.toml");
  Table table(data, std::string(shippedLevels) + "/puzzles/8-fuses/1-firebreak.toml");
  const AttemptState attempt = *table.state().attempt;
  const Records::Best* const best = table.workspace.records.find(attempt.key);
  ASSERT_NE(best, nullptr);
  EXPECT_EQ(best->actions, 2);
  EXPECT_EQ(starsFor(attempt.budget, best->actions), 3);
  const std::vector<Move> solution = movesOf(best->solution, table.shown());
  table.play([&](Playthrough& play) { play.history().replay(solution); });
  table.run(Action::Skip);
  EXPECT_TRUE(table.state().showsWin());
}

TEST_F(FilesOfReleaseTwo, AStampIsListed) {
  restore("saves/stamp.toml", "stamps/stamp.toml");
  Table table(data);
  table.workspace.stamps.list();
  platform::awaitWorkers();
  ASSERT_EQ(table.workspace.stamps.list().size(), 1U);
  EXPECT_EQ(table.workspace.stamps.list().front().cells->size(), (Size{15, 11}));
}

TEST_F(FilesOfReleaseTwo, EachSaveShowsItsPinnedEndAfterASkip) {
  std::ifstream lines(frozen / "save-hashes.txt");
  int saves = 0;
  std::string atBookmark;
  std::string colours;
  std::string name;
  for (std::uint64_t atEnd = 0; lines >> atBookmark >> std::hex >> atEnd >> colours >> name;
       ++saves) {
    Table table(data, frozen / "saves" / name);
    table.run(Action::Skip);
    EXPECT_EQ(table.shown().hash(), atEnd) << name;
  }
  EXPECT_EQ(saves, 10);
}

}  // namespace
}  // namespace scree

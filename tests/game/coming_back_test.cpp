// What is on screen comes back from a reload, a save and a link, each to its own tab.
#include "engine/formats/share_code.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Count cellsThatDiffer(const Grid& a, const Grid& b) {
  Count count = 0;
  for (Index at = a.everything().begin; at < a.everything().end; ++at)
    count += a[at] != b[at] ? 1 : 0;
  return count;
}

class ComingBack : public testing::Test {
 protected:
  /// Quits `table`, and hands `check` the game as each way brings it back.
  void eachWayBack(Table& table, const std::function<void(Table&)>& check) {
    table.run(Action::Copy);
    table.save(elsewhere / "saved.toml");
    table.quit();
    for (const fs::path& way : {fs::path(), elsewhere / "saved.toml", fs::path(table.copied)}) {
      SCOPED_TRACE(way.string().substr(0, 60));
      Table back(way.empty() ? data : elsewhere, way);
      for (int frame = 0; frame < 5; ++frame) back.tick(0.1);
      check(back);
    }
  }
  static std::string keptIn(Table& table) {
    table.autosave();
    return table.workspace.autosave.keptIn();
  }

  TempFolder data;
  TempFolder elsewhere;
};

TEST_F(ComingBack, WhatIsDrawnInTheAirStaysThereAndThenFalls) {
  Table table(data, writeBlank(data, {3, 5}));
  table.run(Action::Pause);
  table.paint(Cell::Rock, pointAt(1, 5));
  table.paint(Cell::Mineral, pointAt(2, 4));
  table.paint(Cell::Water, pointAt(3, 3));
  const Grid drawn = gridOf("o.. .*. ..~ ... ...");
  ASSERT_EQ(table.everything(), drawn);
  eachWayBack(table, [&](Table& back) {
    EXPECT_TRUE(back.state().paused);
    EXPECT_EQ(back.everything(), drawn);
    back.run(Action::Pause);
    back.watch();
    EXPECT_EQ(back.shown(), gridOf("... ... ... ... o*~"));
  });
}

TEST_F(ComingBack, APictureOpenedAsSandIsWorkAndIsSeenBeforeItFalls) {
  Table table(data, std::string(faults) + "sprite.png");
  table.workspace.documents.pendingPicture.value().choice.material = Cell::Rock;
  table.workspace.documents.openPendingPicture();
  table.tick(0);
  const Grid picture = table.everything();
  ASSERT_NE(picture, skip(picture, {}));
  table.autosave();
  EXPECT_TRUE(AutosaveFolder::holdsWork(table.workspace.autosave.folder().files().front()));
  eachWayBack(table, [&](Table& back) {
    EXPECT_TRUE(back.state().paused);
    EXPECT_TRUE(sameWithDyes(back.everything(), picture));
  });
}

TEST_F(ComingBack, AnAvalancheComesBackWhereItWasPaused) {
  Table table(data);
  table.watch();
  table.tick(0);
  table.toolbox.pointTo({Column(9), table.workspace.tutorial.thread().low.height});
  table.toolbox.aiming = true;
  table.run(Action::ThrowLeft);
  table.pauseAfter(5);
  const Grid paused = table.everything();
  const Grid end = table.game.idleSession()->grid();
  ASSERT_GT(cellsThatDiffer(paused, end), 5000);
  eachWayBack(table, [&](Table& back) {
    EXPECT_TRUE(back.state().paused);
    EXPECT_NE(back.workspace.tutorial.prompt(), Tutorial::Prompt::Cut);
    EXPECT_LT(cellsThatDiffer(back.everything(), paused), cellsThatDiffer(paused, end) / 20);
    back.run(Action::Skip);
    back.tick(0);
    EXPECT_EQ(back.shown(), end);
    EXPECT_NE(back.workspace.tutorial.prompt(), Tutorial::Prompt::Cut);
  });
}

TEST_F(ComingBack, AStreamIsStillInTheAir) {
  for (const char* const moves : {"rock 20 900", "taps 20 20 90 rate 2"}) {
    Table table(data, writeBlank(data, {40, 90}, moves));
    table.pauseAfter(3);
    const Grid paused = table.everything();
    const auto inTheAir = static_cast<double>(table.game.stage().grains.size());
    ASSERT_GT(inTheAir, 10);
    eachWayBack(table, [&](Table& back) {
      EXPECT_TRUE(back.state().paused);
      EXPECT_NEAR(static_cast<double>(back.game.stage().grains.size()), inTheAir, inTheAir / 3);
      // The last few may have yet to leave the spout.
      EXPECT_LE(std::abs(back.everything().count(Cell::Rock) - paused.count(Cell::Rock)), 3);
    });
  }
}

TEST_F(ComingBack, UndoingATapLeavesTheStrokeBeforeIt) {
  {
    Table table(data, writeBlank(data, {9, 9}));
    table.paint(Cell::Wall, pointAt(1, 1));
    table.toolbox.choose(toolOf(ToolKind::Tap));
    table.click(pointAt(5, 9));
    table.quit();
  }
  Table table(data);
  ASSERT_EQ(table.game.stage().taps.size(), 1U);
  table.run(Action::Undo);
  EXPECT_THAT(table.game.stage().taps, testing::IsEmpty());
  EXPECT_EQ(table.shown()[pointAt(1, 1)], Cell::Wall);
}

TEST_F(ComingBack, ARestartIsRememberedAndWhatItDroppedIsKept) {
  {
    Table table(data, writeBlank(data, {2, 1}));
    table.paint(Cell::Wall, pointAt(1, 1));
    table.autosave();
    table.run(Action::Restart);
    table.quit();
  }
  const Table table(data);
  EXPECT_EQ(table.shown(), gridOf(".."));
  EXPECT_EQ(
      std::ranges::count_if(table.workspace.autosave.folder().files(), AutosaveFolder::holdsWork),
      1);
}

TEST_F(ComingBack, EachTabReturnsToItsOwn) {
  const std::vector<fs::path> puzzles = Catalogue(shippedLevels).chapters().front().puzzles;
  std::vector<std::pair<std::string, Grid>> left;
  std::vector<std::unique_ptr<Table>> tabs;
  for (std::size_t number = 0; number < 4; ++number) {
    Table& tab = *tabs.emplace_back(
        std::make_unique<Table>(data, number < 2 ? puzzles[number] : writeBlank(data, {4, 1}), ""));
    if (number >= 2) tab.paint(Cell::Wall, pointAt(static_cast<int>(number), 1));
    tab.watch();
    left.emplace_back(keptIn(tab), tab.shown());
  }
  for (std::size_t number = 0; number < 4; ++number) {
    tabs[number].reset();
    tabs[number] = std::make_unique<Table>(data, "", left[number].first);
    tabs[number]->watch();
    EXPECT_EQ(tabs[number]->shown(), left[number].second);
  }
  EXPECT_EQ(tabs[0]->workspace.autosave.folder().filesToList().size(), 3U);
}

TEST_F(ComingBack, ADuplicatedTabGoesOnWithACopy) {
  Table first(data, writeBlank(data, {3, 1}), "");
  first.paint(Cell::Wall, pointAt(1, 1));
  Table twin(data, "", keptIn(first));
  twin.paint(Cell::Wall, pointAt(2, 1));
  EXPECT_EQ(twin.shown(), gridOf("##."));
  EXPECT_NE(keptIn(twin), keptIn(first));
  EXPECT_EQ(loadLevel(data / "autosaves" / (keptIn(first) + ".toml")).moves.size(), 1U);
}

TEST_F(ComingBack, ALinkThatIsCutShortDisplacesNothing) {
  std::string tab;
  {
    Table table(data, writeBlank(data, {3, 1}), "");
    table.paint(Cell::Wall, pointAt(1, 1));
    tab = keptIn(table);
  }
  const Table table(data, encodeShareCode(levelOf("*** ooo")).substr(0, 40), tab);
  EXPECT_THAT(table.told(), HasSubstr("incomplete"));
  EXPECT_EQ(table.shown(), gridOf("#.."));
}

TEST_F(ComingBack, WhatClosedTabsViewedDoesNotPileUp) {
  for (int tab = 0; tab < 20; ++tab) Table(data, writeLevel(data, "*"), "").autosave();
  EXPECT_EQ(AutosaveFolder(data / "autosaves").files().size(), 16U);
}

TEST_F(ComingBack, SettingsMergeKeyByKey) {
  data.write("settings.toml", "format = 2\n[keys]\nhint = 'Z'\n");
  Table first(data, writeLevel(data, "*"));
  Table second(data, data / "level.toml");
  first.workspace.settings.keys = {{"skip", "V"}};
  first.workspace.settings.volume = 5;
  first.workspace.keepWork();
  second.run(Action::Mute);
  second.workspace.settings.keys["pause"] = "Y";
  second.quit();
  first.run(Action::Preview);
  first.quit();
  EXPECT_EQ(
      Table(data).workspace.settings,
      (Settings{
          .volume = 5, .muted = true, .preview = false, .keys = {{"skip", "V"}, {"pause", "Y"}}}));
}

TEST_F(ComingBack, AnExportNamesOnlyItsCopy) {
  Table table(data, writeLevel(data, "*"));
  table.write(data / "Gift.toml", Documents::Version::Export, Documents::Title::FromTheName);
  EXPECT_EQ(loadLevel(data / "Gift.toml").title, "Gift");
  EXPECT_EQ(table.state().text().title, "level");
}

TEST_F(ComingBack, QuittingAsksWhileWorkIsInNoFile) {
  // A file in the folder's place stops every autosave, as a full disk does.
  data.write("autosaves", "");
  for (const std::string_view wayOut : {"save", "make room", "insist"}) {
    SCOPED_TRACE(wayOut);
    Table table(data, writeBlank(data, {3, 1}));
    EXPECT_TRUE(table.workspace.mayQuit()) << "it was only viewed";
    table.paint(Cell::Wall, pointAt(1, 1));
    if (wayOut != "save") table.open(writeLevel(elsewhere, "*"));
    EXPECT_FALSE(table.workspace.mayQuit());
    EXPECT_EQ(table.workspace.panels.dialog, Dialog::Quit);
    if (wayOut != "insist") table.run(Action::Back);
    if (wayOut == "save") table.save(elsewhere / "saved.toml");
    if (wayOut == "make room") fs::remove(data / "autosaves");
    EXPECT_TRUE(table.workspace.mayQuit());
    if (wayOut != "make room") continue;
    EXPECT_TRUE(
        std::ranges::any_of(table.workspace.autosave.folder().files(), AutosaveFolder::holdsWork));
    fs::remove_all(data / "autosaves");
    data.write("autosaves", "");
  }
}

TEST_F(ComingBack, WorkThatIsNoLongerOpenCanBeSavedOnQuitting) {
  data.write("autosaves", "");
  Table table(data, writeBlank(data, {3, 1}));
  table.paint(Cell::Wall, pointAt(1, 1));
  table.open(writeLevel(elsewhere, "*"));
  ASSERT_FALSE(table.workspace.mayQuit());
  table.run(Action::Back);
  table.write(elsewhere / "saved.toml", Documents::Version::Unsaved);
  EXPECT_TRUE(table.workspace.mayQuit());
  EXPECT_EQ(Table(elsewhere, elsewhere / "saved.toml").shown(), gridOf("#.."));
}

std::ptrdiff_t offersOfAFile(const Table& table) {
  return std::ranges::count(table.workspace.notices.list(), Notice::Offer::LevelFile,
                            &Notice::offer);
}

TEST_F(ComingBack, ACodeTooLongForAChatComesWithTheOfferOfAFile) {
  for (const int side : {4, 200}) {
    Level level;
    level.grid = skip(speckledGrid({side, side}), {});
    Table table(data, data.write("level.toml", formatLevel(level)));
    table.watch();
    table.run(Action::Copy);
    EXPECT_EQ(offersOfAFile(table), table.copied.size() > 2000 ? 1 : 0);
    EXPECT_EQ(table.copied.size() > 2000, side == 200);
    table.write(data / "sent.toml", Documents::Version::Shared);
    EXPECT_EQ(loadLevel(data / "sent.toml"), decodeShareCode(table.copied));
  }
}

TEST_F(ComingBack, TheOfferOfAFileGoesWithItsLevel) {
  Level level;
  level.grid = skip(speckledGrid({200, 200}), {});
  Table table(data, data.write("level.toml", formatLevel(level)));
  table.watch();
  table.run(Action::Copy);
  ASSERT_EQ(offersOfAFile(table), 1);
  table.workspace.documents.open(data.write("other.toml", "format = 1\ngrid = '...'\n"));
  table.watch();
  EXPECT_EQ(offersOfAFile(table), 0);
}

}  // namespace
}  // namespace scree

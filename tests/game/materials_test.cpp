// The tools and the panels, on levels whose materials no code of the game can name.
#include "game/input/editing.hpp"
#include "tests/game/screen.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/texts.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

class MadeUpRows : public testing::Test {
 protected:
  Cell named(std::string_view name) const { return materials->named(name)->cell; }
  Grid gridWith(const std::string& rows) const { return gridOf(rows, *materials); }
  Game::Command opening(const std::string& rows) const {
    Level level;
    level.grid = gridWith(rows);
    return [level](Playthrough& play) { play.history().open(level); };
  }
  void open(const std::string& rows) {
    table.play(opening(rows));
    table.watch();
  }
  void takeBrush(std::string_view name) { toolbox.choose(brushOf(named(name), toolbox.tools())); }

  Random random{7};
  std::shared_ptr<const MaterialTable> materials = madeUpMaterials(random);
  TempFolder folder;
  Table table{folder, writeLevel(folder, "... ... ...")};
  Toolbox& toolbox = table.toolbox;
};

TEST_F(MadeUpRows, NextMaterialComesToEveryRowAndEachCanBePaintedPickedAndUndone) {
  open(".");
  std::set<Cell> painted;
  for (std::size_t brush = 0; brush <= materials->rows().size(); ++brush) {
    table.run(Action::NextMaterial);
    const Cell material = toolbox.tool().material;
    if (material == Cell::Empty) continue;
    table.click(pointAt(1, 1));
    painted.insert(table.shown()[pointAt(1, 1)]);
    toolbox.choose(toolOf(ToolKind::Stick));
    table.run(Action::Pick);
    ASSERT_EQ(toolbox.tool().material, material);
    table.run(Action::Undo);
    ASSERT_EQ(table.shown(), gridWith("."));
  }
  EXPECT_EQ(painted.size(), materials->rows().size() - 1);
}

TEST_F(MadeUpRows, ThePaletteOffersEveryRow) {
  const TempFolder data;
  Screen screen(data, writeLevel(data, "."), {1280, 1000});
  screen.workspace().game.post(opening("..."));
  screen.watch();
  for (const Material& row : materials->rows()) {
    screen.click(screen.middleOf("palette"));
    const Material* const builtIn = builtInMaterials().named(row.name);
    screen.click(screen.middleOf(builtIn != nullptr ? commandFor(brushOf(builtIn->cell))->id
                                                    : "material " + row.name));
    EXPECT_EQ(screen.workspace().toolbox.tool().materialName, row.name);
  }
}

TEST_F(MadeUpRows, APourAndATapGiveTheOneThatWasChosenLast) {
  open("... ... ...");
  takeBrush("snow");
  toolbox.choose(toolOf(ToolKind::Pour));
  table.click(pointAt(1, 3));
  EXPECT_EQ(table.shown(), gridWith("... ... n.."));

  takeBrush("brine");
  toolbox.choose(toolOf(ToolKind::Tap));
  toolbox.tapCount = 2;
  table.run(Action::Pause);
  toolbox.pointTo(pointAt(3, 3));
  toolbox.press({});
  toolbox.release();
  table.run(Action::Skip);
  EXPECT_THAT(table.told(), HasSubstr("2 drops of brine"));
  EXPECT_EQ(table.shown(), gridWith("... ... nbb"));
}

TEST_F(MadeUpRows, ATorchIsPreviewedAndBurnsAFuel) {
  open("..... .tt.f");
  toolbox.stickKind = StickKind::Torch;
  toolbox.aiming = true;
  toolbox.pointTo(pointAt(1, 1));
  table.watch();
  const Previewer::Preview* const preview = table.game.world().previewer.preview();
  ASSERT_NE(preview, nullptr);
  EXPECT_THAT(preview->burning,
              testing::ElementsAre(table.shown().rowOf(rectAt(2, 1, 3, 1), Height(1))));
  table.click(pointAt(1, 1));
  EXPECT_EQ(table.shown(), gridWith("..... ....f"));
}

TEST_F(MadeUpRows, ATorchLightsAGrainThatBurnsInMidFall) {
  table.play(opening("hhh" + repeated(" ...", 60)));
  table.pauseAfter(0.2);
  ASSERT_FALSE(table.game.stage().grains.empty());
  toolbox.stickKind = StickKind::Torch;
  table.click(table.game.stage().grains.front().cell());
  EXPECT_EQ(table.shown().count(named("chaff")), 0);
}

TEST_F(MadeUpRows, ASelectionIsMirroredCopiedAndPastedWithThem) {
  open("..... ft...");
  table.select(rectAt(1, 1, 2, 1));
  table.run(Action::Mirror);
  table.run(Action::Copy);
  table.run(Action::Paste);
  table.click(pointAt(4, 1));
  EXPECT_EQ(table.shown(), gridWith("..... tf.tf"));
  table.run(Action::Undo);
  table.run(Action::Undo);
  EXPECT_EQ(table.shown(), gridWith("..... ft..."));
}

TEST_F(MadeUpRows, HeldCellsKeepThemWhenMirrored) {
  open("...");
  editing::hold(table.workspace, std::make_shared<Grid>(gridWith("f#t")));
  table.run(Action::Mirror);
  table.click(pointAt(2, 1));
  EXPECT_EQ(table.shown(), gridWith("t#f"));
}

TEST_F(MadeUpRows, EditModeTakesUpARigidBrushWhateverItsNumber) {
  materials = renumberedMaterials(random);
  open("...");
  table.run(Action::Edit);
  EXPECT_EQ(toolbox.tool().materialName, "mineral");
}

TEST_F(MadeUpRows, WhatTheNextLevelLacksFallsBackToTheDefault) {
  open("...");
  takeBrush("slag");
  table.open(writeLevel(folder, "..."));
  EXPECT_EQ(toolbox.tool().material, defaultGrain);
  EXPECT_EQ(toolbox.poured(), defaultGrain);
  EXPECT_EQ(toolbox.tools().size(), builtInTools().size());
}

TEST_F(MadeUpRows, APasteAndAStampBringThemAlongAndOneUndoTakesThatBack) {
  open("fe#");
  table.select(rectAt(1, 1, 3, 1));
  table.run(Action::Copy);
  table.run(Action::KeepStamp);
  table.workspace.writes.flush();

  Table later(folder, writeLevel(folder, "....."));
  later.copied = table.copied;
  while (later.workspace.stamps.list().empty()) later.tick(0);
  for (const bool pastes : {true, false}) {
    pastes ? later.run(Action::Paste)
           : editing::hold(later.workspace, later.workspace.stamps.list().front().cells);
    later.click(pointAt(2, 1));
    const MaterialTable& own = later.state().materials();
    EXPECT_EQ(own[later.shown()[pointAt(1, 1)]].name, "steel");
    EXPECT_NE(own.reactionOf(later.shown()[pointAt(2, 1)], Cell::Wood), nullptr);
    EXPECT_EQ(own.named("straw"), nullptr);
    later.run(Action::Undo);
    EXPECT_EQ(later.shown(), gridOf("....."));
    EXPECT_TRUE(isBuiltIn(later.state().materials()));
  }
}

TEST_F(MadeUpRows, KeysAndChoicesGoByNameWhereTheNumbersDiffer) {
  materials = renumberedMaterials(random);
  commandFor(brushOf(Cell::Lava))->run(table.workspace);
  open("...");
  EXPECT_EQ(toolbox.poured(), named("lava"));
  commandFor(brushOf(Cell::Wall))->run(table.workspace);
  EXPECT_EQ(toolbox.tool().material, named("wall"));
}

TEST_F(MadeUpRows, AGoalCanAskForOne) {
  open("n # .");
  table.run(Action::Edit);
  toolbox.choose(toolOf(ToolKind::Goal));
  table.click(pointAt(1, 1));
  EXPECT_EQ(wantedBy(table.state().text().puzzle.value().goals.at(0)), named("snow"));
}

TEST_F(MadeUpRows, APuzzleThatIsBuiltWithThemStartsWithThem) {
  open("f..");
  table.run(Action::Edit);
  takeBrush("straw");
  table.click(pointAt(2, 1));
  toolbox.choose(toolOf(ToolKind::Goal));
  table.click(pointAt(3, 1));
  table.run(Action::Edit);
  ASSERT_NE(table.state().attempt, nullptr);
  EXPECT_EQ(&table.state().materials(), materials.get());
  EXPECT_EQ(table.shown(), gridWith("ft."));
}

TEST_F(MadeUpRows, ComeBackFromAnAutosaveAndThroughALink) {
  open("f.");
  takeBrush("straw");
  table.click(pointAt(2, 1));
  table.run(Action::Copy);
  table.watch();
  table.autosave();
  table.quit();
  EXPECT_EQ(decodeShareCode(table.copied).materials().named("straw")->cell, named("straw"));
  Table later(folder);
  EXPECT_EQ(later.shown(), gridWith("ft"));
  EXPECT_EQ(later.state().materials().own(), materials->own());
}

}  // namespace
}  // namespace scree

// Making a material in the game, keeping it, and changing one that has been played with.
#include "game/play/frames/test_tube.hpp"
#include "tests/game/screen.hpp"
#include "tests/support/texts.hpp"

namespace scree {
namespace {

class MakingAMaterial : public testing::Test {
 protected:
  MaterialShop& shop() { return table.workspace.materials; }
  Cell inTheLevel(std::string_view name) const {
    return table.state().materials().named(name)->cell;
  }
  void keep(const MaterialDraft& draft, Past past = Past::Stays) {
    ASSERT_FALSE(draft.fault());
    shop().keep(draft, past);
    table.watch();
  }
  /// A copy of oil.
  void makeTar() {
    MaterialDraft draft = MaterialDraft::copyOf(shop().bench(), Cell::Oil);
    draft.rename(" Hot Tar");
    keep(draft);
  }
  MaterialDraft tarThatEatsRock() {
    MaterialDraft draft =
        MaterialDraft::of(shop().bench(), shop().bench().table().named("hot-tar")->cell);
    draft.change({{draft.row().cell, Cell::Rock}});
    return draft;
  }
  std::string world() const { return std::string(trimmed(formatGrid(table.shown()))); }

  TempFolder folder;
  Table table{folder, writeLevel(folder, "..o#.")};
};

TEST_F(MakingAMaterial, PutsItsBrushInHandAndKeepsItForTheNextRunAndLevel) {
  makeTar();
  table.click(pointAt(5, 1));
  EXPECT_EQ(world(), "..o#1");
  table.workspace.writes.flush();

  Table later(folder, writeLevel(folder, "..."));
  MaterialShop& theirs = later.workspace.materials;
  theirs.takeUp(theirs.bench().table().named("hot-tar")->cell);
  later.watch();
  later.click(pointAt(1, 1));
  EXPECT_TRUE(later.state().materials()[later.shown()[pointAt(1, 1)]].burns);
}

TEST_F(MakingAMaterial, TwoCopiesOfTheGameKeepEachOthers) {
  Table other(folder, writeLevel(folder, "..."));
  makeTar();
  table.workspace.writes.flush();
  other.workspace.materials.keep(
      MaterialDraft::copyOf(other.workspace.materials.bench(), Cell::Wood), Past::Stays);
  other.workspace.writes.flush();
  EXPECT_THAT(std::string(readFile(folder.path() / "materials.toml").text()),
              testing::AllOf(testing::HasSubstr("hot-tar"), testing::HasSubstr("wood-2")));
}

TEST_F(MakingAMaterial, ACopyOfAnyMaterialCanBeKeptAndBehavesAsItDoesInItsTube) {
  for (const Material& model : std::span(builtInMaterials().rows()).subspan(1)) {
    const MaterialDraft draft = MaterialDraft::copyOf(shop().bench(), model.cell);
    ASSERT_FALSE(draft.fault()) << model.name;
    const auto cellsLeftBy = [&](Cell subject) {
      const Level tube = testTubeOf(draft.table(), subject, Cell::Rock);
      return skip(tube.grid, tube.moves).count(Cell::Empty);
    };
    EXPECT_EQ(cellsLeftBy(draft.row().cell), cellsLeftBy(model.cell)) << model.name;
  }
}

TEST_F(MakingAMaterial, AChangeThatBearsOnNothingPlayedKeepsTheMoves) {
  makeTar();
  table.click(pointAt(5, 1));
  const std::string moves = table.moves();
  MaterialDraft draft = MaterialDraft::of(shop().bench(), inTheLevel("hot-tar"));
  draft.change({{draft.row().cell, Cell::Wood}});
  EXPECT_FALSE(shop().bearsOnThePast(draft));
  keep(draft);
  EXPECT_EQ(table.moves(), moves);
  EXPECT_NE(table.state().materials().reactionOf(inTheLevel("hot-tar"), Cell::Wood), nullptr);
}

TEST_F(MakingAMaterial, AChangeFromHereOnLeavesWhatWasPlayedAndUndoBringsBackTheMoves) {
  makeTar();
  table.click(pointAt(2, 1));
  table.paint(Cell::Empty, pointAt(2, 1));
  const std::string moves = table.moves();
  ASSERT_TRUE(shop().bearsOnThePast(tarThatEatsRock()));
  keep(tarThatEatsRock(), Past::Stays);
  EXPECT_EQ(world(), "..o#.");
  EXPECT_THAT(table.told(), testing::HasSubstr("starts afresh"));
  table.click(pointAt(2, 1));
  EXPECT_EQ(world(), "...#.");
  table.run(Action::Undo);
  table.run(Action::Undo);
  EXPECT_EQ(table.moves(), moves);
  EXPECT_EQ(table.state().materials().reactionOf(inTheLevel("hot-tar"), Cell::Rock), nullptr);
}

TEST_F(MakingAMaterial, AChangeThatIsPlayedAgainSaysSoAndCanBeUndone) {
  makeTar();
  table.click(pointAt(2, 1));
  table.paint(Cell::Empty, pointAt(2, 1));
  keep(tarThatEatsRock(), Past::IsPlayedAgain);
  EXPECT_EQ(world(), "...#.");
  EXPECT_THAT(table.told(), testing::HasSubstr("played again"));
  table.run(Action::Undo);
  EXPECT_EQ(world(), "..o#.");
  table.run(Action::Redo);
  EXPECT_EQ(world(), "...#.");
}

TEST_F(MakingAMaterial, ChangingALevelsNamesakeLeavesThePlayersOwn) {
  makeTar();
  table.open(folder.write("other.toml",
                          "format = 3\ngrid = '.'\n[materials.hot-tar]\nclass = 'grain'\nletter = "
                          "'1'\ncolour = '123456'"));
  keep(tarThatEatsRock());
  const MaterialTable& mine = shop().bench().mine();
  EXPECT_TRUE(isLiquid(mine.named("hot-tar")->cell));
  EXPECT_TRUE(isGrain(mine.named("hot-tar-2")->cell));
  EXPECT_EQ(shop().bench().table().rows().size(), mine.rows().size()) << "none is listed twice";
}

TEST_F(MakingAMaterial, ANewOneThatWasWorkedOnOutlastsTheGame) {
  shop().draft = MaterialDraft::copyOf(shop().bench(), Cell::Rock);
  shop().putAway();
  shop().draft.emplace(MaterialDraft::copyOf(shop().bench(), Cell::Oil)).rename("tar");
  table.workspace.close();
  Table later(folder, writeLevel(folder, "."));
  const MaterialTable& mine = later.workspace.materials.bench().mine();
  EXPECT_NE(mine.named("tar"), nullptr);
  EXPECT_EQ(mine.named("rock-2"), nullptr);
}

TEST_F(MakingAMaterial, OneThatIsRemovedStaysInAWorldThatHasUsedIt) {
  makeTar();
  shop().remove(inTheLevel("hot-tar"));
  table.watch();
  EXPECT_EQ(shop().bench().table().named("hot-tar"), nullptr);
  makeTar();
  table.click(pointAt(5, 1));
  shop().remove(inTheLevel("hot-tar"));
  table.watch();
  EXPECT_EQ(shop().bench().mine().named("hot-tar"), nullptr);
  EXPECT_EQ(world(), "..o#1");
}

TEST_F(MakingAMaterial, ATakenOrBadNameIsAFault) {
  MaterialDraft draft = MaterialDraft::copyOf(shop().bench(), Cell::Oil);
  for (const char* const name : {"Water", "", "a+b", "fire", "%s"}) {
    draft.rename(name);
    EXPECT_TRUE(draft.fault()) << name;
  }
  draft.rename("물엿");
  EXPECT_FALSE(draft.fault());
}

TEST_F(MakingAMaterial, TheFileOfFormatOneOpens) {
  const TempFolder data;
  std::filesystem::copy(fixture("materials-1.toml"), data.path() / "materials.toml");
  Table later(data, writeLevel(data, "."));
  const MaterialTable& mine = later.workspace.materials.bench().mine();
  EXPECT_EQ(formatGrid(skip(gridOf("1~", mine), {})), ".2\n");
}

class MakingByTouch : public testing::TestWithParam<glm::ivec2> {};

TEST_P(MakingByTouch, AReactionIsAddedAndALoopIsDrawnAndRefused) {
  const TempFolder data;
  Screen screen(data, writeBlank(data, {40, 30}), GetParam());
  const auto touch = [&](const std::string& name) {
    screen.touch(screen.middleOf(name));
    screen.frames(3);
  };
  touch("palette");
  touch("make_material");
  touch("choose rock");
  EXPECT_TRUE(screen.places().contains("tube"));
  touch("add_reaction");
  touch("choose powder");
  touch("becomes 0");
  touch("choose powder");
  touch("other becomes 0");
  touch("choose powder");
  EXPECT_FALSE(screen.places().contains("loop"));
  const MaterialDraft& draft = screen.workspace().materials.draft.value();
  const std::vector<Reaction> sound = draft.reactions();
  screen.workspace().materials.draft.value().change(
      {{draft.row().cell, Cell::Powder, {Cell::Powder}, {draft.row().cell}}});
  screen.frames(3);
  EXPECT_TRUE(screen.places().contains("loop"));
  touch("keep_material");
  EXPECT_TRUE(isBuiltIn(screen.state().materials()));

  screen.workspace().materials.draft.value().change(sound);
  touch("keep_material");
  screen.watch();
  EXPECT_EQ(
      formatReaction(screen.state().materials().reactions().front(), screen.state().materials()),
      "rock-2 + powder = powder + powder");
  EXPECT_EQ(screen.workspace().toolbox.tool().materialName, "rock-2");
}

INSTANTIATE_TEST_SUITE_P(Screens, MakingByTouch,
                         testing::Values(Screen::upright, Screen::onItsSide, Screen::wide));

}  // namespace
}  // namespace scree

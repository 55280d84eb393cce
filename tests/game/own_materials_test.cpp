// Making a material in the game, keeping it, and changing one that has been played with.
#include "engine/formats/material_file.hpp"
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

TEST_F(MakingAMaterial, AnUnfinishedChangeIsStoredBesideTheOriginalUntilItIsDiscarded) {
  makeTar();
  const auto storedNow = [&] {
    table.tick(0);
    table.workspace.writes.flush();
    return parseMaterialFile(readFile(folder.path() / "materials.toml").text(), "");
  };
  MaterialDraft& draft = shop().draft.emplace(tarThatEatsRock());
  draft.change({{draft.row().cell, Cell::Rock, {draft.row().cell}, {Cell::Rock}}});
  ASSERT_TRUE(draft.fault());
  const auto stored = storedNow();
  ASSERT_NE(stored->named("hot-tar-2"), nullptr);
  EXPECT_TRUE(stored->mayReact(stored->named("hot-tar-2")->cell, Cell::Rock));
  EXPECT_FALSE(stored->mayReact(stored->named("hot-tar")->cell, Cell::Rock));
  shop().draft.reset();
  EXPECT_EQ(storedNow()->own(), shop().bench().mine().own());
}

TEST_F(MakingAMaterial, FromHereOnLeavesWhatIsInTheAirThereAndThePauseOn) {
  table.open(writeLevel(folder, "...\n...\n...\n#o#"));
  makeTar();
  table.pauseAfter(0);
  table.toolbox.pointTo(pointAt(2, 4));
  table.toolbox.press({});
  table.toolbox.release();
  table.tick(0);
  const std::string inTheAir = formatGrid(table.everything());
  ASSERT_THAT(inTheAir, testing::StartsWith(".1."));
  shop().keep(tarThatEatsRock(), Past::Stays);
  table.tick(0);
  table.tick(1);
  EXPECT_TRUE(table.state().paused);
  EXPECT_EQ(formatGrid(table.everything()), inTheAir);
  table.run(Action::Skip);
  EXPECT_EQ(world(), "...\n...\n...\n#.#");
}

TEST_F(MakingAMaterial, FromHereOnLeavesAFireBurning) {
  table.open(writeLevel(folder, std::string(60, 'w') + "#o."));
  makeTar();
  table.click(pointAt(63, 1));
  table.play([](Playthrough& play) {
    play.live().paint(Fire{Rect{pointAt(1, 1), pointAt(1, 1)}});
  });
  table.pauseAfter(0.3);
  ASSERT_GT(table.everything().count(Cell::Wood), 10);
  shop().keep(tarThatEatsRock(), Past::Stays);
  table.tick(0);
  table.tick(0);
  EXPECT_THAT(table.told(), testing::HasSubstr("starts afresh"));
  EXPECT_GT(table.everything().count(Cell::Wood), 10);
  table.run(Action::Skip);
  EXPECT_EQ(table.shown().count(Cell::Wood), 0);
}

class ChangingTheSweetFactory : public MakingAMaterial {
 protected:
  ChangingTheSweetFactory() {
    table.workspace.documents.open(factory);
    table.pauseAfter(5);
  }
  MaterialDraft draftOf(std::string_view name) {
    return MaterialDraft::of(shop().bench(), inTheLevel(name));
  }
  void keepAndSkip(const MaterialDraft& draft) {
    shop().keep(draft, Past::Stays);
    table.tick(0);
    table.tick(0);
    EXPECT_TRUE(table.state().paused);
    table.run(Action::Skip);
  }
  std::vector<std::string> namesInTheOriginal() {
    table.workspace.documents.open(factory);
    table.pauseAfter(0.2);
    std::vector<std::string> names;
    for (const Material& row : shop().bench().table().rows()) {
      if (!shop().bench().level().has(row.cell)) names.push_back(row.name);
    }
    return names;
  }

  const std::filesystem::path factory =
      std::filesystem::path(shippedLevels) / "sandbox/29-the-sweet-factory.toml";
};

TEST_F(ChangingTheSweetFactory, AChangeToWhatHasNotYetHappenedKeepsTheMoves) {
  const std::string moves = table.moves();
  MaterialDraft toffee = draftOf("toffee");
  toffee.change(std::vector<Reaction>());
  EXPECT_FALSE(shop().bearsOnThePast(toffee));
  keepAndSkip(toffee);
  EXPECT_EQ(table.moves(), moves);
  EXPECT_THAT(namesInTheOriginal(), testing::UnorderedElementsAre("toffee-2", "caramel-2"));
}

TEST_F(ChangingTheSweetFactory, AChangeThatLeadsToTheSameWorldKeepsTheMovesAndIsListedAlone) {
  const std::string moves = table.moves();
  MaterialDraft caramel = draftOf("caramel");
  caramel.setTrait(&Material::burns, false);
  EXPECT_TRUE(shop().bearsOnThePast(caramel));
  keepAndSkip(caramel);
  EXPECT_EQ(table.moves(), moves);
  EXPECT_THAT(namesInTheOriginal(), testing::ElementsAre("caramel-2"));
}

TEST_F(ChangingTheSweetFactory, FromHereOnGoesOnWithTheMovesThatWereGoneBackOver) {
  table.run(Action::Skip);
  table.play([](Playthrough& play) { play.history().seek({{2, 0}}); });
  MaterialDraft sugar = draftOf("sugar");
  sugar.change(std::vector<Reaction>());
  keepAndSkip(sugar);
  EXPECT_THAT(table.moves(), testing::Not(testing::HasSubstr("right 60")));
  EXPECT_GT(table.shown().count(inTheLevel("toffee")), 100);
}

TEST_F(MakingAMaterial, UndoAndRedoOfAChangeTakeThePlayersOwnAlong) {
  makeTar();
  const auto eatsRock = [&] {
    table.tick(0);
    const MaterialTable& mine = shop().bench().mine();
    EXPECT_EQ(shop().bench().table().named("hot-tar-2"), nullptr);
    return mine.mayReact(mine.named("hot-tar")->cell, Cell::Rock);
  };
  keep(tarThatEatsRock());
  table.run(Action::Undo);
  EXPECT_FALSE(eatsRock());
  table.run(Action::Redo);
  EXPECT_TRUE(eatsRock());
  table.run(Action::Undo);
  table.tick(0);
  table.run(Action::Undo);
  EXPECT_FALSE(eatsRock()) << "a new material outlasts its undo";
}

TEST_F(MakingAMaterial, ARemovalNamesTheOthersThatItWouldChange) {
  makeTar();
  MaterialDraft draft = MaterialDraft::copyOf(shop().bench(), Cell::Wall);
  draft.change({{draft.row().cell, Cell::Water, {draft.row().cell}, {inTheLevel("hot-tar")}}});
  keep(draft);
  EXPECT_THAT(shop().othersThatNeed(inTheLevel("hot-tar")), testing::ElementsAre("wall-2"));
  EXPECT_THAT(shop().othersThatNeed(inTheLevel("wall-2")), testing::IsEmpty());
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

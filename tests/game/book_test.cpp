// The reaction book: what fills it, what it says, and how it is kept.
#include "tests/game/screen.hpp"
#include "tests/support/made_up.hpp"

namespace scree {
namespace {

using testing::HasSubstr;
using testing::Not;

class ReactionBook : public testing::Test {
 protected:
  static std::vector<std::string> linesFoundAt(const Table& table) {
    std::vector<std::string> lines;
    for (const BookEntry& entry : Discoveries::builtIn()) {
      if (table.workspace.discoveries.found(entry)) lines.push_back(entry.line());
    }
    return lines;
  }
  static const Reaction& between(std::string_view one, std::string_view other) {
    const MaterialTable& table = builtInMaterials();
    return *table.reactionOf(table.named(one)->cell, table.named(other)->cell);
  }
  static BookEntry entryFor(std::string_view one, std::string_view other) {
    return bookEntryOf(between(one, other), builtInMaterials());
  }
  static void show(Table& table, std::string_view one, std::string_view other) {
    const auto place = &between(one, other) - builtInMaterials().reactions().data();
    table.workspace.discoveries.see(std::array{static_cast<std::size_t>(place)},
                                    builtInMaterials());
  }
  /// A pond, and a move that drops something into it.
  std::filesystem::path pondWith(const std::string& dropped, const std::string& own = "") {
    return data.write("pond.toml",
                      "format = 3\nwidth = 3\nheight = 12\nmoves = '''\n"
                      "fill water 1 1 3 2\nfill " +
                          dropped + " 2 11 2 11\n'''\n" + own);
  }
  static void play(Table& table) {
    table.run(Action::Restart);
    table.watch();
  }

  TempFolder data;
  const std::string syrup =
      "reactions = '''\nmaple-syrup + water = empty + oil\n'''\n"
      "[materials.maple-syrup]\nclass = 'grain'\nletter = '1'\ncolour = 'c08020'\n";
};

TEST_F(ReactionBook, GainsWhatIsWatchedTellsOfItOnceAndKeepsIt) {
  {
    Table table(data, pondWith("salt"));
    play(table);
    EXPECT_THAT(linesFoundAt(table), testing::ElementsAre("salt + water → brine"));
    EXPECT_THAT(table.told(), HasSubstr("New in the book: salt + water → brine. " +
                                        std::to_string(Discoveries::builtIn().size() - 1)));
  }
  Table table(data, pondWith("salt"));
  EXPECT_THAT(linesFoundAt(table), testing::ElementsAre("salt + water → brine"));
  play(table);
  EXPECT_THAT(table.told(), Not(HasSubstr("book")));
}

TEST_F(ReactionBook, CanBeFilledByDroppingOneMaterialOnAnother) {
  Table table(data);
  const MaterialTable& materials = builtInMaterials();
  for (const Reaction& reaction : materials.reactions()) {
    const Cell* const second = std::get_if<Cell>(&reaction.second);
    const Cell other =
        second != nullptr ? *second : cellOf(std::get<MaterialClass>(reaction.second), 0);
    table.open(writeBlank(data, {3, 12},
                          "fill " + materials[other].name + " 1 1 3 2\nfill " +
                              materials[reaction.first].name + " 2 11 2 11\n"));
    play(table);
    const BookEntry entry = bookEntryOf(reaction, materials);
    EXPECT_TRUE(table.workspace.discoveries.found(entry)) << entry.key;
  }
  table.workspace.notices.clear();
  table.tick(10);
  EXPECT_THAT(table.told(), HasSubstr("That is all of them"));
}

TEST_F(ReactionBook, GainsNothingFromWhatIsSkippedOrOnlyForetold) {
  Table table(data, pondWith("salt"));
  table.workspace.settings.liveEnding = true;
  table.run(Action::Skip);
  table.watch();
  EXPECT_EQ(table.shown().count(builtInMaterials().named("brine")->cell), 1);
  EXPECT_THAT(linesFoundAt(table), testing::IsEmpty());
}

TEST_F(ReactionBook, LosesNothingThatIsReportedBetweenTwoFrames) {
  Table table(data, pondWith("salt"));
  table.run(Action::Restart);
  for (int step = 0; step < 300; ++step) table.game.step();
  table.game.finish();
  table.game.finish();
  EXPECT_THAT(linesFoundAt(table), testing::ElementsAre("salt + water → brine"));
}

TEST_F(ReactionBook, ListsALevelsOwnReactionsApart) {
  Table table(data, pondWith("maple-syrup", syrup));
  Discoveries& discoveries = table.workspace.discoveries;
  const std::vector<BookEntry> own = discoveries.ownOf(table.state().materials());
  ASSERT_EQ(own.size(), 1U);
  EXPECT_EQ(own[0].line(), "maple syrup + water → oil");
  EXPECT_EQ(discoveries.leftOf(own), 1);
  play(table);
  EXPECT_EQ(discoveries.leftOf(own), 0);
  EXPECT_THAT(linesFoundAt(table), testing::IsEmpty());
  EXPECT_THAT(discoveries.ownOf(builtInMaterials()), testing::IsEmpty());
}

TEST_F(ReactionBook, GoesByNamesWhereTheNumbersDiffer) {
  Table table(data);
  Random random(3);
  EXPECT_THAT(table.workspace.discoveries.ownOf(*renumberedMaterials(random)), testing::IsEmpty());
}

TEST_F(ReactionBook, SaysItInPlainWordsAndHintsAtOneOfTheTwo) {
  EXPECT_EQ(Discoveries::builtIn().size(), builtInMaterials().reactions().size());
  EXPECT_EQ(entryFor("acid", "rock").line(), "acid + any grain → both vanish");
  EXPECT_EQ(entryFor("acid", "wood").note, "Iron resists it.");
  EXPECT_EQ(entryFor("moss", "water").line(), "moss + water → more moss");
  EXPECT_EQ(entryFor("seed", "water").line(), "seed + water → moss");
  EXPECT_EQ(entryFor("lava", "ice").line(), "lava + ice → rock + water");
  EXPECT_EQ(entryFor("lava", "ice").note, "Beside something firm, mineral in place of rock.");
  for (const BookEntry& entry : Discoveries::builtIn())
    EXPECT_THAT(entry.hint.words, testing::AnyOf(entry.terms[0].words, entry.terms[2].words));
}

TEST_F(ReactionBook, NewsWaitsForTheTutorialAndForOtherNewsAndComesAsOne) {
  Table table(data);
  Notices& notices = table.workspace.notices;
  table.watch();
  table.tick(0);
  ASSERT_EQ(table.workspace.tutorial.prompt(), Tutorial::Prompt::Cut);
  show(table, "salt", "water");
  show(table, "soil", "water");
  table.tick(0.1);
  EXPECT_EQ(table.told(), "");

  const auto toldAfter = [&](double seconds) {
    table.workspace.discoveries.tick(seconds, false, builtInMaterials());
    std::string told = table.told();
    notices.clear();
    return told;
  };
  notices.tell("Saved");
  EXPECT_EQ(toldAfter(0.1), "Saved\n");
  EXPECT_THAT(toldAfter(0.1), HasSubstr("salt + water → brine, and 1 more."));
  show(table, "seed", "water");
  EXPECT_EQ(toldAfter(1), "");
  EXPECT_THAT(toldAfter(10), HasSubstr("seed + water → moss. "));
}

TEST_F(ReactionBook, OpensItsFirstFormatAndTwoCopiesLoseNothing) {
  data.write("book.toml",
             std::string(readFile(SCREE_SOURCE_DIR "/tests/fixtures/book-1.toml").text()));
  {
    Table one(data);
    Table other(data);
    EXPECT_THAT(linesFoundAt(one),
                testing::UnorderedElementsAre("acid + any grain → both vanish",
                                              "lava + water → rock", "salt + water → brine"));
    show(one, "soil", "water");
    show(other, "seed", "water");
  }
  EXPECT_EQ(linesFoundAt(Table(data)).size(), 5U);
  EXPECT_THAT(data.read("book.toml"), HasSubstr("시럽 + rock"));
}

TEST_F(ReactionBook, SetsADamagedFileAsideAndLeavesANewerOneAlone) {
  data.write("book.toml", "format = 1\n[found]\nsalt = 3\n");
  EXPECT_THAT(Table(data).told(), HasSubstr("book.toml.damaged-1"));
  data.write("book.toml", "format = 2\n");
  {
    Table table(data);
    show(table, "soil", "water");
  }
  EXPECT_EQ(data.read("book.toml"), "format = 2\n");
}

TEST_F(ReactionBook, OpensFromTheMenuByTouchAndFitsAPhone) {
  Screen screen(data, pondWith("maple-syrup", syrup), Screen::upright);
  screen.touch(screen.middleOf("menu"));
  screen.touch(screen.middleOf("book"));
  ASSERT_EQ(screen.workspace().panels.dialog, Dialog::Book);
  EXPECT_LT(screen.middleOf("In this level").y, screen.middleOf("In every world").y);
  EXPECT_LE(screen.places().at("dialog").high.x, Screen::upright.x);
  screen.touch(screen.middleOf("back"));
  EXPECT_EQ(screen.workspace().panels.dialog, Dialog::None);
}

TEST_F(ReactionBook, ScrollsUnderAFingerWhenItIsFull) {
  Screen screen(data, writeLevel(data, "."), Screen::upright);
  for (std::size_t place = 0; place < builtInMaterials().reactions().size(); ++place)
    screen.workspace().discoveries.see(std::array{place}, builtInMaterials());
  screen.run(Action::Book);
  const float before = screen.middleOf("In every world").y;
  screen.finger(SDL_FINGERDOWN, {200, 600});
  for (const int y : {560, 500, 440}) screen.finger(SDL_FINGERMOTION, {200, y});
  screen.finger(SDL_FINGERUP, {200, 440});
  EXPECT_LT(screen.middleOf("In every world").y, before - 40);
}

}  // namespace
}  // namespace scree

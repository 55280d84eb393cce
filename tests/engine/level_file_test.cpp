// Level files: as people type them, as they get them wrong, and as the game writes them.
#include <gmock/gmock.h>

#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/texts.hpp"

namespace scree {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Level levelIn(std::string_view text) { return parseLevel(text, "cave.toml"); }

struct Mistake {
  std::string text;
  int line;
  std::string cause;
};

/// Each text follows `start`, whose lines are not counted.
void expectRefusals(const std::string& start, std::initializer_list<Mistake> mistakes) {
  for (const Mistake& mistake : mistakes) {
    const std::string place =
        "cave.toml:" + std::to_string(std::ranges::count(start, '\n') + mistake.line) + ": ";
    for (const std::string_view lineEnd : {"\n", "\r\n"}) {
      const std::string text = replaced(start + mistake.text, "\n", lineEnd);
      EXPECT_THAT(refusalOf<InputError>([&] { levelIn(text); }),
                  AllOf(StartsWith(place), HasSubstr(mistake.cause)))
          << text.substr(0, 200);
    }
  }
}

constexpr const char* emptyWorld = "format = 1\nwidth = 4\nheight = 3\n";

TEST(LevelFile, ReadsTheSameHoweverItWasTyped) {
  const std::string tidy = fixtureText("level-1.toml");
  for (const std::string& typed : {
           replaced(tidy, "\n", "\r\n"),
           "\xEF\xBB\xBF" + tidy,
           replaced(tidy, "\n", "\n    "),
           replaced(tidy, "\n", "\n\t"),
           replaced(tidy, "\n", "  \n"),
           replaced(tidy, "\n", "\n\n"),
           replaced(tidy, ".o.", ".O."),
           replaced(replaced(replaced(tidy, "left", "LEFT"), "from", "From"), "wall", "wALL"),
           replaced(tidy, "rock 8 2", "rock\t8   2 # a comment\n# and another"),
           replaced(tidy, "'''", R"(""")"),
           replaced(tidy, "'''\n.", "'''."),
           replaced(tidy, "grid =", "'grid'="),
           std::string(trimmed(tidy)),
       }) {
    EXPECT_EQ(levelIn(typed), levelIn(tidy)) << typed;
  }
}

TEST(LevelFile, NamesTheLineAndCauseOfAWrongKey) {
  expectRefusals("", {{"", 1, "'format = 3' is missing"},
                      {"\nformat = '1'", 2, "whole number"},
                      {"format = 0", 1, "at least 1"},
                      {"format = 1", 1, "either 'grid', or both 'width' and 'height'"},
                      {"format = 1\nwidth = 3", 2, "either 'grid', or both"},
                      {"format = 1\ngrid = '.'\nheight = 1", 3, "not both"},
                      {"format = 1\nwidth = 0\nheight = 1", 2, "'width' must be at least 1"},
                      {"format = 1\nwidth = 2.5\nheight = 1", 2, "whole number"}});
  expectRefusals(emptyWorld, {{"\ntitel = 'x'", 2, "unknown key 'titel'"},
                              {"title = 7", 1, "text in quotes"},
                              {"title = Cave", 1, "not valid TOML"},
                              {"width = 4", 1, "not valid TOML"},
                              {"moves = ['left 1']", 1, "text in quotes"}});
}

TEST(LevelFile, NamesTheLineAndCauseOfAWrongGrid) {
  expectRefusals("format = 1\n", {{"grid = '''\n...\n\n..\n'''", 4, "rows of unequal length"},
                                  {"grid = '''\n...\n.x.\n'''", 3, "character 'x' in column 2"},
                                  {"grid = '''\n...\n..돌\n'''", 3, "character '돌' in column 3"},
                                  {"grid = '''...\n. .'''", 2, "character ' ' in column 2"},
                                  {R"(grid = "...\n..")", 1, "rows of unequal length"},
                                  {"grid = ''", 1, "no rows"},
                                  {"grid = '''\n...", 2, "not valid TOML"},
                                  {"grid = ............", 1, "between ''' and '''"}});
}

TEST(LevelFile, NamesTheLineAndCauseOfAWrongMove) {
  expectRefusals(std::string(emptyWorld) + "moves = '''\nleft 1\n\n",
                 {{"jump 1'''", 1, "unknown move 'jump'"},
                  {"left 4\nleft 1\n'''", 1, "height 4 is outside the world"},
                  {"left 0'''", 1, "height 0 is outside the world"},
                  {"rock 5'''", 1, "column 5 is outside the world"},
                  {"rock 4294967297'''", 1, "outside the world"},
                  {"rock -1'''", 1, "not a whole number"},
                  {"rock 1 1,000'''", 1, "not a whole number"},
                  {"rock 1 0'''", 1, "at least 1"},
                  {"left'''", 1, "incomplete; the form is 'left H'"},
                  {"left 1 2'''", 1, "unexpected '2'"},
                  {"rain 3 2 1'''", 1, "first column"},
                  {"rain 1 2 1 from 3'''", 1, "after 'from'"},
                  {"fill cheese 1 1 1 1'''", 1, "unknown material 'cheese'"},
                  {"fill wall 1 2 1 1'''", 1, "first height"},
                  {"stroke wall 513 1 1'''", 1, "limit of 512"},
                  {"edit left 1'''", 1, "only fill, stroke, line, flood, blast, cells and flip"},
                  {"edit'''", 1, "at least one shape"}});
}

TEST(LevelFile, NamesTheLineAndCauseOfAWrongPuzzleOrSave) {
  expectRefusals(emptyWorld, {{"solution = 'left 1'", 1, "needs at least one [[goals]]"},
                              {"[goals]", 1, "double brackets"},
                              {"[[goals]]\nkind = 'win'", 2, "one of rock, water, oil"},
                              {"[[goals]]\nkind = 'rock'", 1, "needs 'cells'"},
                              {"[save]", 1, "needs 'position'"},
                              {"[save]\nposition = [1, 0]", 2, "not a place"},
                              {"[save]\nposition = 0", 2, "[MOVES, PART]"}});
  expectRefusals(std::string(emptyWorld) + "[[goals]]\nkind = 'rock'\n",
                 {{"cells = [1, 1, 2, 2]", 1, "[[C1, H1, C2, H2], ...]"},
                  {"cells = [[1, 1, 5, 1]]", 1, "outside the world"},
                  {"cells = [[1, 1, 1, 1]]\n[budget]\nactions = 1\npar = 2", 4, "more than"},
                  {"cells = [[1, 1, 1, 1]]\n[budget]\nspouts = [[1, 1]]", 3, "need 'pour'"}});
}

TEST(LevelFile, NamesTheLimitThatItIsPast) {
  expectRefusals("format = 1\n",
                 {{"width = 32769\nheight = 1", 1, "limit of 32,768"},
                  {"width = 8193\nheight = 8192", 2, "limit of 67,108,864"},
                  {"grid = '" + repeated(".", 32'769) + "'", 1, "limit of 32,768"},
                  {"grid = '''" + repeated(".\n", 32'769) + "'''", 1, "limit of 32,768"}});
  expectRefusals(emptyWorld, {{"moves = 'rock 1 1000000001'", 1, "limit of 1,000,000,000"},
                              {"moves = 'rock 1 99999999999999999999'", 1, "limit of 1,000,"}});
}

TEST(LevelFile, AcceptsWhatIsJustWithinTheLimits) {
  const Level level =
      levelIn("format = 1\nwidth = 32768\nheight = 2048\nmoves = 'rock 1 1000000000'");
  EXPECT_EQ(level.grid.size().cells(), maxCells);
  EXPECT_EQ(partsOf(level.moves.at(0)), maxCount);
}

TEST(LevelFile, RefusesTomlThatWouldExhaustTheParser) {
  const std::string deepKey = repeated("a.", 200'000) + "a";
  expectRefusals(emptyWorld, {{deepKey + " = 1", 1, "limit of 8 parts"},
                              {"[" + deepKey + "]", 1, "limit of 8 parts"},
                              {repeated("'a' . ", 200'000) + "a = 1", 1, "limit of 8 parts"},
                              {"title = '''a''''\n" + deepKey + " = 1", 2, "limit of 8 parts"},
                              {R"(a = {b = "\"\\", )" + deepKey + " = 1}", 1, "limit of 8 parts"},
                              {"a = " + repeated("[", 100'000), 1, "nested"},
                              {"a = " + repeated("{a.a.a.a.a.a.a.a = ", 20'000), 1, "nested"},
                              {"a = [" + repeated("1,", 200'000), 1, "200,000 TOML values"}});
}

TEST(LevelFile, CountsNoDotsInTextsOrComments) {
  const std::string dots = repeated("a.", 20);
  const Level level = levelIn(std::string(emptyWorld) + "# it's " + dots + "\ntitle = \"\\\"" +
                              dots + "\"\ndescription = '''\n'" + dots + "''''");
  EXPECT_EQ(level.title, '"' + dots);
  EXPECT_EQ(level.description, "'" + dots + "'");
}

TEST(LevelFile, TakesNoGridFromATextThatQuotesOne) {
  const Level level = levelIn("format = 1\ndescription = '''\ngrid = '##'\n'''\ngrid = 'o'");
  EXPECT_EQ(level.description, "grid = '##'\n");
  EXPECT_EQ(level.grid, gridOf("o"));
}

TEST(LevelFile, KeepsCountOfTheLinesAfterItsGrid) {
  expectRefusals("format = 1\ngrid = '''\n..\n\n..\n'''\n", {{"moves = 'left 3'", 1, "outside"}});
}

TEST(LevelFile, RefusesSlipsThatTheTomlParserDoesNotExpect) {
  expectRefusals(emptyWorld, {{"title = été", 1, "not valid TOML"},
                              {"é = 1", 1, "not valid TOML"},
                              {"[[=", 1, "not valid TOML"},
                              {"a = [}", 1, "not valid TOML"}});
  EXPECT_EQ(levelIn(std::string(emptyWorld) + "title = \"\"\"\\\n  été\"\"\"").title, "été");
}

TEST(LevelFile, AsksForUtf8) {
  EXPECT_THAT(refusalOf([] { levelIn(std::string(emptyWorld) + "title = 'caf\xE9'\n"); }),
              HasSubstr("UTF-8"));
  EXPECT_THAT(refusalOf([] { levelIn(std::string_view("\xFF\xFE\x66\0o\0r\0", 8)); }),
              HasSubstr("UTF-8"));
}

TEST(LevelFile, SaysThatANewerFormatNeedsANewerVersion) {
  EXPECT_THAT(refusalOf<NewerFormatError>([] { levelIn("grid = '~~'\nformat = 99"); }),
              StartsWith("cave.toml:2: format 99 needs a newer version"));
}

TEST(LevelFile, KeepsAnyTitleAsText) {
  for (const char* title : {"모래시계", "Éboulis", "100%s %n {}", "a##b", "../../x", "'''", "\\",
                            "\"\n[save]\n", "\t\r\x1b\x7f", "\u2028 🪨", " "}) {
    Level level;
    level.title = level.description = title;
    EXPECT_EQ(levelIn(formatLevel(level)), level);
  }
}

TEST(LevelFile, ReopensWithATitleFromAFileNameThatIsNotUtf8) {
  for (const char* name : {"caf\xE9.toml", "\xB5\xB9\".toml", "\xED\xA0\x80.toml", "\xC3\\.toml"}) {
    const Level level = parseAny(emptyWorld, name);
    EXPECT_EQ(levelIn(formatLevel(level)).grid, level.grid);
  }
}

Puzzle randomPuzzle(Random& random, Size size) {
  Puzzle puzzle;
  for (int goals = random.between(1, 3); goals > 0; --goals) {
    Goal& goal = puzzle.goals.emplace_back();
    goal.kind = static_cast<GoalKind>(random.between(0, 3));
    for (int rects = random.between(1, 3); rects > 0; --rects)
      goal.cells.push_back(Rect::between(randomPoint(random, size), randomPoint(random, size)));
    if (random.chance(1, 2)) goal.count = random.between(1, size.width);
  }
  Budget& budget = puzzle.budget;
  budget.actions = random.between(1, maxActions);
  if (random.chance(1, 2)) budget.par = random.between(1, budget.actions);
  budget.sides = static_cast<Sides>(random.between(0, 4));
  budget.pour = random.between(0, 2);
  while (budget.pour > 0 && random.chance(1, 2)) budget.spouts.push_back(randomPoint(random, size));
  budget.preview = random.chance(1, 2);
  while (random.chance(2, 3)) puzzle.solution.push_back(randomMove(random, size));
  return puzzle;
}

TEST(LevelFile, ReopensAnyLevelPuzzleOrSaveAsItWasWritten) {
  forSeeds(500, [](Random& random) {
    Level level = randomLevel(random);
    if (random.chance(1, 2)) level.puzzle = randomPuzzle(random, level.grid.size());
    if (random.chance(1, 2)) {
      Session session(level);
      session.seek({random.between(0, static_cast<int>(level.moves.size())), 0});
      session.act(randomMove(random, level.grid.size()));
      level = session.save();
    }
    RC_ASSERT(levelIn(formatLevel(level)) == level);
    RC_ASSERT(decodeShareCode(encodeShareCode(level)) == level);
  });
}

}  // namespace
}  // namespace scree

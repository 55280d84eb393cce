// Each command of scree-cli, from its arguments to its output and exit status.
#include "engine/scree.hpp"
#include "tests/cli/cli.hpp"

namespace scree {
namespace {

using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;

constexpr const char* mineralsEnd = "....\n....\n....\n.xx.\n.xxx\n";
constexpr const char* rocksEnd = ".....\n.O...\n.X.O.\n..OOO\n";

TEST_F(Cli, SkipPrintsTheFinalGridInTheFilesOwnCharacters) {
  folder.write("돌 é.toml", "format = 1\ngrid = '''\n#*\n..\n.o\n'''\nmoves = 'drop 1 2'");
  for (const auto& [file, end] : {std::pair<std::string, std::string>{"돌 é.toml", "#*\n..\noo\n"},
                                  {fixture("minerals.txt"), mineralsEnd},
                                  {fixture("rocks.txt"), rocksEnd},
                                  {fixture("share-code-1.txt"), ".....\no....\n#oo.o\n#oooo\n"}}) {
    EXPECT_THAT(cli({"skip", file}), prints(end));
    EXPECT_THAT(cli({"skip", "--slow", file}), prints(end));
  }
}

TEST_F(Cli, SkipReadsStandardInputFromAFileOrALongPipe) {
  const std::string rocks = fixtureText("rocks.txt");
  EXPECT_THAT(cli({"skip", "-"}, {.input = rocks}), prints(rocksEnd));
  EXPECT_THAT(run({"sh", "-c", R"(cat | "$0" skip -)", program},
                  {.input = repeated("\n", 3'000'000) + rocks}),
              prints(rocksEnd));
}

TEST_F(Cli, SkipTakesTheKindFromAs) {
  const Launch contest{.input = "2 2\n..\nXX\n1\n1\n"};
  EXPECT_THAT(cli({"skip", "--as", "rocks", "-"}, contest), prints("O.\nXX\n"));
  EXPECT_THAT(cli({"skip", "-", "--as", "Minerals"}, contest), prints("..\n.x\n"));
  EXPECT_THAT(cli({"skip", "--slow", "--as", "minerals", "-"}, contest), prints("..\n.x\n"));
}

TEST_F(Cli, SkipNotesThatItReadsDotsAsRocks) {
  const Launch dots{.input = "1 1 . 1 1"};
  EXPECT_THAT(cli({"skip", "-"}, dots),
              FieldsAre(0, "O\n", testing::MatchesRegex("[^\n]*read as rocks[^\n]*\n")));
  EXPECT_THAT(cli({"skip", "--as", "rocks", "-"}, dots), prints("O\n"));
}

TEST_F(Cli, CheckPassesEveryShippedLevel) {
  std::vector<std::string> arguments{"check"};
  std::string verdicts;
  for (const std::filesystem::path& path :
       std::filesystem::recursive_directory_iterator(SCREE_SOURCE_DIR "/assets/levels")) {
    if (path.extension() == ".toml") verdicts += arguments.emplace_back(path) + ": ok\n";
  }
  EXPECT_THAT(cli(arguments), prints(verdicts));
}

TEST_F(Cli, CheckReportsEachBadFileAndGoesOn) {
  const std::string puzzle = fixtureText("puzzle-1.toml");
  folder.write("good.toml", puzzle);
  folder.write("loses.toml", replaced(puzzle, "drop 5 4 2\n", ""));
  folder.write("spends.toml", replaced(puzzle, "actions = 4\npar = 3", "actions = 2"));
  folder.write("unsolved.toml", replaced(puzzle, "solution", "description"));
  folder.write("typo.toml", replaced(puzzle, "left", "lift"));
  EXPECT_THAT(cli({"check", "loses.toml", "spends.toml", "unsolved.toml", "typo.toml", "gone.toml",
                   "good.toml"}),
              FieldsAre(1, "good.toml: ok\n",
                        AllOf(HasSubstr("loses.toml: the solution loses"),
                              HasSubstr("spends.toml: the solution overspends"),
                              HasSubstr("unsolved.toml: the puzzle has no solution"),
                              HasSubstr("typo.toml:12: unknown move 'lift'"),
                              HasSubstr("cannot read gone.toml"))));
}

TEST_F(Cli, SolvePrintsAShortestSolutionThatCheckAccepts) {
  const Outcome solved = cli({"solve", fixture("puzzle-1.toml"), "--random", "10"});
  EXPECT_EQ(solved.status, 0);
  EXPECT_THAT(solved.err, AllOf(HasSubstr("has 3 actions"), HasSubstr("of 10 games")));
  folder.write("solved.toml",
               replaced(fixtureText("puzzle-1.toml"), "left 4\nright 4\ndrop 5 4 2\n", solved.out));
  EXPECT_THAT(cli({"check", "solved.toml"}), prints("solved.toml: ok\n"));
}

TEST_F(Cli, SolveSaysWhyItHasNoSolution) {
  folder.write("tight.toml",
               replaced(fixtureText("puzzle-1.toml"), "actions = 4\npar = 3", "actions = 2"));
  folder.write("vast.toml",
               "format = 1\nwidth = 60\nheight = 60\n[budget]\npour = 1\n"
               "[[goals]]\nkind = 'rock'\ncells = [[1, 1, 60, 10]]");
  EXPECT_THAT(cli({"solve", "tight.toml"}), failsWith(1, "no solution fits the budget"));
  EXPECT_THAT(cli({"solve", "vast.toml", "--time", "0.01"}), failsWith(1, "time limit"));
  EXPECT_THAT(cli({"solve", "vast.toml", "--memory", "1"}), failsWith(1, "memory limit"));
  EXPECT_THAT(cli({"solve", fixture("level-1.toml")}), failsWith(1, "no goals"));
}

TEST_F(Cli, SolvePrintsADrawingAndDoesNotCallItProven) {
  const Outcome found =
      cli({"solve", "--time", "0.3",
           SCREE_SOURCE_DIR "/assets/levels/puzzles/12-first-lines/1-one-line.toml"});
  EXPECT_THAT(found, testing::FieldsAre(0, testing::HasSubstr("line wall"),
                                        testing::HasSubstr("is not proven")));
}

TEST_F(Cli, DailyPrintsAPuzzleThatCheckAcceptsOrNamesWhatIsWrongWithTheDate) {
  const auto [status, level, errors] = cli({"daily", "2028-02-29"});
  EXPECT_EQ(status, 0) << errors;
  EXPECT_THAT(level, testing::HasSubstr("2028-02-29, Tuesday"));
  folder.write("day.toml", level);
  EXPECT_THAT(cli({"check", "day.toml"}), prints("day.toml: ok\n"));
  EXPECT_THAT(cli({"daily", "2027-02-29"}), failsWith(1, "the calendar has no day"));
  EXPECT_THAT(cli({"daily", "4/1/2027"}), failsWith(1, "write it as YYYY-MM-DD"));
}

TEST_F(Cli, ConvertTurnsAContestFileIntoALevelWithTheSameEnd) {
  EXPECT_THAT(cli({"convert", fixture("minerals.txt"), "-o", "level.toml"}), prints(""));
  EXPECT_THAT(cli({"skip", "level.toml"}), prints(replaced(mineralsEnd, "x", "*")));
  EXPECT_THAT(cli({"convert", fixture("minerals.txt")}), prints(folder.read("level.toml")));
}

TEST_F(Cli, ConvertTakesACodeFromAFileOrAnArgument) {
  const std::string save = formatLevel(loadLevel(fixture("save-1.toml")));
  EXPECT_THAT(cli({"convert", fixture("share-code-1.txt")}), prints(save));
  EXPECT_THAT(cli({"convert", fixtureText("share-code-1.txt")}), prints(save));
}

TEST_F(Cli, ConvertsAPictureACellToAPixelUnlessAWidthIsGiven) {
  const std::string drawing = SCREE_SOURCE_DIR "/tests/faults/black-on-white.png";
  const auto gridWith = [&](std::vector<std::string> call) {
    call.insert(call.begin(), {"convert", drawing, "-o", "out.toml"});
    EXPECT_THAT(cli(call), prints(""));
    return cli({"skip", "out.toml"}).out;
  };
  EXPECT_EQ(gridWith({"--material", "mineral"}), "........\n........\n........\n********\n");
  EXPECT_EQ(gridWith({"--material", "Sand", "--width", "4"}), "....\noooo\n");
  EXPECT_EQ(gridWith({"--material", "wall", "--width", "2", "--background", "keep"}), "##\n");
  EXPECT_THAT(cli({"convert", drawing, "--material", "legend"}), failsWith(1, "nothing is left"));
  EXPECT_THAT(cli({"convert", drawing, "--material", "water"}), failsWith(2, "--material"));
  EXPECT_THAT(cli({"convert", "out.toml", "--width", "3"}), failsWith(1, "for a PNG or JPEG"));
}

TEST_F(Cli, ConvertKeepsWhatASpriteEnclosesUnlessAsked) {
  const std::string sprite = SCREE_SOURCE_DIR "/tests/faults/sprite.png";
  const auto mineralsIn = [](const Outcome& outcome) {
    return parseLevel(outcome.out, "sprite").grid.count(Cell::Mineral);
  };
  EXPECT_EQ(mineralsIn(cli({"convert", sprite})), 80);
  EXPECT_EQ(mineralsIn(cli({"convert", sprite, "--enclosed", "empty"})), 60);
}

TEST_F(Cli, APictureOfAnotherKindIsNamedWithTheKindsToUse) {
  using namespace std::string_literals;
  const std::string advice = " picture; save it as a PNG or a JPEG";
  EXPECT_THAT(cli({"convert", SCREE_SOURCE_DIR "/tests/faults/picture.webp", "--width", "8"}),
              failsWith(1, "picture.webp: this is a WebP" + advice));
  const std::map<std::string, std::string> starts{
      {"a HEIC" + advice, "\0\0\0\030ftypheic\0\0\0\0mif1heic"s},
      {"an AVIF" + advice, "\0\0\0\030ftypmif1\0\0\0\0mif1avif"s},
      {"a BMP" + advice, "BM:\0\0\0\0\0\0\0006\0\0\0(\0\0\0"s},
      {"a GIF" + advice, "GIF89a"},
      {"a TIFF" + advice, "II*\0"s},
      {"this is not text", "\0\0\0\030ftypisom\0\0\0\0isommp41"s},
      {"nor is this a level", "BMX riders of the world, unite"}};
  for (const auto& [told, start] : starts) {
    folder.write("file", start);
    for (const char* const command : {"convert", "skip", "check"})
      EXPECT_THAT(cli({command, "file"}), failsWith(1, told));
  }
}

TEST_F(Cli, EveryCommandTakesACodeItselfAndALevelOnStandardInput) {
  const std::string text = fixtureText("puzzle-1.toml");
  const std::string code = "`" + encodeShareCode(parseLevel(text, "puzzle")) + "`";
  for (std::vector<std::string> call : std::vector<std::vector<std::string>>{
           {"skip"}, {"skip", "--slow"}, {"solve"}, {"convert"}, {"render", "-o", "out.png"}}) {
    call.push_back(fixture("puzzle-1.toml"));
    const std::string expected = cli(call).out;
    call.back() = code;
    EXPECT_THAT(cli(call), testing::FieldsAre(0, expected, testing::_)) << call.front();
    call.back() = "-";
    EXPECT_THAT(cli(call, {.input = text}), testing::FieldsAre(0, expected, testing::_))
        << call.front();
  }
  EXPECT_THAT(cli({"check", code, "-"}, {.input = text}),
              prints("share code: ok\nstandard input: ok\n"));
}

TEST_F(Cli, AnOutputNamedAsAnOpenStreamIsAddedTo) {
  const std::string level = cli({"convert", fixture("rocks.txt")}).out;
  folder.write("log", "before\n");
  const std::string script = R"("$0" convert "$1" -o /dev/stdout >> log
      { "$0" convert "$1" -o /dev/fd/3 3>&1; echo after; } > new)";
  EXPECT_THAT(run({"sh", "-c", script, program, fixture("rocks.txt")}, {.folder = folder.path()}),
              prints(""));
  EXPECT_EQ(folder.read("log"), "before\n" + level);
  EXPECT_EQ(folder.read("new"), level + "after\n");
}

TEST_F(Cli, RandomPlayKeepsToTheTimeLimit) {
  EXPECT_THAT(
      cli({"solve", fixture("puzzle-1.toml"), "--time", "0.2", "--random", "1000000000000"}).err,
      HasSubstr("the time limit ran out before the other"));
}

TEST_F(Cli, SolveKeepsToItsMemoryOnAVastWorld) {
  folder.write("vast.toml",
               "format = 1\nwidth = 8192\nheight = 8192\n[budget]\npour = 1\n"
               "[[goals]]\nkind = 'rock'\ncells = [[1, 1, 60, 10]]");
  EXPECT_THAT(
      cli({"solve", "vast.toml", "--memory", "64"}, {.prepare = [] { limitMemory(100 << 20); }}),
      failsWith(1, "memory limit"));
}

TEST_F(Cli, ConvertWritesALevelThatReopensWhateverTheFileWasCalled) {
  for (const char* name : {"caf\xE9.in", "%s%n{}.in", "'''\n\".in"}) {
    folder.write(name, fixtureText("rocks.txt"));
    EXPECT_THAT(cli({"convert", name, "-o", "level.toml"}), prints(""));
    EXPECT_THAT(cli({"check", "level.toml"}), prints("level.toml: ok\n"));
  }
}

TEST_F(Cli, HelpAndVersionGoToStandardOutput) {
  EXPECT_THAT(cli({"--version"}), prints(testing::MatchesRegex("scree-cli [0-9.]+\n")));
  EXPECT_THAT(cli({"--help"}), prints(AllOf(HasSubstr("skip"), HasSubstr("Exit status"))));
  EXPECT_THAT(cli({"skip", "--help"}), prints(AllOf(HasSubstr("--slow"), HasSubstr("--as"))));
}

TEST_F(Cli, AWrongCallExitsWith2) {
  for (const std::vector<std::string>& call :
       {std::vector<std::string>{},
        {"jump"},
        {"skip"},
        {"skip", "a", "b"},
        {"skip", "--fast", "a"},
        {"skip", "--as", "lava", "a"},
        {"check"},
        {"solve", "a", "--time", "-1"},
        {"solve", "a", "--time", "nan"},
        {"render", "a", "-o", "a.gif", "--seconds", "NaN"}}) {
    EXPECT_THAT(cli(call), failsWith(2, "--help"));
  }
}

}  // namespace
}  // namespace scree

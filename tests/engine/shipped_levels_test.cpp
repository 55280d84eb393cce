// The levels under assets/levels: they load, their pars are proven, and luck does not win them.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "engine/formats/load.hpp"
#include "engine/puzzle/referee.hpp"
#include "engine/puzzle/solver.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

/// In the order in which the game lists them.
std::vector<fs::path> levelsUnder(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(fs::path(SCREE_SOURCE_DIR) / "assets/levels" / folder)) {
    if (entry.path().extension() == ".toml") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

enum class WithInk : bool { No, Yes };

/// Read as text, since each test's process lists them again.
std::vector<fs::path> puzzlesPlayed(WithInk ink) {
  std::vector<fs::path> paths = levelsUnder("puzzles");
  std::erase_if(paths, [&](const fs::path& path) {
    return (readFile(path).text().find("\nink = ") != std::string_view::npos) !=
           (ink == WithInk::Yes);
  });
  return paths;
}

std::string nameOf(const testing::TestParamInfo<fs::path>& info) {
  std::string name = info.param.parent_path().filename().string() + "_";
  name += info.param.stem().string();
  std::ranges::replace(name, '-', '_');
  return name;
}

class FallenCells : public Watcher {
 public:
  Count count = 0;

  void piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) override {
    for (const FallingSpan& span : spans) {
      if (span.drop >= visibleDrop) count += span.from.length();
    }
  }

 private:
  static constexpr int visibleDrop = 10;
};

TEST(ShippedLevels, ThereAreEnough) {
  EXPECT_GE(levelsUnder("sandbox").size(), 8U);
  EXPECT_GE(puzzlesPlayed(WithInk::No).size(), 24U);
  EXPECT_GE(puzzlesPlayed(WithInk::Yes).size(), 20U);
}

// A line holds the hash after the level's own moves, that after its solution too, and its name.
TEST(ShippedLevels, EndAsTheyDidInReleaseOne) {
  std::ifstream pinned(SCREE_SOURCE_DIR "/tests/release-1/final-hashes.txt");
  std::uint64_t opened = 0;
  std::uint64_t solved = 0;
  int levels = 0;
  for (std::string name; pinned >> std::hex >> opened >> solved >> name; ++levels) {
    const Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/" + name);
    const Grid end = skip(level.grid, level.moves);
    EXPECT_EQ(end.hash(), opened) << name;
    EXPECT_EQ(skip(end, level.puzzle.value_or(Puzzle{}).solution).hash(), solved) << name;
  }
  EXPECT_EQ(levels, 40);
}

TEST(ShippedLevels, MostFirstThrowsInTheCaveBringDownSomethingBig) {
  const Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/01-stalactite-cave.toml");
  const Grid start = skip(level.grid, level.moves);
  int throws = 0;
  int collapses = 0;
  for (int height = start.height() / 2 + 1; height <= start.height(); ++height) {
    for (const Side side : {Side::Left, Side::Right}) {
      Simulation simulation(start);
      simulation.settle();
      FallenCells fallen;
      simulation.setWatcher(&fallen);
      simulation.apply(Stick{side, Height(height)});
      ++throws;
      collapses += fallen.count >= 400 ? 1 : 0;
    }
  }
  // Throws into the roof count as failures too.
  EXPECT_GE(100 * collapses, 85 * throws);
}

class ShippedLevel : public testing::TestWithParam<fs::path> {};

TEST_P(ShippedLevel, HasATitleAndADescription) {
  const Level level = loadLevel(GetParam());
  EXPECT_FALSE(level.title.empty());
  // A level with no title of its own is given its file's name.
  EXPECT_EQ(level.title.find(GetParam().stem().string()), std::string::npos);
  EXPECT_FALSE(level.description.empty());
}

TEST_P(ShippedLevel, IsSettledBeforeItsFirstMove) {
  const Level level = loadLevel(GetParam());
  // A machine may set itself going.
  EXPECT_TRUE(skip(level.grid, {}) == level.grid ||
              GetParam().parent_path().filename() == "machines");
}

INSTANTIATE_TEST_SUITE_P(All, ShippedLevel, testing::ValuesIn(levelsUnder("")), nameOf);

class ShippedPuzzle : public testing::TestWithParam<fs::path> {};

TEST_P(ShippedPuzzle, IsWonByItsSolutionAndNotBefore) {
  const Level level = loadLevel(GetParam());
  EXPECT_EQ(faultInSolution(level), std::nullopt);
  EXPECT_FALSE(Referee(level).won());
}

TEST_P(ShippedPuzzle, HasTheSolversPar) {
  const Level level = loadLevel(GetParam());
  const Referee referee(level);
  const SolverResult result = solve(level, {}, {});
  ASSERT_EQ(result.outcome, SolverResult::Outcome::Solved);
  EXPECT_EQ(referee.puzzle().budget.par, std::ssize(result.solution));
  EXPECT_EQ(referee.puzzle().solution.size(), result.solution.size());
}

INSTANTIATE_TEST_SUITE_P(All, ShippedPuzzle, testing::ValuesIn(puzzlesPlayed(WithInk::No)), nameOf);

class ShippedDrawing : public testing::TestWithParam<fs::path> {};

TEST_P(ShippedDrawing, IsWonByItsSolutionAtParButNotByNothingOrByLuck) {
  const Level level = loadLevel(GetParam());
  Referee referee(level);
  EXPECT_EQ(scoreOfSolution(level), referee.puzzle().budget.par);
  EXPECT_TRUE(referee.puzzle().budget.par);
  referee.play(Paint{});
  EXPECT_FALSE(referee.won());
  constexpr Count games = 100;
  EXPECT_LE(randomWins(level, games, 1), games / 50);
}

INSTANTIATE_TEST_SUITE_P(All, ShippedDrawing, testing::ValuesIn(puzzlesPlayed(WithInk::Yes)),
                         nameOf);

TEST(ShippedLevels, LuckSeldomWinsPastTheFirstChapter) {
  constexpr Count games = 2000;
  const std::vector<fs::path> puzzles = puzzlesPlayed(WithInk::No);
  for (const fs::path& path : puzzles) {
    if (path.parent_path() == puzzles.front().parent_path()) continue;
    EXPECT_LT(randomWins(loadLevel(path), games, 1), games / 20) << path;
  }
}

}  // namespace
}  // namespace scree

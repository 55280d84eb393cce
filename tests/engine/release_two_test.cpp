// The levels and saves that release 2 wrote give the results that it computed for them.
// tests/release-2/README.md describes the files.
#include <gtest/gtest.h>

#include <cstdint>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "engine/session/session.hpp"

namespace scree {
namespace {

struct FrozenLevel {
  std::string name;
  std::string shareCode;
  std::uint64_t afterMoves = 0;
  std::uint64_t afterSolution = 0;
};

struct FrozenSave {
  std::string name;
  std::uint64_t atBookmark = 0;
  std::uint64_t atEnd = 0;
  std::uint64_t colours = 0;
};

std::string frozenPath(const std::string& name) {
  return SCREE_SOURCE_DIR "/tests/release-2/" + name;
}

std::vector<FrozenLevel> frozenLevels() {
  std::map<std::string, std::string> codes;
  std::ifstream codeLines(frozenPath("levels.txt"));
  for (std::string name; codeLines >> name;) codeLines >> codes[name];

  std::vector<FrozenLevel> levels;
  std::ifstream lines(frozenPath("final-hashes.txt"));
  for (FrozenLevel row; lines >> std::hex >> row.afterMoves >> row.afterSolution >> row.name;) {
    row.shareCode = codes.at(row.name);
    levels.push_back(row);
  }
  EXPECT_EQ(levels.size(), 65U);
  return levels;
}

std::vector<FrozenSave> frozenSaves() {
  std::vector<FrozenSave> saves;
  std::ifstream lines(frozenPath("save-hashes.txt"));
  for (FrozenSave row; lines >> std::hex >> row.atBookmark >> row.atEnd >> row.colours >> row.name;)
    saves.push_back(row);
  EXPECT_EQ(saves.size(), 10U);
  return saves;
}

/// Of each solid cell's dye and each grain's tint, which Grid::hash and == both leave out.
/// It is FNV-1a with a cell at each step, from the floor up and from the left.
std::uint64_t colourChecksum(const Grid& grid) {
  std::uint64_t sum = 0xCBF29CE484222325U;
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
    if (!isSolid(grid[at])) continue;
    const auto dye = static_cast<std::uint64_t>(grid.dye(at));
    const auto tint = static_cast<std::uint64_t>(isGrain(grid[at]) ? grid.tint(at) : Tint{});
    sum = (sum ^ (dye << 8 | tint)) * 0x100000001B3U;
  }
  return sum;
}

void expectFrozenEnds(const Level& level, const FrozenLevel& frozen) {
  const Grid end = skip(level.grid, level.moves);
  EXPECT_EQ(end.hash(), frozen.afterMoves);
  EXPECT_EQ(skip(end, level.puzzle.value_or(Puzzle{}).solution).hash(), frozen.afterSolution);
}

void expectReadsBackEqual(const Level& level) {
  const Level again = parseAny(formatLevel(level), "again.toml");
  EXPECT_TRUE(again == level);
  EXPECT_EQ(colourChecksum(again.grid), colourChecksum(level.grid));
}

TEST(ReleaseTwo, ItsLevelsEndAsTheyDid) {
  for (const FrozenLevel& frozen : frozenLevels()) {
    SCOPED_TRACE(frozen.name);
    expectFrozenEnds(parseAny(frozen.shareCode, "code"), frozen);
  }
}

TEST(ReleaseTwo, TheShippedLevelsEndAsItsCopiesDidButWhereAPipeOverflows) {
  for (const FrozenLevel& frozen : frozenLevels()) {
    SCOPED_TRACE(frozen.name);
    Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/" + frozen.name);
    EXPECT_EQ(level.rulesFormat(), 3);
    if (frozen.name == "sandbox/13-fountain.toml") level.grid.setMaterials(builtInMaterials(2));
    // These two are drawn differently: one relied on a raft of new rock, and one has more to
    // topple.
    if (frozen.name != "sandbox/17-machine.toml" && frozen.name != "sandbox/00-thread.toml")
      expectFrozenEnds(level, frozen);
  }
}

TEST(ReleaseTwo, ItsSavesResumeAndEndAsTheyDid) {
  for (const FrozenSave& frozen : frozenSaves()) {
    SCOPED_TRACE(frozen.name);
    Session session(loadLevel(frozenPath("saves/" + frozen.name)));
    session.resume();
    EXPECT_EQ(session.grid().hash(), frozen.atBookmark);
    session.seek(session.end());
    EXPECT_EQ(session.grid().hash(), frozen.atEnd);
    EXPECT_EQ(colourChecksum(session.grid()), frozen.colours);
  }
}

// Unlike a session, skip keeps no tints, and so takes other paths through the engine.
TEST(ReleaseTwo, ItsSavesSkipToTheSameEnds) {
  for (const FrozenSave& frozen : frozenSaves()) {
    const Level save = loadLevel(frozenPath("saves/" + frozen.name));
    EXPECT_EQ(skip(save.grid, save.moves).hash(), frozen.atEnd) << frozen.name;
  }
}

TEST(ReleaseTwo, ItsLevelsAndSavesCanBeWrittenAgainWithoutLoss) {
  for (const FrozenLevel& frozen : frozenLevels()) {
    SCOPED_TRACE(frozen.name);
    expectReadsBackEqual(parseAny(frozen.shareCode, "code"));
  }
  for (const FrozenSave& frozen : frozenSaves()) {
    SCOPED_TRACE(frozen.name);
    expectReadsBackEqual(loadLevel(frozenPath("saves/" + frozen.name)));
  }
}

}  // namespace
}  // namespace scree

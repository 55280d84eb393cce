// A folder of levels and saves with the results that they must always give. Its README.md describes
// the files.
#pragma once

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

/// Of each solid cell's dye and each grain's tint, which Grid::hash and == both leave out.
/// It is FNV-1a with a cell at each step, from the floor up and from the left.
inline std::uint64_t colourChecksum(const Grid& grid) {
  std::uint64_t sum = 0xCBF29CE484222325U;
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
    if (!isSolid(grid[at])) continue;
    const auto dye = static_cast<std::uint64_t>(grid.dye(at));
    const auto tint = static_cast<std::uint64_t>(isGrain(grid[at]) ? grid.tint(at) : Tint{});
    sum = (sum ^ (dye << 8 | tint)) * 0x100000001B3U;
  }
  return sum;
}

inline void expectFrozenEnds(const Level& level, const FrozenLevel& frozen) {
  const Grid end = skip(level.grid, level.moves);
  EXPECT_EQ(end.hash(), frozen.afterMoves);
  EXPECT_EQ(skip(end, level.puzzle.value_or(Puzzle{}).solution).hash(), frozen.afterSolution);
}

inline void expectReadsBackEqual(const Level& level) {
  const Level again = parseAny(formatLevel(level), "again.toml");
  EXPECT_TRUE(again == level);
  EXPECT_EQ(colourChecksum(again.grid), colourChecksum(level.grid));
}

struct FrozenFolder {
  const char* name;
  std::size_t levelCount;
  std::size_t saveCount;

  std::string pathOf(const std::string& file) const {
    return SCREE_SOURCE_DIR "/tests/" + (name + ('/' + file));
  }

  std::vector<FrozenLevel> levels() const {
    std::map<std::string, std::string> codes;
    std::ifstream codeLines(pathOf("levels.txt"));
    for (std::string level; codeLines >> level;) codeLines >> codes[level];

    std::vector<FrozenLevel> all;
    std::ifstream lines(pathOf("final-hashes.txt"));
    for (FrozenLevel row; lines >> std::hex >> row.afterMoves >> row.afterSolution >> row.name;) {
      row.shareCode = codes.at(row.name);
      all.push_back(row);
    }
    EXPECT_EQ(all.size(), levelCount);
    return all;
  }

  std::vector<FrozenSave> saves() const {
    std::vector<FrozenSave> all;
    std::ifstream lines(pathOf("save-hashes.txt"));
    for (FrozenSave row;
         lines >> std::hex >> row.atBookmark >> row.atEnd >> row.colours >> row.name;)
      all.push_back(row);
    EXPECT_EQ(all.size(), saveCount);
    return all;
  }

  void expectLevelsToEndAsTheyDid() const {
    for (const FrozenLevel& frozen : levels()) {
      SCOPED_TRACE(frozen.name);
      const Level level = parseAny(frozen.shareCode, "code");
      expectFrozenEnds(level, frozen);
      expectReadsBackEqual(level);
    }
  }

  void expectSavesToEndAsTheyDid() const {
    for (const FrozenSave& frozen : saves()) {
      SCOPED_TRACE(frozen.name);
      const Level save = loadLevel(pathOf("saves/" + frozen.name));
      Session session(save);
      session.resume();
      EXPECT_EQ(session.grid().hash(), frozen.atBookmark);
      session.seek(session.end());
      EXPECT_EQ(session.grid().hash(), frozen.atEnd);
      EXPECT_EQ(colourChecksum(session.grid()), frozen.colours);
      // Unlike a session, skip keeps no tints, and so takes other paths through the engine.
      EXPECT_EQ(skip(save.grid, save.moves).hash(), frozen.atEnd);
      expectReadsBackEqual(save);
    }
  }
};

}  // namespace scree

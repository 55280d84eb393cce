// The player's best solution of each puzzle, kept in progress.toml.
#pragma once

#include <filesystem>
#include <map>

#include "engine/world/level.hpp"
#include "game/store/write_queue.hpp"

namespace scree {

/// Tells puzzles apart by what there is to solve, so that progress survives a new name or folder.
/// It is stored, so it must never change.
std::string puzzleKey(const Level& level);

/// The highest score that earns two or three `stars`: one action over par, and par. With ink, it is
/// three fifths more than the least that is known, and a fifth more.
Count mostForStars(const Budget& budget, int stars);
/// Any win earns one.
int starsFor(const Budget& budget, Count score);

class Records {
 public:
  struct Best {
    std::string title;
    /// Or the ink, if it is a drawing.
    Count actions = 0;
    std::string solution;
  };

  Records(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes);

  const Best* find(const std::string& key) const;
  /// Keeps `best` unless a shorter one is known.
  void add(const std::string& key, const Best& best);

 private:
  std::filesystem::path file_;
  WriteQueue& writes_;
  std::map<std::string, Best> best_;
};

}  // namespace scree

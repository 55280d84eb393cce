// The player's best solution of each puzzle, kept in progress.toml.
#pragma once

#include <map>

#include "engine/world/level.hpp"
#include "game/store/stored_file.hpp"

namespace scree {

/// Tells puzzles apart by what there is to solve, so that progress survives a new name or folder.
/// It is stored, so it must never change.
std::string puzzleKey(const Level& level);

/// Three at par, two at one more, and one for any other win.
int starsFor(const Budget& budget, Count actions);

class Records {
 public:
  struct Best {
    std::string title;
    Count actions = 0;
    std::string solution;
  };

  Records(const std::filesystem::path& folder, Notices& notices);

  const Best* find(const std::string& key) const;
  /// Keeps `solution` unless a shorter one is known.
  void add(const Level& level, const std::vector<Move>& solution);

 private:
  void merge();
  void keep(const std::string& key, Best best);

  std::filesystem::path lockPath_;
  StoredFile file_;
  std::map<std::string, Best> best_;
};

}  // namespace scree

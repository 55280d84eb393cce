// The player's latest drawing on each puzzle with ink, won or not, kept in drawings.toml.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "game/store/write_queue.hpp"

namespace scree {

class Drawings {
 public:
  /// By a puzzle's key among the records, its drawing as the text of a move.
  using Table = std::map<std::string, std::string>;

  Drawings(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes);

  /// Empty if there is none.
  std::string find(const std::string& key) const;
  void keep(const std::string& key, const std::string& drawing);

 private:
  std::filesystem::path file_;
  WriteQueue& writes_;
  Table stored_;
  /// Only these are written, since another copy of the game may have changed the rest.
  Table changed_;
};

}  // namespace scree

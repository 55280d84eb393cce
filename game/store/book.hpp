// The reactions that the player has seen, kept in book.toml.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "game/store/write_queue.hpp"

namespace scree {

class Book {
 public:
  /// Each by its text, which holds in any level, however that numbers its materials.
  using Reactions = std::set<std::string>;

  Book(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes);

  bool has(const std::string& reaction) const { return found_.contains(reaction); }
  /// Returns whether it is new.
  bool add(const std::string& reaction);

 private:
  std::filesystem::path file_;
  WriteQueue& writes_;
  Reactions found_;
};

}  // namespace scree

// The materials that the player has made, kept in materials.toml.
#pragma once

#include <filesystem>
#include <set>

#include "engine/world/own_materials.hpp"
#include "game/store/write_queue.hpp"

namespace scree {

class MyMaterials {
 public:
  MyMaterials(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes);

  /// They are its own rows.
  const MaterialTable& table() const { return *table_; }
  void keep(const MaterialTable& table);

 private:
  std::filesystem::path file_;
  WriteQueue& writes_;
  std::shared_ptr<const MaterialTable> table_ = builtInMaterials().shared();
  /// Every name that the table has had. A row of any other in the file is from another copy of the
  /// game, and stays there.
  std::set<std::string> names_;
};

}  // namespace scree

// The materials that the player has made, kept in materials.toml.
#pragma once

#include <filesystem>

#include "engine/world/own_materials.hpp"
#include "game/store/write_queue.hpp"

namespace scree {

class MyMaterials {
 public:
  MyMaterials(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes);

  /// They are its own rows.
  const MaterialTable& table() const { return *table_; }
  void keep(const MaterialTable& table);
  /// Stores `table` in their place, or them again if it is null; table() stays as it is.
  void keepForNextTime(const std::shared_ptr<const MaterialTable>& table);

 private:
  void store(const std::shared_ptr<const MaterialTable>& table);

  std::filesystem::path file_;
  WriteQueue& writes_;
  std::shared_ptr<const MaterialTable> table_ = builtInMaterials().shared();
  std::shared_ptr<const MaterialTable> submitted_;
  /// The table last read or written here. A row in the file of any other name is from another copy
  /// of the game, and stays there. Only the writes use it, and they run one at a time.
  std::shared_ptr<std::shared_ptr<const MaterialTable>> inTheFile_;
};

}  // namespace scree

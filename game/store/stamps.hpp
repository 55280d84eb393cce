// Pieces of worlds that the player has kept, each as a small level file.
#pragma once

#include <filesystem>

#include "engine/world/grid.hpp"
#include "game/store/write_queue.hpp"

namespace scree {

struct Stamp {
  std::filesystem::path file;
  std::shared_ptr<const Grid> cells;
};

class Stamps {
 public:
  Stamps(std::filesystem::path folder, Notices& notices, WriteQueue& writes)
      : folder_(std::move(folder)), notices_(notices), writes_(writes) {}

  /// Oldest first. The first call starts to read the folder, in the background.
  const std::vector<Stamp>& list();
  bool busy() const { return reading_.started() && !reading_.ready(); }
  void add(std::shared_ptr<const Grid> cells);
  void remove(std::size_t number);

 private:
  std::filesystem::path folder_;
  Notices& notices_;
  WriteQueue& writes_;
  std::vector<Stamp> stamps_;
  bool asked_ = false;
  Job<std::pair<std::vector<Stamp>, Notices>> reading_;
};

}  // namespace scree

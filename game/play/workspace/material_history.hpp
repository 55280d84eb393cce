// Lets the player's own materials follow when a change to one is undone or redone in the level.
#pragma once

#include <map>

#include "engine/session/level_parts.hpp"

namespace scree {

/// A level gets a new starting world with each table, and undo brings back the very same one.
class MaterialHistory {
 public:
  using World = std::shared_ptr<const detail::StartingWorld>;
  using Table = std::shared_ptr<const MaterialTable>;

  /// The player's own have been changed from `mine`, and the level is about to get `level`.
  void expect(Table mine, Table level) {
    before_ = std::move(mine);
    level_ = std::move(level);
  }
  /// For any other change to the player's own, which an undo must not take away.
  void forget() {
    mineIn_.clear();
    level_.reset();
  }
  /// If `world` has just come back, the player's own as they were in it. Otherwise null.
  Table follow(const World& world, const Table& mine) {
    if (world == latest_.lock()) return nullptr;
    const auto left = std::exchange(latest_, world);
    if (const Table level = std::exchange(level_, nullptr)) {
      if (level->own() == world->materials->own()) {
        mineIn_[left] = before_;
        mineIn_[world] = mine;
      } else {
        forget();
      }
    }
    const auto found = mineIn_.find(world);
    return found == mineIn_.end() || found->second == mine ? nullptr : found->second;
  }

 private:
  std::weak_ptr<const detail::StartingWorld> latest_;
  std::map<std::weak_ptr<const detail::StartingWorld>, Table, std::owner_less<>> mineIn_;
  Table before_;
  Table level_;
};

}  // namespace scree

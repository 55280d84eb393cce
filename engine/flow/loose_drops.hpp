// The list that a flow plays: all the drops of one liquid that can get lower, from the highest.
//
// A bubble lets the whole lake above it get lower, but is filled by the first few drops. So the
// full rows in between are put on the list only if the flow comes to them.
#pragma once

#include <span>

#include "engine/flow/hollows.hpp"

namespace scree::detail {

class LooseDrops {
 public:
  LooseDrops(const Grid& grid, Hollows& hollows, Effort& effort)
      : grid_(grid), hollows_(hollows), effort_(effort) {}

  /// Makes the list. Returns whether there is any drop on it.
  bool list();
  /// The next stretches of drops, if any that are left can still get lower. They may be shortened.
  std::span<Span> next();
  void dropFirst() { ++done_; }
  /// Lists all that was left out. It must come before any cell opens or closes.
  void complete();
  /// Takes the lower rows off a complete list.
  void endWithRowOf(Index drop);
  /// Of a complete list, with those that have been played.
  std::size_t stretches() const { return loose_.size(); }
  void release() {
    loose_ = std::vector<Span>();
    stillLoose_ = std::vector<HollowId>();
  }

  std::size_t bytes() const { return roomFor(loose_, stillLoose_, listing_, stems_); }

 private:
  void add(HollowId id);
  int highestLeftOut() const;
  void addAll(std::span<HollowId> ids);
  bool anyStillLoose();
  void listStemsDownTo(int row);

  const Grid& grid_;
  Hollows& hollows_;
  Effort& effort_;
  std::vector<Span> loose_;
  /// How many of those have been played, and how many lie above all the rows that are left out.
  std::size_t done_ = 0;
  std::size_t sure_ = 0;
  /// The hollows that were loose, less some that no longer are or have been played.
  std::vector<HollowId> stillLoose_;
  std::vector<HollowId> listing_;
  /// What is left out: their `highest` come down as they are listed.
  std::vector<HollowTree::Stem> stems_;
  /// How many of their rows to list next, and whether complete() has listed all.
  int rowsToList_ = 1;
  bool complete_ = false;
};

}  // namespace scree::detail

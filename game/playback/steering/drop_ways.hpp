// Finds the runs along rows that the ways of the engine's drops are made of.
#pragma once

#include <map>
#include <span>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree {

class DropWays {
 public:
  using UseRun = std::function<void(Index from, Index to, Cell liquid)>;

  DropWays(const Grid& engine, Effort& effort, UseRun use)
      : engine_(engine), effort_(effort), use_(std::move(use)) {}

  /// These two take what a Watcher is told.
  void add(std::span<const Index> way, Cell liquid);
  void addDisplaced(Index from, Index to, Cell liquid);
  /// Must follow any change to the solids.
  void forgetPipes() { pipes_.clear(); }

 private:
  /// A stretch of a way that lies in one row.
  struct Leg {
    Index from = 0;
    Index to = 0;
  };
  /// A way through liquid from one run to another. Its first leg begins in the one, and its last
  /// ends in the other.
  using Pipe = std::vector<Leg>;

  void addThroughLiquid(Index from, Index to, Cell liquid, Cell passing);
  Pipe findPipe(Index from, Index to, Cell passing);

  const Grid& engine_;
  Effort& effort_;
  UseRun use_;
  /// By the first cells of the two runs.
  std::map<std::pair<Index, Index>, Pipe> pipes_;
};

}  // namespace scree

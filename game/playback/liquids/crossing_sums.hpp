// Adds up runs of drops along rows, into what has to cross from each column to the next.
#pragma once

#include <map>

#include "game/playback/liquids/liquids.hpp"

namespace scree {

class CrossingSums {
 public:
  CrossingSums(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  /// For one drop, between two cells of a row.
  void add(Index from, Index to, Cell liquid);
  /// Gives `liquids` all that has been added, and starts again.
  void handOver(Liquids& liquids);
  void clear();

 private:
  /// For each column of a row, how many more drops cross to its right than to its left.
  struct Row {
    std::vector<int> steps;
    int first = 0;
    int last = 0;
  };

  const Grid& grid_;
  Effort& effort_;
  /// By liquid, and then by height.
  std::map<Cell, std::vector<Row>> rows_;
  std::vector<std::pair<Cell, Height>> used_;
};

}  // namespace scree

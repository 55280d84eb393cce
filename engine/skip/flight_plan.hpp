// The fall of the pieces that a catch put down, without lowering them row by row.
//
// A piece pushes grains down, so it falls by the number of empty cells under it, plus the fall of
// the piece at the bottom of that gap.
#pragma once

#include <vector>

#include "engine/world/motion.hpp"

namespace scree::detail {

class FlightPlan {
 public:
  /// `block` must have been painted on `grid`.
  FlightPlan(Grid& grid, const Block& block, Effort& effort);

  /// The rigid spans that move, lowest first.
  const std::vector<FallingSpan>& falling() const { return falling_; }
  /// Moves them, and the grains that they push. Adds the cells that change to `changed`.
  void carryOut(std::vector<Span>& changed);

 private:
  /// What lies under a cell of a piece, down to the next thing that is neither empty nor a grain.
  struct Gap {
    Index top = 0;
    Index floor = 0;
    int empties = 0;
    int upper = 0;
    int lower = 0;
  };

  int pieceAt(Index at) const;
  void probeUnder(const Block::Run& run);
  void findDrops();
  void push(const Gap& gap, std::vector<Span>& changed);

  Grid& grid_;
  Effort& effort_;
  std::vector<Block::Run> runs_;
  /// Lowest first.
  std::vector<Gap> gaps_;
  /// How far each piece falls. Piece 0 stands for everything that is not in flight.
  std::vector<int> drops_;
  std::vector<FallingSpan> falling_;
};

}  // namespace scree::detail

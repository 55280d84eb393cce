// The grains and drops that move during a tumble. Thrown ones fly on parabolas, out of the grid.
// Loose grains go from cell to cell, all at once, and round the pieces.
#pragma once

#include "engine/weight/ground.hpp"

namespace scree::weight {

class Debris {
 public:
  Debris(Ground& ground, Bodies& bodies) : ground_(ground), grid_(ground.grid()), bodies_(bodies) {}

  /// `home` is a cell that is not fixed, at `place` or near it.
  void launch(CellContents contents, Vec place, Vec velocity, Index home);
  /// Puts a grain down, to run on from there.
  void pour(CellContents grain, Index near);
  /// Sets a grain going, if it can move.
  void stir(Index at);
  /// Sets the grains going that a cell has held up.
  void undermine(Index vacated);

  /// One frame. Returns whether anything is in the air, or has moved.
  bool advance();
  bool flying() const { return !thrown_.empty(); }
  /// Puts down what is in the air. All grains then stay where they are.
  void stop();
  /// Grains and drops that it has looked at since this was last asked.
  Count takeWork() { return std::exchange(work_, 0); }

 private:
  struct Thrown {
    CellContents contents;
    Vec place;
    Vec velocity;
    Index cell = 0;
    /// Until it has been outside all pieces it passes through them, since it came out of one.
    bool clear = false;
    /// Its place among the record's flights.
    std::size_t flight = 0;
  };
  struct Runner {
    Index at = 0;
    /// For how many frames it has been falling.
    int falling = 0;
  };

  Body* bodyIn(Index at) const { return bodies_.at(middleOf(grid_.pointOf(at))); }
  bool hasRoom(Index at) const { return isOpen(grid_[at]) && bodyIn(at) == nullptr; }
  void beginFlight(Thrown& thrown);
  void endFlight(const Thrown& thrown);
  bool stops(Thrown& thrown, Index next) const;
  bool fly(Thrown& thrown);
  void land(const Thrown& thrown);
  bool couldMove(Index at) const;
  Index nextCell(Index at) const;
  Index wayOutOf(Index at) const;
  void lookAtTheWatched();
  bool escape(Runner& runner);
  bool run(Runner& runner);

  Ground& ground_;
  const Grid& grid_;
  Bodies& bodies_;
  std::vector<Thrown> thrown_;
  std::vector<Runner> runners_;
  /// The leaning and the fallen grains, which a piece may yet set going.
  std::vector<Index> watched_;
  Count looks_ = 0;
  Count work_ = 0;
  bool moved_ = false;
};

}  // namespace scree::weight

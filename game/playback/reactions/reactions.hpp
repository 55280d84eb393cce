// The reactions of the level's table, where a gesture has made the picture free: whatever touches
// reacts. Everywhere else the script shows the engine's.
#pragma once

#include "game/playback/reactions/fires.hpp"

namespace scree {

/// Notes that a reaction has been shown at `place`. One in so many is also heard, and gives a puff.
void cueReaction(PictureState& picture, const Reaction& row, glm::vec2 place, int oneIn);

class FreeReactions {
 public:
  FreeReactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids, Fires& fires);

  /// Returns whether any solid came or went.
  bool tick(float seconds);

 private:
  bool isDue(float seconds);
  bool eats(Cell liquid, Cell solid) const;
  CellContents madeAt(Point cell, const Product& product);
  /// Calls `use(Point)` with a random cell of `liquid` in each segment that is free.
  template <class Use>
  void sample(Cell liquid, Use use);

  void mix(Cell liquid, Cell other, Point cell);
  void consume(Cell liquid, Cell solid, Point drop, Point partner);
  void turn(Point solid, const Product& product);
  void leave(Point cell, CellContents made);
  void set(Index at, CellContents contents);

  void eatByContact(Cell liquid, float seconds);
  void mixAndLight(float seconds);
  void takeFallingGrains();
  void reactSolids(float seconds);

  PictureState& picture_;
  const MaterialTable& table_;
  Sand& sand_;
  Bodies& bodies_;
  Liquids& liquids_;
  Fires& fires_;
  /// The solids that lead a pair, and the next row in which to look for them.
  detail::CellSet solidLeaders_;
  Height nextRow_{1};
  /// Products that wait for the end of the tick, when their cells are open.
  std::vector<std::pair<Point, CellContents>> made_;
  std::vector<Span> changed_;
};

}  // namespace scree

// How the reactions of the level's table are seen to happen. Each that the engine has made waits
// for the picture's liquid to get there. While the picture runs free, whatever touches reacts.
#pragma once

#include "game/playback/reactions/fires.hpp"

namespace scree {

/// A cell that a liquid has eaten; or, if `made` is a solid, one that a reaction has filled.
struct PendingReaction {
  Index at = 0;
  CellContents made;
  /// When the engine made it, by the reconciler's clock.
  double since = 0;
};

/// Solids that the engine has eaten or burnt, and that are still falling in the picture. The
/// engine's went one by one in the same few cells, so only their number says anything. That many go
/// as they touch the liquid.
struct Surplus {
  Count toEat = 0;
  Count toBurn = 0;
};

class Reactions {
 public:
  Reactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids, Fires& fires);

  /// Returns whether any solid came or went.
  bool tick(float seconds);
  /// Shows the first pending reactions, up to `most` of those made by `cutoff`, with or without
  /// their liquid. Returns how many changed a cell without it.
  Count force(double cutoff, std::size_t most);

  void forget() {
    pending.clear();
    surplus = {};
  }

  /// In the engine's order.
  std::vector<PendingReaction> pending;
  Surplus surplus;

 private:
  bool isDue(float seconds);
  bool mayEat() const { return surplus.toEat > 0 || picture_.free(); }
  bool eats(Cell liquid, Cell solid) const;
  Cell eaterAt(Point cell, Cell solid, int within = 1) const;
  int rangeOf(Cell made) const;
  const Reaction* rowFor(const PendingReaction& reaction, bool required) const;
  bool liquidIsAt(const PendingReaction& reaction) const;
  CellContents madeAt(Point cell, const Product& product);

  void show(const PendingReaction& reaction, bool liquidIsThere);
  void eat(Index at);
  void harden(const Reaction& row, Point cell, CellContents made, int range);
  void consume(const Reaction& row, Point drop, Point partner);
  void fizz(Point cell, Cell liquid);
  void leave(Point cell, CellContents made);
  void set(Index at, CellContents contents);

  void eatByContact(Cell liquid, float seconds);
  void mixAndLight(float seconds);
  void burnSurplus(Cell fuel, Cell lighter, float seconds);
  void useUpSurplus(Cell liquid, float seconds);
  void takeFallingGrains();
  bool takes(Point cell, Cell grain);
  bool loosenWhatChanged();

  PictureState& picture_;
  const MaterialTable& table_;
  Sand& sand_;
  Bodies& bodies_;
  Liquids& liquids_;
  Fires& fires_;
  /// The liquids that react with some solid.
  std::vector<Cell> eaters_;
  /// Products that wait for the end of the tick, when their cells are open.
  std::vector<std::pair<Point, CellContents>> made_;
  std::vector<Span> changed_;
};

}  // namespace scree

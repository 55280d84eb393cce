// What the picture's acid and lava are seen to do. Guided, each thing that the engine has done
// waits for the liquid to get there. Running free, whatever they touch reacts.
#pragma once

#include "game/playback/reactions/fires.hpp"

namespace scree {

/// A cell that acid has eaten, or else that has hardened to `crust`.
struct Reaction {
  Index at = 0;
  CellContents crust;
  float waited = 0;
};

/// Cells that are gone from the engine's world, and in the picture still on their way to a liquid.
struct Owed {
  Count toAcid = 0;
  Count toLava = 0;
};

class Reactions {
 public:
  Reactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids, Fires& fires)
      : picture_(picture), sand_(sand), bodies_(bodies), liquids_(liquids), fires_(fires) {}

  void tick(float seconds);
  /// Eats all that acid has yet to, for when a piece is about to fall by it.
  void catchUp();
  /// Whether the last tick had any.
  bool reacted() const { return !changed_.empty(); }

  void forget() {
    pending.clear();
    owed = {};
  }

  /// In the engine's order.
  std::vector<Reaction> pending;
  Owed owed;

 private:
  bool tryOut(const Reaction& reaction, bool forced);
  void runFree(float seconds);
  void burnOil(float seconds);
  void useUpAcid(float seconds);
  void eatLatecomers(float seconds);
  void takeFallingGrains();
  bool takes(Point cell, Cell grain);
  void loosenWhatChanged();
  void fizz(Point cell);
  void eat(Index at);
  void harden(Point cell, CellContents crust, int reach);
  bool isDue(float seconds);
  bool acidMayEat() const { return owed.toAcid > 0 || picture_.goal == nullptr; }

  PictureState& picture_;
  Sand& sand_;
  Bodies& bodies_;
  Liquids& liquids_;
  Fires& fires_;
  std::vector<Span> changed_;
};

}  // namespace scree

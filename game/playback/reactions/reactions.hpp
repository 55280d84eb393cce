// What the picture's acid and lava are seen to do. Each reaction that the engine has made waits for
// the picture's liquid to get there. While the picture runs free, whatever they touch reacts.
#pragma once

#include "game/playback/reactions/fires.hpp"

namespace scree {

/// A cell that acid has eaten, if `crust` is empty; or else one that has hardened to `crust`.
struct Reaction {
  Index at = 0;
  CellContents crust;
  /// When the engine made it, by the reconciler's clock.
  double since = 0;
};

/// Solids that the engine has eaten or burnt, and that are still falling in the picture. The
/// engine's went one by one in the same few cells, so only their number says anything. That many go
/// as they touch the liquid.
struct Surplus {
  Count forAcid = 0;
  Count forLava = 0;
};

class Reactions {
 public:
  Reactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids, Fires& fires)
      : picture_(picture), sand_(sand), bodies_(bodies), liquids_(liquids), fires_(fires) {}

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
  std::vector<Reaction> pending;
  Surplus surplus;

 private:
  bool liquidIsAt(const Reaction& reaction) const;
  void show(const Reaction& reaction);
  int rangeOf(CellContents crust) const;
  void eatByContact(float seconds);
  void heatByContact(float seconds);
  void burnOil(float seconds);
  void useUpAcid(float seconds);
  void takeFallingGrains();
  bool takes(Point cell, Cell grain);
  bool loosenWhatChanged();
  void fizz(Point cell);
  void eat(Index at);
  void harden(Point cell, CellContents crust, int range);
  bool isDue(float seconds);
  bool acidMayEat() const { return surplus.forAcid > 0 || picture_.free(); }

  PictureState& picture_;
  Sand& sand_;
  Bodies& bodies_;
  Liquids& liquids_;
  Fires& fires_;
  std::vector<Span> changed_;
};

}  // namespace scree

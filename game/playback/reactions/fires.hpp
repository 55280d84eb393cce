// How a fire is seen to spread. The engine burns all at once, and says which cells; here each is
// given a time to catch and a time to go.
#pragma once

#include <memory>

#include "game/playback/liquids/liquids.hpp"
#include "game/playback/motion/bodies.hpp"

namespace scree {

struct BurningCell {
  Index at = 0;
  float catches = 0;
  float goes = 0;
  Cell fuel = Cell::Empty;
  /// It turns to rock, and has no flame.
  bool shatters = false;
};

struct Blast {
  Point middle;
  int radius = 0;
  /// A bomb's goes off at once, and a charge's when the fire gets to its middle.
  bool atOnce = false;
  std::optional<float> time{};
};

struct FireState {
  /// What the engine has burnt or shattered, and the picture's fire has yet to plan for.
  std::vector<BurningCell> unlit;
  std::vector<Blast> blasts;
  /// The last to go comes first.
  std::vector<BurningCell> planned;
  /// Powder that has caught while the picture runs free. It goes off when the engine has it.
  std::vector<Index> smouldering;
  float clock = 0;
  float endsAt = 0;
  float waited = 0;

  bool any() const {
    return !unlit.empty() || !planned.empty() || !smouldering.empty() ||
           std::ranges::any_of(blasts, [](const Blast& blast) { return blast.time.has_value(); });
  }
  /// Cells that are alight now.
  std::vector<Index> alight() const;
};

class Fires {
 public:
  Fires(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids)
      : picture_(picture), sand_(sand), bodies_(bodies), liquids_(liquids) {}

  const FireState& state() const { return state_; }
  void replace(FireState state = {});
  bool any() const { return state_.any(); }
  /// Whether a fire is running its course. A flare is none.
  bool burning() const { return !state_.planned.empty() && state_.clock < state_.endsAt; }

  /// What the engine has done, in its order.
  void addUnlit(Span span, const Grid& after, bool shatters);
  void addBlast(Point middle, int radius, bool atOnce) {
    state_.blasts.push_back({middle, radius, atOnce});
  }
  /// Plans all that a fire in these cells reaches. Running free, that is all that can catch.
  void light(std::span<const Index> cells);
  /// A flame where oil has just been taken away.
  void flare(Point cell);
  bool canCatch(Index at) const;
  /// For cells that have been painted over.
  void wipe(Span span);

  void tick(float seconds);
  void show(Air& air) const;

 private:
  class Planner;

  void setMark(Index at, FireMark mark);
  void lightByLava(float seconds);
  void consume(const BurningCell& cell, std::vector<Span>& changed);

  PictureState& picture_;
  Sand& sand_;
  Bodies& bodies_;
  Liquids& liquids_;
  FireState state_;
};

}  // namespace scree

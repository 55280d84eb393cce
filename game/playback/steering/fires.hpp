// How a fire is seen to spread. The engine burns all at once, and says which cells; here each is
// given a time to catch and a time to go.
#pragma once

#include <memory>

#include "game/playback/liquids/tide.hpp"
#include "game/playback/motion/bodies.hpp"

namespace scree {

struct Burning {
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
  std::vector<Burning> doomed;
  std::vector<Blast> blasts;
  /// The last to go comes first.
  std::vector<Burning> planned;
  /// Powder that has caught while the picture runs free. It goes off when the engine has it.
  std::vector<Index> smouldering;
  float clock = 0;
  float endsAt = 0;
  float waited = 0;

  bool any() const {
    return !doomed.empty() || !planned.empty() || !smouldering.empty() ||
           std::ranges::any_of(blasts, [](const Blast& blast) { return blast.time.has_value(); });
  }
  /// Cells that are alight now.
  std::vector<Index> alight() const;
};

class Fires {
 public:
  Fires(Field& field, Sand& sand, Bodies& bodies, Tide& tide)
      : field_(field), sand_(sand), bodies_(bodies), tide_(tide) {}

  const FireState& state() const { return state_; }
  void replace(FireState state = {});
  bool any() const { return state_.any(); }
  /// Whether a fire is running its course. A flare is none.
  bool burning() const { return !state_.planned.empty() && state_.clock < state_.endsAt; }

  /// What the engine has done, in its order.
  void doom(Span span, const Grid& after, bool shatters);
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

  void mark(Index at, Doom doom);
  void lightByLava(float seconds);
  void consume(const Burning& cell, std::vector<Span>& changed);

  Field& field_;
  Sand& sand_;
  Bodies& bodies_;
  Tide& tide_;
  FireState state_;
};

}  // namespace scree

// How a fire is seen to spread. The engine burns all of it at once, and says which cells. Here each
// is given a time to catch and a time to go.
#pragma once

#include "game/playback/liquids/liquids.hpp"
#include "game/playback/motion/bodies.hpp"

namespace scree {

struct BurningCell {
  Index at = 0;
  float catches = 0;
  float goes = 0;
  /// The empty cell stands for whichever liquid fuel is there.
  Cell fuel = Cell::Empty;
  /// It turns to its rubble, and has no flame.
  bool shatters = false;
  /// It is only a flame, and takes no liquid.
  bool flare = false;
};

/// A cell that the engine has burnt or shattered, and that the picture's fire has yet to plan for.
struct UnlitCell {
  Index at = 0;
  bool shatters = false;
  /// When the engine did so, by the reconciler's clock.
  double since = 0;
};

struct TimedBlast {
  Point middle;
  int radius = 0;
  /// A bomb goes off at once, and a charge of powder when the fire gets to its middle.
  bool atOnce = false;
  std::optional<float> time{};
};

struct FireState {
  std::vector<UnlitCell> unlit;
  std::vector<TimedBlast> blasts;
  /// The last to go comes first.
  std::vector<BurningCell> planned;
  /// Explosives that have caught while the picture runs free. They go off when the gesture ends.
  std::vector<Index> smouldering;
  /// Seconds since the first cell was added. The times of cells and blasts are on it.
  float clock = 0;
  float endsAt = 0;

  bool any() const {
    return !unlit.empty() || !planned.empty() || !smouldering.empty() ||
           std::ranges::any_of(blasts,
                               [](const TimedBlast& blast) { return blast.time.has_value(); });
  }
  /// Cells that are alight now.
  std::vector<Index> alight() const;
};

class Fires {
 public:
  Fires(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids);

  /// The liquids of the table that light fuel, and those that burn.
  std::span<const Cell> lighters() const { return lighters_; }
  std::span<const Cell> liquidFuels() const { return liquidFuels_; }

  const FireState& state() const { return state_; }
  void replace(FireState state = {});
  bool any() const { return state_.any(); }
  /// Whether a planned fire is running its course. A flare does not count.
  bool burning() const { return !state_.planned.empty() && state_.clock < state_.endsAt; }

  /// These two take what the engine has done, in its order.
  void addUnlit(Span span, const Grid& after, bool shatters, double now);
  void forgetUnlit();
  void addBlast(Point middle, int radius, bool atOnce) {
    state_.blasts.push_back({middle, radius, atOnce});
  }
  /// Brings to rest the moving fuel in unlit cells, since a fire burns only what rests. Returns
  /// those cells.
  std::vector<Index> stopMovingFuel();
  /// Plans a fire that starts in these cells, and spreads through the unlit ones. While the picture
  /// runs free, it spreads through all that can catch.
  void light(std::span<const Index> cells);
  /// Lights the first unlit cell, if the engine burnt it by `cutoff`. Returns whether it did.
  bool force(double cutoff);
  /// A brief flame, where fuel has just been taken away.
  void flare(Point cell);
  bool canCatch(Index at) const;
  /// For cells that have been painted over.
  void wipe(Span span);

  void tick(float seconds);
  void show(Air& air) const;

 private:
  class Planner;

  void setMark(Index at, FireMark mark);
  void lightByLiquid();
  void consume(const BurningCell& cell, std::vector<Span>& changed);

  PictureState& picture_;
  Sand& sand_;
  Bodies& bodies_;
  Liquids& liquids_;
  std::vector<Cell> lighters_;
  std::vector<Cell> liquidFuels_;
  std::vector<Cell> wetters_;
  FireState state_;
};

}  // namespace scree

// How a fire is seen to spread. The engine burns all of it at once, and says which cells. Here each
// is given a time to catch and a time to go.
#pragma once

#include "game/playback/liquids/liquids.hpp"
#include "game/playback/motion/bodies.hpp"

namespace scree {

/// What moves the things that a fire sets loose: the flux, the script, or the picture's own laws.
enum class Steering : std::uint8_t { Flux, Script, Free };

struct BurningCell {
  Index at = 0;
  float catches = 0;
  float goes = 0;
  Cell fuel = Cell::Empty;
  /// It turns to its rubble, and has no flame.
  bool shatters = false;
  Steering steering = Steering::Flux;
};

/// A cell that a reaction or a fire changes. Of those that a blast may have shattered, `was` is
/// mineral, and only the ones that are rigid change.
struct CellChange {
  Index at = 0;
  Cell was = Cell::Empty;
  CellContents becomes{};
};

/// A brief flame that takes nothing away.
struct Flare {
  Index at = 0;
  float lit = 0;
};

/// Liquid fuel that was to burn before it had come to its place.
struct UnburntFuel {
  Index at = 0;
  Cell fuel = Cell::Empty;
  float volume = 0;
  /// When it was to burn.
  float due = 0;
};

struct TimedBlast {
  Point middle;
  int radius = 0;
  /// A bomb goes off at once, and a charge of powder when the fire gets to its middle.
  bool atOnce = false;
  std::optional<float> time{};
};

struct FireState {
  std::vector<TimedBlast> blasts;
  /// The last to go comes first.
  std::vector<BurningCell> planned;
  /// Explosives that have caught while the picture runs free. They go off when the gesture ends.
  std::vector<Index> smouldering;
  std::vector<Flare> flares;
  std::vector<UnburntFuel> unburnt;
  /// Seconds since the first cell was added. The times of cells and blasts are on it.
  float clock = 0;

  bool any() const {
    return !planned.empty() || !smouldering.empty() || !unburnt.empty() ||
           std::ranges::any_of(blasts,
                               [](const TimedBlast& blast) { return blast.time.has_value(); });
  }
  /// The cells of a free fire that are alight now.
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
  /// Whether a planned fire is running its course.
  bool burning() const { return !state_.planned.empty(); }

  static constexpr float longestFire = 11;
  /// Plans a fire that the engine has made: it starts in the `lit` cells, and spreads through
  /// `cells` in at most `seconds`. Returns how many of those it could not spread to, and so caught
  /// by themselves.
  Count burn(std::span<const CellChange> cells, std::span<const TimedBlast> blasts,
             std::span<const Index> lit, Steering steering, float seconds = longestFire);
  /// Burns a cell's worth of liquid fuel as soon as it is there.
  void burnAsItComes(Index at, Cell fuel);
  /// Plans a free fire, which starts in these cells and spreads through all that can catch.
  void light(std::span<const Index> cells);
  /// Makes free the fires that a gesture has reached; and puts out those that are free.
  void release();
  void dropFree();
  /// Gives up on the fuel that has not come.
  void forgetUnburnt() { state_.unburnt.clear(); }
  /// A brief flame, where fuel has just been taken away.
  void flare(Point cell);
  bool canCatch(Index at) const;
  /// What the solid there leaves when it burns or shatters.
  CellContents remainsOf(Index at);
  /// For cells that have been painted over.
  void wipe(Span span);

  void tick(float seconds);
  void show(Air& air) const;

 private:
  class Planner;

  void setMark(Index at, FireMark mark);
  void burnBesideLava(float seconds);
  void burnLateFuel();
  bool consume(const BurningCell& cell);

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

// Makes up the differences between the picture and the engine's result, and counts them. Nothing
// else corrects the picture.
//
// The picture's own laws come first. When they get no further, these follow, gentlest first:
//   1. Grains that are still due at an opening roll to it, and liquids are eased to their places.
//   2. Those grains seep round the opening, and reactions happen without their liquid.
//   3. Solids that are out of place fade to the engine's.
//   4. Whatever still differs jumps, and colours fade.
#pragma once

#include <optional>
#include <vector>

#include "game/playback/steering/physics.hpp"

namespace scree {

class Reconciler {
 public:
  struct Clock {
    /// Seconds of playback, less those in which a fire burnt: that keeps a schedule of its own.
    double now = 0;
    /// How near the deadline is, in seconds from 0. Progress sets it back, and calm hurries it.
    float waited = 0;
    /// Reactions that the engine had made by this time wait no longer for their liquid.
    double cutoff = -1;
  };

  explicit Reconciler(Physics& physics);

  const Corrections& corrections() const { return corrections_; }
  const Clock& clock() const { return clock_; }

  /// Starts again, for a picture whose grid is a copy of the engine's but for the tiles that
  /// `differs(std::size_t tile)` tells of.
  void restart(Clock clock, const std::function<bool(std::size_t)>& differs);
  /// For when the engine has played on and moved `cells`. `anew` if that begins a settling, and is
  /// not more of a pour.
  void expect(bool anew, Count cells);

  /// How far to calm the liquids in the next step.
  Liquids::Damping damping() const;
  /// Must follow each step of a picture that does not run free. Returns whether that has ended.
  bool tick(float seconds, const Activity& activity);
  /// Whether any cell has yet to fade; and fades those whose turn it is.
  bool fading() const { return toFade_ && !toFade_->empty(); }
  void fade(float seconds);

  /// Drops all motion, and makes each cell the engine's at once.
  void jump() { end(Colours::AtOnce); }
  /// As jump(), for the cells that a re-enacted gesture has left, before the engine settles them.
  /// The liquids go on as they are. Returns the solids that changed.
  std::vector<Span> takeOnCatch();
  /// Ends any fade of solids, in the middle of which there may be too many or too few.
  /// Returns whether one had begun.
  bool finishFade();
  /// For when a pour has let pieces fall in a picture that is not steered, by a `slight` drop or
  /// not.
  void catchUp(bool slight);
  /// Counts the cells of the grid that differ, for a move that is too large to show.
  void countUnshownMove();

 private:
  enum class Colours : bool { AtOnce, Fading };

  /// The writes to a tile, in the picture and in the engine, when the two were last found alike.
  struct Alike {
    std::pair<std::uint32_t, std::uint32_t> writes;
    bool butForLiquids = false;
  };

  bool grainsDue() const { return !picture_.flux.met() || !physics_.waiting.empty(); }
  void advanceClock(float seconds, const Activity& activity);
  void forceReactions(float seconds);
  bool leadGrains(bool moved);
  bool conclude();
  void end(Colours colours);
  void startFade(std::vector<Index> cells);
  CellContents wantedAt(Index at) const;
  std::vector<Span> copyDifferences(Count& solids, Count& liquid,
                                    Colours colours = Colours::AtOnce);
  template <class Visit>
  void forEachDifference(Visit visit);

  Physics& physics_;
  PictureState& picture_;
  Corrections corrections_;
  Clock clock_;
  /// Rolling has had its turn.
  bool seeping_ = false;
  /// Absent until the solids have stopped.
  std::optional<std::vector<Index>> toFade_;
  float fadesASecond_ = 0;
  /// By tile.
  std::vector<Alike> alike_;
};

}  // namespace scree

// Makes up the differences between the picture and the engine's result, and counts them. Nothing
// else corrects the picture.
//
// The picture's own laws come first. When they get no further, these follow, gentlest first:
//   1. Grains that are still due at an opening roll to it, and the waves of each pool die down.
//   2. Those grains seep round the opening, reactions happen without their liquid, and liquid that
//      is in the wrong pool is eased to the right one.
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
    /// How near the deadline is, in seconds from 0. Progress sets it back, and calm hurries it.
    float waited = 0;
    /// It grows with each step that has to be forced, and fades.
    float impatience = 0;
    /// Seconds for which nothing has fallen.
    float creeping = 0;
    /// The least that the liquids have been out by, and the seconds since then.
    float leastError = 0;
    float circling = 0;
    /// Seconds since a settling began, and since the engine last poured.
    float age = 1000;
    float dry = 1000;
    /// How often the liquids have been given new ways in this settling.
    int reroutings = 0;
  };

  explicit Reconciler(Physics& physics);

  const Corrections& corrections() const { return corrections_; }
  const Clock& clock() const { return clock_; }

  /// Starts again, for a picture whose grid is a copy of the engine's but for the tiles that
  /// `differs(std::size_t tile)` tells of.
  void restart(Clock clock, const std::function<bool(std::size_t)>& differs);
  /// Calls `use(Index)` with each cell whose solid is not the engine's.
  void forEachWrongSolid(const std::function<void(Index)>& use);
  /// For when the engine has played on and moved `cells`. `anew` if that begins a settling, and is
  /// not more of a pour.
  void expect(bool anew, Count cells);

  /// How far to calm the liquids in the next step.
  Liquids::Damping damping() const;
  /// Must follow each step of the picture. Returns whether that has ended.
  bool tick(float seconds, const Activity& activity);
  /// Whether any cell has yet to fade; and fades those whose turn it is.
  bool fading() const { return toFade_ && !toFade_->empty(); }
  void fade(float seconds);

  /// Drops all motion, and makes each cell the engine's at once.
  void jump() { end(Colours::AtOnce); }
  /// Makes the free solids the engine's, after a re-enacted gesture. Returns those that changed.
  std::vector<Span> takeOnCatch();
  /// Ends any fade of solids, in the middle of which there may be too many or too few.
  /// Returns whether one had begun.
  bool finishFade();
  void countForced(Count cells) { corrections_.forced += cells; }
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
  /// A strong stream must raise no mound. The first surge of a flood is left alone.
  bool isFed() const { return clock_.dry < 3; }
  bool underAStream() const { return isFed() && clock_.age > 2; }
  void advanceClock(float seconds, const Activity& activity);
  void leadLiquids(float seconds);
  void forceReactions(float seconds, const Activity& activity);
  bool leadGrains(const Activity& activity);
  bool conclude();
  void end(Colours colours);
  void startFade(std::vector<Index> cells);
  CellContents wantedAt(Index at) const;
  void copyDifferences(Count& solids, Count& liquid, Colours colours = Colours::AtOnce);
  template <class Visit>
  void forEachDifference(Visit visit);

  Physics& physics_;
  PictureState& picture_;
  Corrections corrections_;
  Clock clock_;
  /// Rolling has had its turn.
  bool seeping_ = false;
  /// The grains that were then in the wrong place, and have yet to be counted.
  Count astray_ = 0;
  /// Absent until the solids have stopped.
  std::optional<std::vector<Index>> toFade_;
  float fadesASecond_ = 0;
  /// By tile.
  std::vector<Alike> alike_;
};

}  // namespace scree

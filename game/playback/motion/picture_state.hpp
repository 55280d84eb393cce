// What all parts of the moving picture share: its cells, its moving grains, and what a gesture has
// reached. Each grain has a cell to itself, at rest or not, so a mass keeps its area and can be
// recorded at any moment.
#pragma once

#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/material.hpp"
#include "engine/world/motion.hpp"
#include "engine/world/random.hpp"
#include "game/playback/motion/net_flux.hpp"
#include "game/playback/motion/speeds.hpp"
#include "game/playback/stage/region.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

struct MovingGrain {
  CellContents contents;
  float speed = 0;
  /// As in a `Stride`.
  float lag = 0;
  std::uint16_t column = 0;
  /// Its last step.
  std::int8_t across = 0;
  std::int8_t down = 1;
  /// It comes from a pour, and so adds nothing to the progress of a settling.
  bool poured = false;
  /// For how many ticks it has not moved.
  std::uint8_t idle = 0;
  /// The script puts it here for one tick, and it does not move by itself.
  bool scripted = false;
};

/// What the grain in a cell is doing. One that sinks with a sliding mass counts as sliding. Other
/// grains slide off a sliding one, but queue behind a falling one.
enum class GrainMotion : std::uint8_t { None, Falling, Sliding };

/// The engine has burnt or shattered the cell, and the picture's fire has yet to be given a time
/// for it; or else that time is planned.
enum class FireMark : std::uint8_t { None, Burns, Shatters, Planned };

/// A piece or a grain that a gesture has stopped in mid-tumble. Its cells hang in the grid.
struct Suspended {
  std::vector<Span> cells;
  Block::Speed speed;
};

/// By height.
using GrainRows = std::vector<std::vector<MovingGrain>>;

class PictureState {
 public:
  PictureState(const Grid& engine, Pulse pulse);
  PictureState(const PictureState&) = delete;
  PictureState& operator=(const PictureState&) = delete;

  /// Whether a gesture has reached the cell, so that it moves by the picture's own laws.
  bool freeAt(Point cell) const { return underAGesture && reached.has(cell); }
  bool freeAt(Index at) const { return underAGesture && reached.has(grid.pointOf(at)); }

  /// How low a free grain may fall before the gesture has reached further.
  Height floorOfReach(Point cell) const {
    for (const Stretch own : underAGesture ? reached.in(cell.column) : std::span<const Stretch>()) {
      if (own.has(cell.height)) return own.low;
    }
    return Height(0);
  }

  bool open(Index at) const { return grid[at] == Cell::Empty && motion[at] == GrainMotion::None; }
  bool holdsGrain(Index at) const { return isGrain(grid[at]) || motion[at] != GrainMotion::None; }
  /// Whether a grain on the cell may slide off it.
  bool sheds(Index at) const {
    return materials.shedsGrains(grid[at]) || motion[at] != GrainMotion::None;
  }
  FireMark fireMarkAt(Index at) const { return fireMarks.empty() ? FireMark::None : fireMarks[at]; }
  /// Whether a cell must stay where it is, for a fire to find it.
  bool pinned(Index at) const { return fireMarkAt(at) != FireMark::None; }
  /// Whether the cell is a solid that the engine has since moved or taken away.
  bool isToChange(Index at) const {
    return isSolid(grid[at]) && (pinned(at) || (awaited && awaited(at)));
  }
  /// The speed of a grain in `cell` after `seconds`. One that comes fast into liquid splashes.
  float speedAfter(float seconds, float speed, Point cell) {
    speed = std::max(speed, std::min(gravity.topSpeed(), speed + gravity.acceleration() * seconds));
    const Cell liquid = liquidAt ? liquidAt(cell) : Cell::Empty;
    if (liquid == Cell::Empty) return speed;
    const float sinking = 0.3F * gravity.topSpeed();
    if (speed > 2 * sinking && randomBelow(8) == 0)
      happenings.cue(Cue::Kind::Splash, centreOf(cell), 0.6F, liquid);
    return std::min(speed, std::max(sinking, speed * 0.6F));
  }
  /// What a cell that burns or reacts adds to `fallen`.
  Count rowsForACell() const { return static_cast<Count>(gravity.scale()) / 2; }
  /// Whether a grain at `at` is outside the result's pile, or in the top two rows of it.
  bool spare(Index at) const {
    const Index above = at + grid.pitch();
    return !isGrain(result[at]) || !isGrain(result[above]) ||
           !isGrain(result[above + grid.pitch()]);
  }
  std::vector<MovingGrain>& row(Height height) {
    return rows[static_cast<std::size_t>(height.value)];
  }

  /// How many grains are due to go one column `across` from a cell that is not free.
  int dueAcross(Point from, int across) { return fluxBeside(from, across) * across; }
  /// Counts a grain that has done so.
  void cross(Point from, int across) {
    if (!freeAt(from)) flux.add(fluxBeside(from, across), -across);
  }

  /// `cell` must be open.
  void add(Point cell, MovingGrain grain, GrainMotion state = GrainMotion::Falling);
  /// Takes the grain that rests at `at` out of the grid, to move as `grain` says.
  void wake(Index at, MovingGrain grain, GrainMotion state);
  /// Removes the moving grains in `span`, which lies in one row.
  void wipe(Span span);
  /// Removes the moving grains of a row for which `goes` holds. It is asked once for each.
  template <class Test>
  void removeGrains(Height height, Test goes) {
    movingGrains -= static_cast<Count>(std::erase_if(row(height), [&](const MovingGrain& grain) {
      if (!goes(grain)) return false;
      motion[grid.indexOf({Column(grain.column), height})] = GrainMotion::None;
      return true;
    }));
  }
  /// Removes all moving grains, and adds these.
  void replaceGrains(const GrainRows& replacements = {});
  void replaceFlux(const std::vector<std::pair<Opening, int>>& due = {});
  /// Adds the moving grains to what is drawn.
  void show(Air& air) const;

  int randomBelow(int limit) { return random.between(0, limit - 1); }

  /// The engine's world, on which the picture must end. It means nothing where that is free.
  const Grid& result;
  const MaterialTable& materials;
  /// All cells but the moving grains and the moving liquids.
  Grid grid;
  ZeroedBuffer<GrainMotion> motion;
  /// Empty while there is no fire.
  ZeroedBuffer<FireMark> fireMarks;
  GrainRows rows;
  Count movingGrains = 0;
  const Gravity gravity;
  Effort effort;
  NetFlux flux;
  Openings openings;
  /// The moving liquid that covers a cell, or the empty cell. Null if there can be none.
  std::function<Cell(Point)> liquidAt;
  /// Whether a step of the script has yet to change a cell.
  std::function<bool(Index)> awaited;
  /// The solid of a tumbling piece that covers a cell, or the empty cell.
  std::function<CellContents(Point)> turningAt;
  /// Until the gesture ends.
  std::vector<Suspended> suspended;
  /// The pieces that have gone down or up since the liquids last followed the solids.
  std::vector<FallingSpan> lowered;
  /// While taps are slowed, what they give in a round is spread over this many more seconds.
  float roundDelay = 0;
  bool underAGesture = false;
  Region reached;
  Random random{0};
  Happenings happenings;
  /// Rows fallen by all cells together, but for poured grains: the progress of a settling.
  Count fallen = 0;

 private:
  int& fluxBeside(Point from, int across) {
    return openings.fluxAt(from.column + std::min(across, 0), from.height);
  }
};

}  // namespace scree

// The cells of the picture. Each grain has one to itself, at rest or on the move, so a mass keeps
// its area and can be put down at any moment.
#pragma once

#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/random.hpp"
#include "game/playback/motion/gravity.hpp"
#include "game/playback/motion/net_flux.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

/// A grain that is awake.
struct MovingGrain {
  CellContents contents;
  float speed = 0;
  float lag = 0;
  std::uint16_t column = 0;
  /// Its last step.
  std::int8_t across = 0;
  std::int8_t down = 1;
  /// It is new, and so no part of a settling.
  bool poured = false;
  /// For how many ticks it has not moved.
  std::uint8_t idle = 0;
};

/// A mover is *grounded* while it slides, or sinks with grains that do. Others slide off it.
enum class GrainMotion : std::uint8_t { None, Falling, Sliding };

/// What a fire has in store for a cell.
enum class FireMark : std::uint8_t { None, Burns, Shatters, Planned };

/// Movers by height.
using GrainRows = std::vector<std::vector<MovingGrain>>;

class PictureState {
 public:
  PictureState(Size size, Pulse pulse);
  PictureState(const PictureState&) = delete;
  PictureState& operator=(const PictureState&) = delete;

  bool open(Index at) const { return grid[at] == Cell::Empty && motion[at] == GrainMotion::None; }
  bool holdsGrain(Index at) const { return isGrain(grid[at]) || motion[at] != GrainMotion::None; }
  /// Whether a grain on the cell may slide off it.
  bool sheds(Index at) const { return shedsGrains(grid[at]) || motion[at] != GrainMotion::None; }
  FireMark fireMarkAt(Index at) const { return fireMarks.empty() ? FireMark::None : fireMarks[at]; }
  /// Whether a cell must stay where it is, for a fire to find it.
  bool pinned(Index at) const {
    return fireMarkAt(at) != FireMark::None && (steered || fireMarks[at] == FireMark::Planned);
  }
  /// What a cell that burns or reacts counts for, in `fallen`.
  Count rowsForACell() const { return static_cast<Count>(gravity.scale()) / 2; }
  /// Whether taking a grain from `at` would leave the goal's pile with no dent to speak of.
  bool spare(Index at) const {
    const Index above = at + grid.pitch();
    return !isGrain((*goal)[at]) || !isGrain((*goal)[above]) ||
           !isGrain((*goal)[above + grid.pitch()]);
  }
  std::vector<MovingGrain>& row(Height height) {
    return rows[static_cast<std::size_t>(height.value)];
  }

  /// `cell` must be open.
  void add(Point cell, MovingGrain grain, GrainMotion state = GrainMotion::Falling);
  /// Makes the grain that rests at `at` this mover.
  void wake(Index at, MovingGrain grain, GrainMotion state);
  /// Drops the movers in `span`, which lies in one row.
  void wipe(Span span);
  /// Drops the movers of a row for which `goes` holds. It is asked once for each.
  template <class Test>
  void removeGrains(Height height, Test goes) {
    movingGrains -= static_cast<Count>(std::erase_if(row(height), [&](const MovingGrain& grain) {
      if (!goes(grain)) return false;
      motion[grid.indexOf({Column(grain.column), height})] = GrainMotion::None;
      return true;
    }));
  }
  /// Drops all movers, and puts `movers` in their place.
  void replaceGrains(const GrainRows& replacements = {});
  void replaceFlux(const std::vector<std::pair<Opening, int>>& due = {});
  /// The movers, as they are drawn.
  void show(Air& air) const;

  /// From 0 up to, but without, `limit`.
  int randomBelow(int limit) { return random.between(0, limit - 1); }

  /// Solids, and the grains at rest.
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
  /// The engine's world, to which the quotas lead. Null while the picture runs free.
  const Grid* goal = nullptr;
  /// Whether the quotas hold. They do not once solids have come or gone in mid-motion, and then
  /// the solids run free, and are mended at the end.
  bool steered = false;
  /// Whether a cell is under liquid, if any may be.
  std::function<bool(Point)> submerged;
  Random random{0};
  Happenings happenings;
  /// Rows fallen by all cells together, but for poured grains.
  Count fallen = 0;
};

}  // namespace scree

// The cells of the picture. Each grain has one to itself, at rest or on the move, so a mass keeps
// its area and can be put down at any moment.
#pragma once

#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/random.hpp"
#include "game/playback/motion/gates.hpp"
#include "game/playback/motion/gravity.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

/// A grain that is awake.
struct Mover {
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
enum class Aloft : std::uint8_t { No, Falling, Grounded };

/// What a fire has in store for a cell.
enum class Doom : std::uint8_t { None, Burns, Shatters, Planned };

/// Movers by height.
using MoverRows = std::vector<std::vector<Mover>>;

class Field {
 public:
  Field(Size size, Pulse pulse);
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  bool open(Index at) const { return grid[at] == Cell::Empty && aloft[at] == Aloft::No; }
  bool holdsGrain(Index at) const { return isGrain(grid[at]) || aloft[at] != Aloft::No; }
  /// Whether a grain on the cell may slide off it.
  bool sheds(Index at) const { return shedsGrains(grid[at]) || aloft[at] != Aloft::No; }
  Doom doomAt(Index at) const { return dooms.empty() ? Doom::None : dooms[at]; }
  /// Whether a cell must stay where it is, for a fire to find it.
  bool pinned(Index at) const {
    return doomAt(at) != Doom::None && (steered || dooms[at] == Doom::Planned);
  }
  /// What a cell that burns or reacts counts for, in `fallen`.
  Count rowsForACell() const { return static_cast<Count>(gravity.scale()) / 2; }
  /// Whether taking a grain from `at` would leave the goal's pile with no dent to speak of.
  bool spare(Index at) const {
    const Index above = at + grid.pitch();
    return !isGrain((*goal)[at]) || !isGrain((*goal)[above]) ||
           !isGrain((*goal)[above + grid.pitch()]);
  }
  std::vector<Mover>& row(Height height) { return rows[static_cast<std::size_t>(height.value)]; }

  /// `cell` must be open.
  void add(Point cell, Mover mover, Aloft state = Aloft::Falling);
  /// Makes the grain that rests at `at` this mover.
  void wake(Index at, Mover mover, Aloft state);
  /// Drops the movers in `span`, which lies in one row.
  void wipe(Span span);
  /// Drops the movers of a row for which `goes` holds. It is asked once for each.
  template <class Test>
  void dropMovers(Height height, Test goes) {
    movers -= static_cast<Count>(std::erase_if(row(height), [&](const Mover& mover) {
      if (!goes(mover)) return false;
      aloft[grid.indexOf({Column(mover.column), height})] = Aloft::No;
      return true;
    }));
  }
  /// Drops all movers, and puts `movers` in their place.
  void replaceMovers(const MoverRows& replacements = {});
  void replaceQuotas(const std::vector<std::pair<Gate, int>>& due = {});
  /// The movers, as they are drawn.
  void show(Air& air) const;

  /// From 0 up to, but without, `limit`.
  int draw(int limit) { return random.between(0, limit - 1); }

  /// Solids, and the grains at rest.
  Grid grid;
  ZeroedBuffer<Aloft> aloft;
  /// Empty while there is no fire.
  ZeroedBuffer<Doom> dooms;
  MoverRows rows;
  Count movers = 0;
  const Gravity gravity;
  Effort effort;
  Quotas quotas;
  Gates gates;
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

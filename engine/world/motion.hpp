// What the engine tells a front end while it resolves a move.
#pragma once

#include <memory>
#include <span>

#include "engine/world/move.hpp"
#include "engine/world/tumble_record.hpp"

namespace scree {

/// Part of a falling piece, in one row: rigid cells, or the grains that ride on them.
struct FallingSpan {
  Span from;
  int drop = 0;
};

/// Why cells have changed, other than by a stick, a brush, a collapse or a grain that rolls.
/// `Moved` is a tumble, or a piece that floats.
enum class Cause : std::uint8_t { Flowed, Eaten, Hardened, Burnt, Shattered, Moved };

/// A step of a floating piece, in columns and rows.
struct Drift {
  int right = 0;
  int up = 0;
  /// The highest liquid that touched it before.
  Height waterline;
};

/// Receives motion in the order in which the rules resolve it. Watching never changes a result.
class Watcher {
 public:
  virtual ~Watcher() = default;

  /// `stop` is the first cell in the stick's way that stops it: the outside, if it missed.
  virtual void stickFlew(const Stick& /*stick*/, Point /*stop*/, Cell /*struck*/) {}
  /// One collapse, lowest span first. `before` has yet to change.
  virtual void piecesFell(const Grid& /*before*/, std::span<const FallingSpan> /*spans*/) {}
  /// A new grain. `path` holds its source, its turning points and its resting place.
  virtual void grainPoured(std::span<const Index> /*path*/, CellContents /*grain*/) {}
  /// A grain that an avalanche took from the first cell of `path`.
  virtual void grainSlid(std::span<const Index> /*path*/, CellContents /*grain*/) {}
  /// A source is blocked. It may be told only once, however many rocks are blocked there.
  virtual void rockBlocked(Point /*source*/) {}
  virtual void painted(const Grid& /*after*/, std::span<const Span> /*spans*/) {}

  /// The pieces that a catch put down in mid-fall finish falling. They push grains aside, so
  /// painted() follows with all the cells that have changed.
  virtual void piecesFlew(const Grid& /*before*/, std::span<const FallingSpan> /*spans*/) {}

  /// Every change to a liquid, and every reaction. `span` lies in one row, and may hold cells that
  /// are as they were. A grain whose path ends on a drain is gone, and that is not told.
  virtual void cellsChanged(const Grid& /*after*/, Span /*span*/, Cause /*cause*/) {}
  /// A new drop. If very many go down a drain, only some of them are told.
  virtual void dropPoured(Point /*source*/, Cell /*liquid*/) {}
  virtual void blasted(Point /*middle*/, int /*radius*/) {}
  /// Comes before cellsChanged() tells of the same cells.
  virtual void fuelBurnt(Span /*span*/, Cell /*fuel*/) {}
  /// A drop that has come to `at`, a grain that dissolves there, or a solid that lies there is
  /// about to react. All that is told until reacted() is what that does.
  virtual void reacting(const Grid& /*before*/, Index /*at*/, Cell /*material*/) {}
  virtual void reacted(const Grid& /*after*/) {}

  /// A piece is about to leave the grid in a tumble. cellsChanged() tells where all has landed.
  virtual void pieceUpset(const Grid& /*before*/, std::span<const Span> /*piece*/) {}
  /// Whether to record tumbles, which takes memory, and to pass each on before its cells are told.
  virtual bool followsTumbles() const { return false; }
  virtual void tumbled(const std::shared_ptr<const TumbleRecord>& /*record*/) {}
  /// A floating piece is about to move, with all that it holds. dropDisplaced() follows for each
  /// drop that it trades with its pool, and then cellsChanged().
  virtual void pieceFloats(const Grid& /*before*/, std::span<const Span> /*hull*/,
                           Drift /*drift*/) {}

  /// Whether to call the next two. Drops then go one by one, which is slower.
  virtual bool followsDrops() const { return false; }
  /// A drop is about to go from the first cell of `way` to the last. Each cell is under the one
  /// before it or in the same row; there it may be in another run, which a full hollow joins.
  virtual void dropMoves(std::span<const Index> /*way*/, Cell /*liquid*/) {}
  /// A drop is about to be pushed aside, through liquid.
  virtual void dropDisplaced(Index /*from*/, Index /*to*/, Cell /*liquid*/) {}
};

/// What the moves so far add up to.
struct Tally {
  Count sticks = 0;
  Count mineralsBroken = 0;
  Count rocksPlaced = 0;
  Count rocksBlocked = 0;
  bool operator==(const Tally&) const = default;
};

}  // namespace scree

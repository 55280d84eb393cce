// The steps of a script. Each is one thing that the engine did to the solids, with the cells that
// it needs to be as the engine had them.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "game/playback/motion/inflow.hpp"
#include "game/playback/reactions/fires.hpp"

namespace scree {

/// Liquid that must be in a cell for a reaction to happen.
struct Need {
  Index at = 0;
  Cell liquid = Cell::Empty;
  bool usedUp = true;
};

struct GrainStep {
  /// Its first cell, its turning points, and its last.
  std::vector<Index> path;
  CellContents grain;
  /// Only for a grain that is poured.
  std::optional<Jet> jet;
  bool swallowed = false;
  /// The liquid that takes it as soon as it has landed, if any.
  Cell takenBy = Cell::Empty;
  /// The liquid that was used up in making it. That goes only as it lands and so pushes as much
  /// aside, or a lake would dip while it sinks.
  std::optional<Need> owes{};
};

/// Pieces that fall together, over some columns that no others of that collapse share.
struct PieceStep {
  /// Lowest first, with the grains that ride on them.
  std::vector<FallingSpan> spans;
  /// Pieces that a catch put down in flight leave their grains behind.
  bool carries = true;
};

/// A reaction, or a fire.
struct ReactionStep {
  /// Null for a fire.
  const Reaction* row = nullptr;
  std::vector<Need> needs;
  std::vector<CellChange> changes;
  /// A solid that takes part and stays as it is, as moss does while it grows; or 0.
  Index catalyst = 0;
  /// It is a layer of something that spreads through cells at rest, and so takes its time.
  bool creeps = false;
  /// The liquid that it turns to a solid where that lies, if it creeps.
  std::optional<Need> hardens;
  std::vector<TimedBlast> blasts;
  /// Where a fire begins.
  std::vector<Index> lit;
  bool burns = false;
  /// It is a fire that is seen to spread. A small one is over at once.
  bool spreads = false;
  /// It is a drop that is poured once pieces have fallen, since it would overtake them.
  bool pours = false;

  bool burnsOnlyLiquid() const {
    return burns &&
           std::ranges::all_of(changes, [](const CellChange& cell) { return isLiquid(cell.was); });
  }
};

struct TumbleStep {
  /// What a frame adds to the progress of a settling.
  static constexpr Count rowsForAFrame = 256;

  std::shared_ptr<const TumbleRecord> record;
  /// For each column from `first` on, the cells that anything passes through, and a few more.
  Column first;
  std::vector<Stretch> swept;
  Index place = 0;
};

/// A floating piece moves by one cell.
struct FloatStep {
  static constexpr Count rowsForAStep = 256;

  std::vector<Span> hull;
  Drift drift;
  std::vector<TumbleRecord::Displaced> trades{};
  /// It has just fallen onto the liquid.
  bool splashes = false;
};

/// All that follows the last tumble of a settling, if that is a great avalanche. Nothing is eaten
/// or made in it, so the flux shows it, and better than steps could.
struct FluxStep {
  std::vector<std::pair<Opening, int>> flux;
  /// The grains that slide, and all that falling pieces sweep.
  std::vector<Index> loose;
  std::optional<Rect> window;
  /// Around all of it.
  Rect bounds;
};

/// A stretch of a drop's way that lies in one row.
struct DropRun {
  Index from = 0;
  Index to = 0;
  Cell liquid = Cell::Empty;
  /// How many of the steps that were recorded with it came before it.
  std::uint32_t after = 0;
};

using StepKind = std::variant<GrainStep, PieceStep, ReactionStep, TumbleStep, FloatStep, FluxStep>;

TumbleStep tumbleStepOf(std::shared_ptr<const TumbleRecord> record, const Grid& grid);

/// Calls `use(Column, Stretch)` with the cells that a step may change or pass through.
void forEachStretch(const StepKind& step, const Grid& grid,
                    const std::function<void(Column, Stretch)>& use);
/// Whether it moves more than one grain or drop.
inline bool movesPieces(const StepKind& step) {
  return !std::holds_alternative<GrainStep>(step) && !std::holds_alternative<ReactionStep>(step);
}
/// Whether it is a tumble, or a fall of more than a row or two.
bool fallsFar(const StepKind& step);
/// The cell that says where a step is.
Index placeOf(const StepKind& step);
/// The cell after `at` on the way to `corner`.
inline Index nextCell(Index at, Index corner, const Grid& grid) {
  const int across = grid.pointOf(corner).column - grid.pointOf(at).column;
  return at - grid.pitch() + std::clamp(across, -1, 1);
}

}  // namespace scree

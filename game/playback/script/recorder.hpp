// Turns what the engine tells of its solids into the steps of a script.
#pragma once

#include "game/playback/script/steps.hpp"

namespace scree {

/// Its methods take what the Watcher's of the same names are told.
class Recorder {
 public:
  explicit Recorder(const Grid& engine) : engine_(engine) {}

  void grainMoved(std::span<const Index> path, CellContents grain, std::optional<Jet> jet);
  void piecesFell(std::span<const FallingSpan> spans);
  /// flightsEnded() must follow, when the pieces have pushed their grains down.
  void piecesFlew(std::span<const FallingSpan> spans);
  void flightsEnded();
  void tumbled(std::shared_ptr<const TumbleRecord> record);
  /// traded() follows with each drop that moves with it, and floated() when all have.
  void pieceFloats(std::span<const Span> hull, Drift drift);
  bool floating() const { return floating_; }
  void traded(Index from, Index to, Cell liquid);
  void floated();
  void dropPoured(Index source, Cell liquid);
  void dropMoved(Index to) { lastDrop_ = to; }
  void reacting(Index at, Cell material);
  void reacted();
  void fuelBurnt(Span span, Cell fuel);
  void shattered(Span span);
  void blasted(Point middle, int radius);

  /// Where the fires begin that no liquid lights.
  std::vector<Index> lit;
  /// How many steps it holds, and how many cells those burn or change.
  Count steps() const { return std::ssize(steps_); }
  Count changes() const { return changes_; }
  bool anyFellFar() const { return fellFar_; }
  bool anyReacted() const { return reacted_; }

  /// Returns all the steps, and starts again. A fire in a `pour` is over at once unless it is
  /// large.
  std::vector<StepKind> take(bool pour);

 private:
  ReactionStep& openFire();
  void addPieces(std::span<const FallingSpan> spans, bool carries);
  std::vector<Index> grainsUnder(std::span<const FallingSpan> spans) const;

  const Grid& engine_;
  std::vector<StepKind> steps_;
  /// What is reacting and where; and what its partner's cell held, and then its own.
  struct Meeting {
    Index at = 0;
    Cell material = Cell::Empty;
    std::array<CellChange, 2> cells;
  };
  std::optional<Meeting> meeting_;
  /// Whether the last step is a fire that may go on.
  bool fireOpen_ = false;
  std::vector<FallingSpan> flying_;
  std::vector<Index> underFlying_;
  /// Where the last drop to move has ended, until anything reacts.
  Index lastDrop_ = 0;
  Count changes_ = 0;
  bool reacted_ = false;
  bool fellFar_ = false;
  bool floating_ = false;
};

}  // namespace scree

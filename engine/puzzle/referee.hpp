// Plays a puzzle's actions, and judges them against its budget and goals.
#pragma once

#include <array>
#include <string>

#include "engine/skip/simulation.hpp"
#include "engine/world/level.hpp"

namespace scree {

struct GoalProgress {
  Count have = 0;
  Count need = 0;
  bool met() const { return have >= need; }
};

class Referee : private Watcher {
 public:
  /// A state to come back to.
  struct Mark {
    Grid grid;
    std::size_t disturbed = 0;
    int spent = 0;
    int sticks = 0;
    int torches = 0;
    int bombs = 0;
    int heavies = 0;
    detail::MaterialSet materials{};
    Count ink = 0;
  };
  using Key = std::array<std::uint64_t, 2>;

  /// Is told, with each pulse, how many bytes the referee holds. It may throw, as a pulse may.
  using Scale = std::function<void(std::size_t bytes)>;

  /// Plays the level's own moves, but for those that follow a drawing. Throws InputError if it is
  /// no puzzle. It keeps `pulse`.
  explicit Referee(const Level& level, const Pulse& pulse = {}, const Scale& scale = {});

  /// Why the budget forbids `move` now, if it does.
  std::optional<std::string> objection(const Move& move) const;
  bool allows(Side side) const;
  /// How many more sticks of the same kind as `stick` the budget has, whatever their side.
  int sticksLeft(const Stick& stick) const;
  /// `move` must meet no objection. A drawing, which may be empty, is followed by the rest of the
  /// level's own moves.
  void play(const Move& move);
  /// The actions allowed now. Those that change nothing are left out, except for one where it can
  /// matter: to pass the turn to the other side, or to win a puzzle whose goals already hold.
  void listOptions(std::vector<Move>& options) const;

  /// `grid` may be what the screen shows, which can lag behind the referee's own grid.
  GoalProgress progress(std::size_t goal, const Grid& grid) const;
  /// Whether every goal holds. A win takes at least one action as well.
  bool won() const;
  /// Whether something that was to be kept is gone, so that no action can win.
  bool spoiled() const;
  /// The cells that count for a goal: never walls, and for `keep` only those that began filled.
  const std::vector<Span>& cellsOf(std::size_t goal) const { return cells_[goal]; }

  const Puzzle& puzzle() const { return puzzle_; }
  const Grid& grid() const { return simulation_.grid(); }
  /// False only if the world has no liquid, and no two materials that react.
  bool mayFlowOrReact() const {
    return simulation_.mayReact() ||
           std::ranges::any_of(grid().materials().liquids(),
                               [&](Cell liquid) { return mayHold(liquid); });
  }
  /// False only if the world has none of it.
  bool mayHold(Cell material) const {
    return simulation_.ledger().materials[static_cast<std::size_t>(material)];
  }
  int spent() const { return spent_; }
  /// What a par is measured in: the ink of the drawing, or else the actions spent.
  Count score() const { return puzzle_.budget.ink > 0 ? ink_ : spent_; }
  std::size_t bytes() const;

  void mark(Mark& mark) const;
  /// `mark` must lie on the way to the present state.
  void goBack(const Mark& mark);
  /// A 128-bit hash of all that decides the future, but for the actions spent.
  Key key() const;

 private:
  void stickFlew(const Stick& stick, Point stop, Cell struck) override;
  void piecesFell(const Grid& before, std::span<const FallingSpan> spans) override;
  void grainSlid(std::span<const Index> path, CellContents grain) override;
  void cellsChanged(const Grid& after, Span span, Cause cause) override;
  void grainPoured(std::span<const Index> path, CellContents grain) override;
  void playDrawing(const Paint& drawing);
  void listSticks(Stick::Kind kind, bool& wantsPass, std::vector<Move>& options) const;
  int plainSticks() const { return sticks_ - torches_ - bombs_ - heavies_; }
  void disturb(Index cell);
  void findCountedCells(const Goal& goal, std::vector<Span>& counted) const;

  Puzzle puzzle_;
  mutable Effort effort_;
  Simulation simulation_;
  std::vector<std::vector<Span>> cells_;
  std::vector<Count> needs_;
  /// For each cell, whether it is to be kept and still is. Empty if there is no such goal.
  std::vector<std::uint8_t> intact_;
  std::vector<Index> disturbed_;
  /// The world before the first action, if anything is to be kept that liquid, fire or a tumble
  /// could change.
  std::optional<Grid> start_;
  /// The level's own moves that come after a drawing.
  std::vector<Move> afterDrawing_;
  Count ink_ = 0;
  int spent_ = 0;
  /// Sticks thrown, of all kinds.
  int sticks_ = 0;
  int torches_ = 0;
  int bombs_ = 0;
  int heavies_ = 0;
};

/// Why the puzzle's stored solution is missing, overspends or loses, if it does.
std::optional<std::string> faultInSolution(const Level& level, const Pulse& pulse = {});

/// What the stored solution scores, unless it has such a fault.
std::optional<Count> scoreOfSolution(const Level& level, const Pulse& pulse = {});

namespace detail {
/// How many cells of `span` hold what `goal` wants, if it is not one to keep.
Count countComplying(const Goal& goal, const Grid& grid, Span span);
/// The cells in a goal's rectangles, as sorted, disjoint spans.
std::vector<Span> cellsNamedBy(const Goal& goal, const Grid& grid, Effort& effort);
}  // namespace detail

}  // namespace scree

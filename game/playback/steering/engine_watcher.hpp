// Watches the engine resolve a move, and turns what it reports into work for the picture: the
// flux of grains and liquids and the pieces' drops or, where things react, a script.
#pragma once

#include "engine/session/session.hpp"
#include "game/playback/script/recorder.hpp"
#include "game/playback/steering/drop_ways.hpp"
#include "game/playback/steering/live_world.hpp"

namespace scree {

class EngineWatcher : private Watcher {
 public:
  /// What the picture already shows of a move before it is played: nothing; the very cells of its
  /// catch, when a player has just made it; or nearly those, when the gesture has been re-enacted.
  enum class Shown : std::uint8_t { Nothing, Catch, Reenactment };

  EngineWatcher(Session& session, LiveWorld& world);

  /// Plays the session on to `target`. The picture must be at rest for a stick or a stroke. Returns
  /// false if there was more motion than can be shown, and a jump is needed.
  [[nodiscard]] bool play(Position target, Shown shown = Shown::Nothing);
  /// The jet of each grain that is poured from now on, by its source.
  std::function<Jet(Point)> jetAt;
  /// Must follow when the session has moved by itself.
  void forget();

 private:
  /// The openings that a grain passed on one diagonal, by their left columns.
  struct Run {
    std::uint16_t first = 0;
    std::uint16_t end = 0;
  };

  void stickFlew(const Stick& stick, Point stop, Cell struck) override;
  void piecesFell(const Grid& before, std::span<const FallingSpan> spans) override;
  void piecesFlew(const Grid& before, std::span<const FallingSpan> spans) override;
  void grainPoured(std::span<const Index> path, CellContents grain) override;
  void grainSlid(std::span<const Index> path, CellContents grain) override;
  void rockBlocked(Point source) override;
  void painted(const Grid& after, std::span<const Span> spans) override;
  void cellsChanged(const Grid& after, Span span, Cause cause) override;
  void dropPoured(Point source, Cell liquid) override;
  void blasted(Point middle, int radius) override;
  void fuelBurnt(Span span, Cell fuel) override;
  void reacting(const Grid& before, Index at, Cell material) override;
  void reacted(const Grid& after) override;
  bool followsTumbles() const override { return !overloaded_; }
  void tumbled(const std::shared_ptr<const TumbleRecord>& record) override;
  void pieceFloats(const Grid& before, std::span<const Span> hull, Drift drift) override;
  bool followsDrops() const override;
  void dropMoves(std::span<const Index> way, Cell liquid) override;
  void dropDisplaced(Index from, Index to, Cell liquid) override;

  void noteFires(Position target);
  bool pourNeedsAScript();
  void noteFall(std::span<const FallingSpan> spans);
  /// Whether the play under way may need a script, so that its motion must be recorded.
  bool records();
  void noteReaction();
  void noteRun(Index from, Index to, Cell liquid);
  void noteGrain(Cell material);
  [[nodiscard]] bool steerByFlux(std::span<const StepKind> steps);
  void beginTail();
  bool handsOver() const;
  void handOver(std::vector<StepKind>& steps);
  void trace(std::span<const Index> path);
  void addUpRuns();
  void overload();

  Session& session_;
  LiveWorld& world_;
  const Grid& engine_;
  /// Of the play under way.
  NetFlux flux_;
  Openings openings_;
  DropWays ways_;
  /// The runs of drops, if they may have to wait for steps; and else only their sums.
  std::vector<DropRun> dropRuns_;
  CrossingSums sums_;
  Recorder recorder_;
  /// By diagonal: those that go down to the right, and then those that go down to the left.
  std::vector<std::vector<Run>> runs_;
  std::vector<std::size_t> usedDiagonals_;
  /// By column: how many more runs begin there than end.
  std::vector<int> steps_;
  std::size_t runCount_ = 0;

  // Of the play under way.
  Shown shown_ = Shown::Nothing;
  /// All that falling pieces have swept.
  std::optional<Rect> window_;
  std::vector<Index> loose_;
  Count rows_ = 0;
  Count grains_ = 0;
  std::vector<QueuedGrain> arriving_;
  /// Cells that fell in pieces.
  Count otherCells_ = 0;
  Count dropsMoved_ = 0;
  Count dropsPoured_ = 0;
  Count blasts_ = 0;
  /// How many steps came up to the last tumble or floating piece, if nothing has reacted since; and
  /// all that has slid since.
  std::optional<Count> tail_;
  std::optional<Rect> slid_;
  bool scripted_ = false;
  bool tooManySteps_ = false;
  bool poured_ = false;
  /// The last grain to move since the picture was at rest.
  Cell lastGrain_ = Cell::Empty;
  /// Whether grains of several kinds have moved since then.
  bool mixed_ = false;
  /// Whether a piece has fallen after a grain has moved.
  bool chained_ = false;
  bool flowed_ = false;
  /// The next painted() tells of pieces in flight, which the picture moves by itself.
  bool flown_ = false;
  bool overloaded_ = false;
};

}  // namespace scree

// A world that resolves moves at once, with the same results as the plain rules.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "engine/skip/avalanche.hpp"
#include "engine/skip/fall_plan.hpp"
#include "engine/skip/no_end.hpp"
#include "engine/world/disturbance.hpp"

namespace scree {

namespace detail {
class SweepCollapse;
}  // namespace detail
namespace weight {
class Collapse;
}  // namespace weight

class Simulation {
 public:
  /// As `enough`. Taps can give many more than `maxCount`.
  static constexpr Count noLimit = std::numeric_limits<Count>::max();

  /// All that a Simulation knows beyond its grid and its taps, between moves and between shapes.
  struct Ledger {
    Tally tally;
    Count rocksTinted = 0;
    /// The materials that the world may hold. If there are none, the grid is searched.
    detail::MaterialSet materials{};
    /// The table that it plays by. If there is none, the grid keeps its own.
    std::shared_ptr<const MaterialTable> table{};
    /// The latest that was found.
    Repeat repeat{};
    /// What an edit that has yet to settle has done.
    detail::Disturbance events{};
  };

  /// Takes a world that has yet to settle. If `grid` is tracked, rocks are given tints.
  /// `pulse` is for this call alone.
  explicit Simulation(Grid grid, const Pulse& pulse = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Settles the world if need be, then plays `move`. Throws InputError if the move is not valid.
  /// Like pour() and runTaps(), it throws NoEndInSight if its patience runs out.
  void apply(const Move& move);

  /// Settles the world, if it is new or has been painted on.
  void settle();

  // The parts of apply(), for callers whose moves are known to be valid and whose world is settled.
  void throwStick(const Stick& stick);
  void dropRocks(Point source, Count count) { pour(Pour::at(source, count)); }
  /// One rock at the top of each of `columns`, in that order.
  void dropRocks(std::span<const std::uint16_t> columns);
  /// May stop early once `enough` have landed. Returns how many of the pour's it dealt with.
  Count pour(const Pour& pour, Count enough = noLimit);
  /// Runs taps() for `rounds`, or until `enough` have landed. Returns how many rounds that was.
  Count runTaps(Count rounds, Count enough = noLimit);
  void adopt(const NewRules& rules);
  /// Leaves the world unsettled.
  void paint(const AnyShape& shape);

  /// Lets `write(Grid&)` put another state of the same world in place. This also recovers from a
  /// pulse that threw.
  template <class Write>
  void restore(const Ledger& ledger, bool settled, Write write) {
    write(grid_);
    startOver(ledger, settled);
  }

  void setWatcher(Watcher* watcher);
  void setPulse(Pulse pulse) { effort_.setPulse(std::move(pulse)); }
  /// How many times as long as usual to wait before throwing NoEndInSight.
  void setPatience(int times) { patience_ = times; }

  const Grid& grid() const { return grid_; }
  bool settled() const { return unsettled_.empty(); }
  const Ledger& ledger() const { return ledger_; }
  /// Whether the world may hold a liquid, a drain, or solids that react. Grains then move one at a
  /// time.
  bool hasLiquidsOrDrains() const { return liquidsOrDrains_; }
  /// Whether it may hold two materials that react.
  bool mayReact() const;
  /// Whether it has a piece that a pour could lift or sink.
  bool hasFloaters() const;
  /// As the latest move of taps has left them.
  const Taps& taps() const { return taps_; }
  void setTaps(Taps taps);
  const Tally& tally() const { return ledger_.tally; }
  Count effort() const { return effort_.total(); }
  /// How many grains and drops it has counted in repeats, all of which the plain rules would play.
  Count countedInRepeats() const { return countedInRepeats_; }
  /// The tint of the grain with this serial number.
  Tint tintOf(Count serial) const {
    const auto low = static_cast<std::uint32_t>(serial);
    const std::uint32_t spread = low * 0x9E3779B1U;
    const std::uint32_t grain = ((spread ^ spread >> 15) * 0x85EBCA6BU) >> 29;
    return static_cast<Tint>((low >> tintPaceBits_) * tintGrains + grain);
  }
  const Checkpoints& pourPaths() const { return paths_; }
  const Checkpoints& avalanchePaths() const { return avalanche_.paths(); }
  /// The corners of the remembered ways of the last drops of liquid from `column`.
  std::vector<std::vector<Index>> waysOfDrops(Column column) const;
  /// An upper bound on the memory in use until the next pulse.
  std::size_t bytes() const;

 private:
  class Giver;
  class LongRun;

  void takeStock();
  void expect(Cell material);
  detail::Fluids& fluids();
  void noteMaterials();
  Count playAmongFluids(const std::optional<Pour>& pour, Count parts, Count enough);
  Count pourListed(const Pour& pour, Count enough);
  Count pourSingly(const Pour& pour, Count enough);
  Count raiseAHarbour(const Pour& pour);
  Count runTapsSingly(Count rounds, Count enough);
  Count pourFromSpout(Point spout, Count count, Count enough);
  Count pourByTurns(const Pour& pour, Count enough);
  Count giveRound(Tap& tap);
  Count giveListed(Tap& tap);
  Count drop(Point source, Count count);
  Count dropWatched(Point source, Count count);
  int dropInARow(Point first, int count);
  void putRock(Index at) {
    if (pouredDye_ != Dye::None) [[unlikely]]
      grid_.writableDyes()[at] = pouredDye_;
    if (grid_.tracked()) return grid_.setUndyed(at, poured_, nextTint());
    grid_.cells()[at] = poured_;
  }
  void countRocks(Count placed, Count blocked);
  void startOver(const Ledger& ledger, bool settled);
  void takeBite(const Stick& stick, Point struck);
  void settleSolids();
  void settleAround(Index broken);
  void settleFluids(std::optional<Side> lean);
  void takeSolidChanges();
  void runRounds();
  void collapse();
  void collapseBySweeps();
  bool mayWeigh(int longestFall) const;
  bool collapseByWeight(std::span<const FallingSpan> falling);
  void examineNear(std::vector<Span>& spans);
  void examineFloaters();
  template <class FallAt>
  void carryOut(std::span<const FallingSpan> falling, FallAt fallAt);
  template <class FallAt>
  bool sinkThroughLiquid(std::span<const FallingSpan> falling, FallAt fallAt);
  void noteSunk(const Rect& bounds);
  void notePainted(Span span);
  void noteChange(Span span);
  void paintArea(const Shape& shape, std::span<const Span> spans);
  void putDown(const Block& block, std::vector<Span> changed);
  bool onlyAddsToAPiece(const Shape& shape, std::span<const Span> spans) const;
  Tint nextTint() { return tintOf(ledger_.rocksTinted++); }
  void tintRocks(Span span);

  Grid grid_;
  Ledger ledger_;
  bool liquidsOrDrains_ = false;
  Taps taps_;
  Effort effort_;
  Watcher* watcher_ = nullptr;
  /// The grain of the pour under way.
  Cell poured_ = defaultGrain;
  Dye pouredDye_ = Dye::None;
  Checkpoints paths_;
  Avalanche avalanche_;
  Clusters clusters_;
  FallPlan fallPlan_;
  /// Null except during a collapse by sweeps.
  std::unique_ptr<detail::SweepCollapse> sweep_;
  /// Null until there is a liquid, a drain or a fire.
  std::unique_ptr<detail::Fluids> fluids_;
  /// Null unless the last thing played was taps or a pour that might go on for ever.
  std::unique_ptr<LongRun> longRun_;
  int patience_ = 1;
  Count countedInRepeats_ = 0;
  /// Strata change colour every 2^this rocks, so that they look alike in worlds of any size.
  int tintPaceBits_;
  std::vector<Span> unsettled_;
  detail::Allowance allowance_;
  /// Where a tumble or a liquid has left pieces that may fall further.
  std::vector<Span> landed_;
  std::optional<Rect> changed_;
  std::vector<Span> openTurns_;
  std::vector<Span> stillOpen_;
  std::vector<Index> path_;
};

/// Settles `grid`, plays `moves`, and returns the final world.
Grid skip(Grid grid, std::span<const Move> moves);

}  // namespace scree

// Pours of liquid, and of grains among liquids and drains: one at a time, settling in between.
#include "engine/flow/fluids.hpp"
#include "engine/rules/turns.hpp"
#include "engine/skip/rising_harbour.hpp"
#include "engine/skip/simulation.hpp"

namespace scree {

using rules::detail::Fate;

class Simulation::Giver {
 public:
  /// Turns that change nothing are normally skipped. A watcher sees them all, if `turns` is small.
  Giver(Simulation& world, Count turns)
      : world_(world),
        grid_(world.grid_),
        fluids_(*world.fluids_),
        gone_(world.watcher_ != nullptr && turns <= mostTold ? Fate::Kept : Fate::Gone) {}

  [[gnu::always_inline]] Fate operator()(Point source, CellContents given, Side lean) const {
    if (!isOpen(grid_[source])) return blocked(source);
    if (isLiquid(given.material))
      return settled(addDrop(source, given.material, lean), source, lean);
    world_.effort_.spend(2);
    const bool soluble = fluids_.stock().soluble().has(given.material);
    const Index rest = world_.watcher_ == nullptr && !soluble ? world_.paths_.restOf(source)
                                                              : tracedRestOf(source);
    // A grain that is swallowed or blocked uses up no tint, so skipping any number changes none.
    if (grid_.tracked()) given.tint = world_.tintOf(world_.ledger_.rocksTinted);
    if (!fluids_.addGrainToALake(rest, given))
      return settled(addGrain(source, rest, given, soluble), source, std::nullopt);
    world_.ledger_.rocksTinted += grid_.tracked() ? 1 : 0;
    return Fate::Kept;
  }

 private:
  static constexpr Count mostTold = 1 << 16;

  Fate blocked(Point source) const {
    world_.effort_.spend(1);
    if (world_.watcher_ != nullptr) world_.watcher_->rockBlocked(source);
    return Fate::Blocked;
  }

  Fate settled(Fate fate, Point source, std::optional<Side> lean) const {
    if (!fluids_.calm()) world_.settleFluids(lean);
    return fate == Fate::Blocked ? blocked(source) : fate == Fate::Gone ? gone_ : fate;
  }

  Fate addDrop(Point source, Cell liquid, Side lean) const {
    const Fate fate = fluids_.addDrop(grid_.indexOf(source), liquid, lean);
    if (fate != Fate::Blocked && world_.watcher_ != nullptr)
      world_.watcher_->dropPoured(source, liquid);
    return fate;
  }

  Index tracedRestOf(Point source) const {
    world_.path_.clear();
    const Index rest = world_.paths_.restOfTraced(source, world_.path_);
    world_.effort_.spend(std::ssize(world_.path_));
    return rest;
  }

  [[gnu::noinline]] Fate addGrain(Point source, Index rest, CellContents grain,
                                  bool soluble) const {
    const Index from = grid_.indexOf(source);
    const bool swallowed = grid_.materials().drains().has(grid_[rest - grid_.pitch()]);
    if (!swallowed && !fluids_.hasRoomFor(rest, from)) {
      world_.paths_.forget({grid_.pointOf(rest), grid_.pointOf(rest)});
      return Fate::Blocked;
    }
    const bool dissolves = soluble && fluids_.endInASolvent(world_.path_, grain.material);
    if (world_.watcher_ != nullptr) world_.watcher_->grainPoured(world_.path_, grain);
    if (dissolves) {
      world_.paths_.forget({grid_.pointOf(rest), grid_.pointOf(rest)});
      fluids_.dissolve(world_.path_.back(), grain.material, from);
      return Fate::Kept;
    }
    if (swallowed) return Fate::Gone;
    world_.ledger_.rocksTinted += grid_.tracked() ? 1 : 0;
    fluids_.addGrain(rest, grain, from);
    return Fate::Kept;
  }

  Simulation& world_;
  Grid& grid_;
  detail::Fluids& fluids_;
  Fate gone_;
};

/// Plays one period of a pour that lifts floaters, and copies as many more as it can. Returns how
/// many drops that was.
Count Simulation::raiseAHarbour(const Pour& pour) {
  if (watcher_ != nullptr || fluids_->reactive()) return 0;
  const auto harbour = detail::RisingHarbour::at(grid_, fluids_->floaters().bounds(), pour);
  effort_.spend(grid_.width() / 4);
  if (!harbour || pour.count < 2 * harbour->period() || harbour->period() > Effort::betweenPulses)
    return 0;
  const Count period = harbour->period();
  const Count before = ledger_.tally.rocksPlaced;
  rules::detail::pourInTurn(grid_, pour.slice(0, period), noLimit, ledger_.tally,
                            Giver(*this, period));
  const Count periods = ledger_.tally.rocksPlaced - before == period && fluids_->floaters().calm()
                            ? harbour->repeat(grid_, pour.count / period - 1)
                            : 0;
  if (periods == 0) return period;
  const Rect changed = harbour->changedBy(periods);
  for (Height height = changed.low.height; height <= changed.high.height; ++height) {
    noteChange(grid_.rowOf(changed, height));
    fluids_->noteChange(grid_.rowOf(changed, height));
  }
  settleFluids(std::nullopt);
  countRocks(periods * period, 0);
  return (1 + periods) * period;
}

Count Simulation::pourSingly(const Pour& pour, Count enough) {
  const Giver give(*this, pour.count);
  if (!isLiquid(pour.material))
    return rules::detail::pourInTurn(grid_, pour, enough, ledger_.tally, give);

  // Each time that filling a whole row fails, twice as many drops go singly before the next try.
  const Count shortestWait = 2 * Count{pour.width()};
  const Count before = ledger_.tally.rocksPlaced;
  Count dealt = 0;
  for (Count wait = shortestWait, placed = 0; dealt < pour.count && placed < enough;
       placed = ledger_.tally.rocksPlaced - before) {
    const Count most = pour.count - dealt;
    if (const Count filled =
            most < shortestWait || watcher_ != nullptr ? 0 : fluids_->fillBasin(pour, most)) {
      countRocks(filled, 0);
      dealt += filled;
      wait = shortestWait;
      continue;
    }
    if (hasFloaters()) dealt += raiseAHarbour(pour.slice(dealt, pour.count));
    dealt += rules::detail::pourInTurn(grid_, pour.slice(dealt, pour.count),
                                       std::min(wait, enough - placed), ledger_.tally, give);
    wait = std::min(2 * wait, hasFloaters() ? Count{grid_.width()} : Effort::betweenPulses);
  }
  return dealt;
}

Count Simulation::runTapsSingly(Count rounds, Count enough) {
  Count inARound = 0;
  for (const Tap& tap : taps_) inARound += tap.due();
  const Giver give(*this, std::min(inARound, maxCount) * rounds);
  return rules::detail::runInRounds(taps_, rounds, enough, ledger_.tally, give);
}

}  // namespace scree

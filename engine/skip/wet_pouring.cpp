// Pours of liquid, and of grains among liquids and drains: one at a time, settling in between.
#include "engine/flow/fluids.hpp"
#include "engine/rules/turns.hpp"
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

  Fate operator()(Point source, CellContents given, Side lean) const {
    const Cell material = given.material;
    const Index from = grid_.indexOf(source);
    if (!isOpen(grid_[from])) return blocked(source);
    const bool liquid = isLiquid(material);
    const Fate fate = liquid ? fluids_.addDrop(from, material, lean) : addGrain(source, given);
    if (liquid && fate != Fate::Blocked && world_.watcher_ != nullptr)
      world_.watcher_->dropPoured(source, material);
    if (!fluids_.calm()) [[unlikely]]
      world_.settleFluids(liquid ? std::optional(lean) : std::nullopt);
    return fate == Fate::Blocked ? blocked(source) : fate == Fate::Gone ? gone_ : fate;
  }

 private:
  static constexpr Count mostTold = 1 << 16;

  Fate blocked(Point source) const {
    world_.effort_.spend(1);
    if (world_.watcher_ != nullptr) world_.watcher_->rockBlocked(source);
    return Fate::Blocked;
  }

  Index restOf(Point source) const {
    if (world_.watcher_ == nullptr) return world_.paths_.restOf(source);
    world_.path_.clear();
    const Index rest = world_.paths_.restOfTraced(source, world_.path_);
    world_.effort_.spend(std::ssize(world_.path_));
    return rest;
  }

  Fate addGrain(Point source, CellContents grain) const {
    world_.effort_.spend(2);
    const Index rest = restOf(source);
    const Index from = grid_.indexOf(source);
    const bool swallowed = grid_.materials().drains().has(grid_[rest - grid_.pitch()]);
    if (!swallowed && !fluids_.hasRoomFor(rest, from)) {
      world_.paths_.forget({grid_.pointOf(rest), grid_.pointOf(rest)});
      return Fate::Blocked;
    }
    // A grain that a drain swallows uses up no tint, so skipping any number of them changes none.
    if (grid_.tracked()) grain.tint = world_.tintOf(world_.ledger_.rocksTinted);
    if (world_.watcher_ != nullptr) world_.watcher_->grainPoured(world_.path_, grain);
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
    dealt += rules::detail::pourInTurn(grid_, pour.slice(dealt, pour.count),
                                       std::min(wait, enough - placed), ledger_.tally, give);
    wait = std::min(2 * wait, Effort::betweenPulses);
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

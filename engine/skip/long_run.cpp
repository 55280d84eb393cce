#include "engine/skip/long_run.hpp"

#include "engine/world/own_materials.hpp"

namespace scree {

Simulation::LongRun::LongRun(Simulation& world, const std::optional<Pour>& pour)
    : world_(world),
      pour_(pour),
      recurrence_(world.grid_, world.effort_),
      patience_(world.grid_, world.effort_) {}

bool Simulation::LongRun::goesOnWith(const std::optional<Pour>& pour) const {
  if (!pour_ || !pour) return !pour_ && !pour;
  return pour_->slice(done_, done_ + pour->count) == *pour;
}

detail::Mileage Simulation::LongRun::mileage() const {
  const Ledger& ledger = world_.ledger_;
  return {done_, ledger.tally.rocksPlaced, ledger.tally.rocksBlocked, ledger.rocksTinted};
}

Count Simulation::LongRun::play(Count parts, Count enough) {
  const detail::Mileage before = mileage();
  const Count end = done_ + parts;
  while (done_ < end && mileage().placed - before.placed < enough) {
    playAStep(end - done_);
    if (done_ == end) break;
    if (const Sighting* const earlier = recurrence_.look(taps(), mileage())) {
      passPeriods(*earlier, end - done_);
      recurrence_.startAfresh();
    } else if (patience_.runsOut(mileage(), partsUntilTheEnd(end - done_), world_.patience_)) {
      throw NoEndInSight(!pour_, done_ - before.parts);
    }
  }
  return done_ - before.parts;
}

/// Taps that all have a count end when the last of them has given it.
Count Simulation::LongRun::partsUntilTheEnd(Count partsLeft) const {
  Count longest = pour_ ? partsLeft : 0;
  for (const Tap& tap : taps()) {
    if (tap.due() == 0) continue;
    if (tap.count == maxCount) return partsLeft;
    longest = std::max(longest, tap.count / tap.rate + 1);
  }
  return std::min(longest, partsLeft);
}

void Simulation::LongRun::playSingly(Count parts, Count enough) {
  done_ += pour_ ? world_.pourSingly(pour_->slice(done_, done_ + parts), enough)
                 : world_.runTapsSingly(parts, enough);
}

/// Plays up to the next state that is worth a look: until something has changed, and for a pour on
/// to where its column and its lean are as they began.
void Simulation::LongRun::playAStep(Count partsLeft) {
  const detail::Mileage before = mileage();
  // Where nothing reacts, a pour is quicker in long strides, and seldom repeats.
  constexpr Count longStride = 1024;
  playSingly(partsLeft, pour_ && !world_.mayReact() ? longStride : 1);
  const Count played = done_ - before.parts;
  if (pour_) {
    const Count turns = 2 * Count{pour_->width()};
    return playSingly(std::min((turns - done_ % turns) % turns, partsLeft - played));
  }
  // Taps that gave more than the world holds, and changed nothing, have been counted to their end.
  const Count given = mileage().placed - before.placed;
  if (played == partsLeft && played > 1 && given >= played && given > world_.grid_.size().cells())
    noteRepeat(1);
}

void Simulation::LongRun::passPeriods(const Sighting& earlier, Count partsLeft) {
  const detail::Mileage now = mileage();
  const Count period = now.parts - earlier.mileage.parts;
  Count periods = partsLeft / period;
  std::vector<Count> usedInAPeriod;
  for (const Tap& tap : taps()) {
    const Count used = earlier.taps[usedInAPeriod.size()].count - tap.count;
    usedInAPeriod.push_back(used);
    // A tap acts the same whatever its count, while that is no less than its rate.
    if (used > 0) periods = std::min(periods, (tap.count - tap.rate) / used);
  }
  if (periods <= 0) return;

  const Count tinted = now.tinted - earlier.mileage.tinted;
  const Count played = tinted > 0 ? periodsToRenewTints(period, periods) : 0;
  const Count counted = periods - played;
  const Count placed = counted * (now.placed - earlier.mileage.placed);
  done_ += counted * period;
  world_.ledger_.tally.rocksPlaced += placed;
  world_.ledger_.tally.rocksBlocked += counted * (now.blocked - earlier.mileage.blocked);
  world_.ledger_.rocksTinted += counted * tinted;
  world_.countedInRepeats_ += placed;
  for (std::size_t tap = 0; tap < usedInAPeriod.size(); ++tap)
    world_.taps_[tap].count -= counted * usedInAPeriod[tap];
  // In the same step, so that no caller sees the tints in between.
  playSingly(played * period);
  noteRepeat(period);
}

/// A grain's tint goes by its serial number, and so does not recur. But each grain either stays
/// where it is for good or is gone after some periods, and playing that many puts every tint right.
/// They are counted in a copy of the world, in which each grain is dyed by its place.
Count Simulation::LongRun::periodsToRenewTints(Count period, Count most) const {
  const Grid& grid = world_.grid_;
  const auto markOf = [](Index at) { return static_cast<Dye>(1 + at % 0xFFFF); };
  Ledger ledger = world_.ledger_;
  ledger.table = detail::withUndyedProducts(grid.materials());
  Grid marked(grid.size(), *ledger.table);
  for (Index at = grid.everything().begin; at < grid.everything().end; ++at)
    marked.put(at, {grid[at], {}, isGrain(grid[at]) ? markOf(at) : Dye::None});

  Simulation copy(std::move(marked));
  copy.setPulse([this] { world_.effort_.spend(Effort::betweenPulses); });
  copy.startOver(ledger, true);
  copy.taps_ = taps();
  for (Tap& tap : copy.taps_) std::tie(tap.dye, tap.dyes) = std::pair(Dye::None, DyeList());
  std::optional<Pour> pour;
  if (pour_) pour.emplace(pour_->slice(done_, done_ + period)).dye = Dye::None;
  const auto anyHasMoved = [&] {
    copy.effort_.spend(grid.indexCount() / 16);
    for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
      if (const Dye dye = copy.grid_.dye(at); dye != Dye::None && dye != markOf(at)) return true;
    }
    return false;
  };

  // A grain that moves gets lower, so it cannot do so in more periods than there are rows.
  const Count longest = std::min<Count>(most, grid.height());
  for (Count periods = 1; periods < longest; ++periods) {
    pour ? copy.pourSingly(*pour, noLimit) : copy.runTapsSingly(period, noLimit);
    if (!anyHasMoved()) return periods;
  }
  return longest;
}

void Simulation::LongRun::noteRepeat(Count period) {
  world_.ledger_.repeat = {!pour_, period, mileage().placed};
}

}  // namespace scree

// The order in which pours and taps give their grains and drops. If every source has had its turn
// and the world has not changed, as over a drain, it never will. So the rest is only counted.
//
// The caller's `give(Point source, CellContents given, Side lean)` plays one grain or drop, and
// returns its Fate.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/rules/parts.hpp"
#include "engine/world/scan.hpp"

namespace scree::rules::detail {

/// Stops early once `enough` have been kept. Returns how many of the pour's it dealt with.
template <class Give>
Count pourInTurn(const Grid& grid, const Pour& pour, Count enough, Tally& tally, Give give) {
  const Count period = 2 * Count{pour.width()};
  Count dealt = 0;
  Count placed = 0;
  Count idle = 0;
  Count gone = 0;
  Point source{pour.start, pour.height};
  for (Count kept = 0; dealt < pour.count && kept < enough;) {
    const Fate fate = give(source, CellContents{pour.material, {}, pour.dyeOf(dealt)},
                           leanAfter(pour.lean, dealt));
    int turns = 1;
    if (fate == Fate::Blocked) {
      const Index next = grid.indexOf(source) + 1;
      const auto most = static_cast<Index>(std::min<Count>(
          {pour.last - source.column, pour.count - dealt - 1, period - idle % period - 1}));
      turns += findRight(grid.cells(), {next, next + most}, MaterialClass::Open) - next;
    }
    dealt += turns;
    source.column = source.column + turns > pour.last ? pour.first : source.column + turns;
    placed += fate == Fate::Blocked ? 0 : 1;
    if (fate == Fate::Kept) {
      ++kept;
      idle = gone = 0;
      continue;
    }
    gone += fate == Fate::Gone ? 1 : 0;
    idle += turns;
    if (idle != period) continue;
    const Count periods = (pour.count - dealt) / period;
    dealt += periods * period;
    placed += periods * gone;
  }
  tally.rocksPlaced += placed;
  tally.rocksBlocked += dealt - placed;
  return dealt;
}

template <class Give>
Fate giveFrom(Tap& tap, Give& give) {
  Column column = tap.start;
  for (int turn = 0; turn < tap.width(); ++turn) {
    if (const Fate fate = give(Point{column, tap.height},
                               CellContents{tap.material, {}, tap.nextDye()}, tap.lean);
        fate != Fate::Blocked) {
      tap.gave(1, column);
      return fate;
    }
    column = column == tap.last ? tap.first : column + 1;
  }
  return Fate::Blocked;
}

/// Lets a tap that changes nothing run for `rounds`. Returns how many it gave.
template <class Give>
Count runIdle(Tap& tap, Count rounds, Give& give) {
  const Count offered = tap.due() == 0 ? 0 : tap.rate * rounds;
  const Count due = tap.count == maxCount ? offered : std::min(offered, tap.count);
  const Tap first = tap;
  Count given = 0;
  while (given < due && giveFrom(tap, give) != Fate::Blocked) {
    ++given;
    if (tap.start != first.start || tap.lean != first.lean) continue;
    const Count skipped = (due - given) / given * given;
    given += skipped;
    tap.useUp(skipped);
  }
  return given;
}

/// As pourInTurn(), in rounds.
template <class Give>
Count runInRounds(Taps& taps, Count rounds, Count enough, Tally& tally, Give give) {
  // The turns that each tap still needs, with no change, to have tried each column with each lean.
  std::vector<Count> untried;
  Count done = 0;
  for (Count kept = 0, keptBefore = -1; done < rounds && kept < enough;) {
    if (std::exchange(keptBefore, kept) != kept) {
      untried.clear();
      for (const Tap& tap : taps) untried.push_back(2 * Count{tap.width()});
    }
    auto left = untried.begin();
    for (Tap& tap : taps) {
      Fate fate = Fate::Gone;
      for (Count due = tap.due(); due > 0 && (fate = giveFrom(tap, give)) != Fate::Blocked; --due) {
        ++tally.rocksPlaced;
        kept += fate == Fate::Kept ? 1 : 0;
        --*left;
      }
      if (fate == Fate::Blocked || tap.due() == 0) *left = 0;
      ++left;
    }
    ++done;
    if (kept > keptBefore || std::ranges::any_of(untried, [](Count turns) { return turns > 0; }))
      continue;
    for (Tap& tap : taps) tally.rocksPlaced += runIdle(tap, rounds - done, give);
    return rounds;
  }
  return done;
}

}  // namespace scree::rules::detail

// All that is remembered about one liquid, and keeping that true.
#pragma once

#include "engine/flow/change_log.hpp"
#include "engine/flow/funnel.hpp"
#include "engine/flow/lakes.hpp"
#include "engine/flow/loose_drops.hpp"
#include "engine/flow/streams.hpp"

namespace scree::detail {

struct LiquidCaches {
  LiquidCaches(Grid& grid, Cell liquid, const Stock& stock, const ChangeLog& changes,
               Shafts& shafts, Effort& effort)
      : cell(liquid),
        view(grid, liquid, stock),
        hollows(grid, view, effort),
        pools(grid, view, hollows, effort),
        streams(grid, view, pools, shafts, effort),
        funnel(grid, view, pools, effort),
        loose(grid, hollows, effort),
        lakes(grid, hollows, pools, effort),
        grid_(grid),
        changes_(changes),
        taken_(changes.end()) {}

  /// Must come before any question.
  void catchUp() {
    if (taken_ != changes_.end()) takeInChanges();
    hollows.noteUse();
  }
  void takeInChanges() {
    for (const Change& change : changes_.take(taken_)) {
      if (change.knownTo == cell) continue;
      const Height row = grid_.heightOf(change.span.begin);
      if (change.after == Cell::Outside || !view.areAlike(change.before, change.after)) {
        cutWays(row, hollows.update(change.span));
        // Part of a longer change may have been painted over since.
        mayBeLoose |=
            view.open(change.span.begin) ||
            (change.span.length() > 1 && isOpen(change.after) && change.knownTo == Cell::Empty);
      } else if (view.bearsOnReacting(change.before) || view.bearsOnReacting(change.after)) {
        cutWays(row, row);
      }
    }
  }
  void cutWays(Height row, Height felt) {
    streams.noteChange(row, felt);
    funnel.forget();
  }
  void forgetWays() {
    streams.forget();
    funnel.forget();
  }

  std::size_t bytes() const {
    return hollows.bytes() + pools.bytes() + streams.bytes() + funnel.bytes() + loose.bytes();
  }

  Cell cell;
  LiquidView view;
  Hollows hollows;
  Pools pools;
  Streams streams;
  Funnel funnel;
  LooseDrops loose;
  Lakes lakes;
  /// False if no change that it has taken in can have let a drop get lower.
  bool mayBeLoose = false;

 private:
  const Grid& grid_;
  const ChangeLog& changes_;
  ChangeLog::Place taken_;
};

}  // namespace scree::detail

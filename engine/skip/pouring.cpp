// New rocks: from one spout, in turns across many columns, or by a list of columns.
#include <algorithm>

#include "engine/rules/turns.hpp"
#include "engine/skip/long_run.hpp"
#include "engine/world/scan.hpp"

namespace scree {

Count Simulation::pour(const Pour& pour, Count enough) {
  expect(pour.material);
  if (!pour.dyes.empty()) [[unlikely]]
    return pourListed(pour, enough);
  if (liquidsOrDrains_) return playAmongFluids(pour, pour.count, enough);
  poured_ = pour.material;
  pouredDye_ = pour.dye;
  return pour.width() == 1 ? pourFromSpout({pour.first, pour.height}, pour.count, enough)
                           : pourByTurns(pour, enough);
}

/// Grains that each have their own colour go one by one, and are never part of a repeat.
Count Simulation::pourListed(const Pour& pour, Count enough) {
  longRun_.reset();
  const Count listed = std::min(pour.count, pour.dyes.size());
  Count dealt = 0;
  if (liquidsOrDrains_) dealt = pourSingly(pour.slice(0, listed), enough);
  poured_ = pour.material;
  for (; !liquidsOrDrains_ && dealt < std::min(listed, enough); ++dealt) {
    pouredDye_ = pour.dyeOf(dealt);
    const int landed = dropInARow(pour.source(dealt), 1);
    countRocks(landed, 1 - landed);
  }
  if (dealt == pour.count || enough != noLimit) return dealt;
  return dealt + this->pour(pour.slice(dealt, pour.count));
}

/// Plays `parts` of `pour`, or with none of the taps. Only a long run is watched for repeats.
Count Simulation::playAmongFluids(const std::optional<Pour>& pour, Count parts, Count enough) {
  const auto isADrain = [&](const Material& row) {
    return row.swallows && ledger_.materials[static_cast<std::size_t>(row.cell)];
  };
  // A watcher is told of every part, unless there are too many to show.
  const bool allTold = watcher_ != nullptr && parts <= Effort::betweenPulses;
  if (longRun_ && (allTold || !longRun_->goesOnWith(pour))) longRun_.reset();
  // A pour that the world could hold takes no longer than filling it would.
  if (!longRun_ && !allTold && (!pour || parts > grid_.size().cells()) &&
      (mayReact() || std::ranges::any_of(grid_.materials().rows(), isADrain)))
    longRun_ = std::make_unique<LongRun>(*this, pour);
  if (longRun_) return longRun_->play(parts, enough);
  return pour ? pourSingly(*pour, enough) : runTapsSingly(parts, enough);
}

Count Simulation::pourFromSpout(Point spout, Count count, Count enough) {
  Count placed = 0;
  while (placed < count && placed < enough) {
    const Count batch = std::min({count - placed, enough - placed, Effort::betweenPulses});
    const Count landed = batch == 1 ? dropInARow(spout, 1) : drop(spout, batch);
    placed += landed;
    countRocks(landed, landed < batch ? count - placed : 0);
    if (landed < batch) return count;
  }
  return placed;
}

/// A blocked column stays blocked, so it drops out, and its later turns cost nothing.
Count Simulation::pourByTurns(const Pour& pour, Count enough) {
  const int width = pour.width();
  const int wrap = pour.last - pour.start + 1;
  openTurns_.assign({{0, wrap}, {wrap, width}});
  // Each column is tried once, even if all are blocked.
  effort_.spend(std::min<Count>(width, pour.count) / 8);
  Count dealt = 0;
  for (Count placed = 0; dealt < pour.count && placed < enough;) {
    const auto turns = static_cast<int>(std::min<Count>(width, pour.count - dealt));
    int landed = 0;
    stillOpen_.clear();
    for (const Span open : openTurns_) {
      const int end = std::min(open.end, turns);
      for (int turn = open.begin; turn < end; ++turn) {
        const int rocks =
            dropInARow({pour.start + (turn < wrap ? turn : turn - width), pour.height}, end - turn);
        if (rocks > 0) stillOpen_.push_back({turn, turn + rocks});
        landed += rocks;
        turn += rocks;
      }
    }
    openTurns_.swap(stillOpen_);
    const Count tried = landed == 0 ? pour.count - dealt : turns;
    dealt += tried;
    placed += landed;
    countRocks(landed, tried - landed);
  }
  return dealt;
}

Count Simulation::runTaps(Count rounds, Count enough) {
  for (const Tap& tap : taps_) expect(tap.material);
  if (liquidsOrDrains_) return playAmongFluids(std::nullopt, rounds, enough);
  Count done = 0;
  for (Count placed = 0; done < rounds && placed < enough;) {
    Count given = 0;
    for (Tap& tap : taps_) given += giveRound(tap);
    countRocks(given, 0);
    done = given == 0 ? rounds : done + 1;
    placed += given;
  }
  return done;
}

/// As giveRound(), for a tap whose grains each have their own colour.
Count Simulation::giveListed(Tap& tap) {
  using rules::detail::Fate;
  auto give = [this](Point source, CellContents grain, Side /*lean*/) {
    pouredDye_ = grain.dye;
    effort_.spend(1);
    return dropInARow(source, 1) == 1 ? Fate::Kept : Fate::Blocked;
  };
  Count given = 0;
  for (const Count due = tap.due(); given < due; ++given) {
    if (rules::detail::giveFrom(tap, give) == Fate::Blocked) break;
  }
  return given;
}

/// Returns how many grains the tap gave.
inline Count Simulation::giveRound(Tap& tap) {
  poured_ = tap.material;
  if (!tap.dyes.empty()) [[unlikely]]
    return giveListed(tap);
  pouredDye_ = tap.dye;
  const Count due = tap.due();
  if (tap.first == tap.last && due > 1) {
    const Count given = drop({tap.first, tap.height}, due);
    tap.gave(given, tap.first);
    return given;
  }
  Count given = 0;
  while (given < due) {
    const Point next{tap.start, tap.height};
    const auto inARow = static_cast<int>(std::min<Count>(due - given, tap.last - tap.start + 1));
    if (const int landed = dropInARow(next, inARow); landed > 0) {
      tap.gave(landed, next.column + (landed - 1));
      given += landed;
      continue;
    }
    const Span mouth = grid_.rowOf(tap.mouth(), tap.height);
    Index open = findRight(grid_.cells(), {grid_.indexOf(next), mouth.end}, Cell::Empty);
    if (open == mouth.end) open = findRight(grid_.cells(), mouth, Cell::Empty);
    effort_.spend(1 + mouth.length() / 256);
    if (open == mouth.end) break;
    tap.start = tap.first + (open - mouth.begin);
  }
  return given;
}

void Simulation::dropRocks(std::span<const std::uint16_t> columns) {
  constexpr std::size_t batchSize = 256;
  const Height top = grid_.top();
  takeStock();
  if (liquidsOrDrains_) {
    longRun_.reset();
    for (const int column : columns) pourSingly(Pour::at({Column(column), top}), 1);
    return;
  }
  poured_ = defaultGrain;
  pouredDye_ = Dye::None;
  while (!columns.empty()) {
    const std::span batch = columns.first(std::min(batchSize, columns.size()));
    columns = columns.subspan(batch.size());
    Count placed = 0;
    if (std::equal(batch.begin() + 1, batch.end(), batch.begin())) {
      placed = drop({Column(batch.front()), top}, std::ssize(batch));
    } else if (watcher_ != nullptr) {
      for (const int column : batch) placed += dropWatched({Column(column), top}, 1);
    } else if (grid_.tracked()) {
      placed = paths_.rollEach(batch, top, [this](Index rest) { putRock(rest); });
    } else {
      placed = paths_.rollEach(batch, top,
                               [cells = grid_.cells()](Index rest) { cells[rest] = defaultGrain; });
    }
    countRocks(placed, std::ssize(batch) - placed);
  }
}

/// Up to `count` rocks from one source. Returns how many were not blocked.
Count Simulation::drop(Point source, Count count) {
  if (watcher_ != nullptr) return dropWatched(source, count);
  const Index start = grid_.indexOf(source);
  if (grid_.tracked() || pouredDye_ != Dye::None)
    return paths_.roll(source.column, start, count, [this](Index rest) { putRock(rest); });
  Cell* const cells = grid_.cells();
  return paths_.roll(source.column, start, count,
                     [cells, grain = poured_](Index rest) { cells[rest] = grain; });
}

Count Simulation::dropWatched(Point source, Count count) {
  const Index start = grid_.indexOf(source);
  Count placed = 0;
  for (; placed < count && isOpen(grid_[start]); ++placed) {
    path_.clear();
    const Index rest = paths_.restOfTraced(source, path_);
    putRock(rest);
    watcher_->grainPoured(path_, grid_.contents(rest));
    effort_.spend(std::ssize(path_));
  }
  if (placed < count) watcher_->rockBlocked(source);
  return placed;
}

/// Drops a rock in each of `count` columns from `first`, until one is blocked. Returns how many.
int Simulation::dropInARow(Point first, int count) {
  int placed = 0;
  if (watcher_ != nullptr) {
    while (placed < count && dropWatched(first.moved(placed, 0), 1) == 1) ++placed;
    return placed;
  }
  const Cell* const sources = grid_.cells() + grid_.indexOf(first);
  while (placed < count && sources[placed] == Cell::Empty) {
    const Point source = first.moved(placed, 0);
    const Span level =
        paths_.looksLevel(source.column) ? paths_.landOnTheLevel(source, count - placed) : Span{};
    if (level.length() > 0) {
      grid_.fill(level, poured_);
      grid_.dyeSpan(level, pouredDye_);
      tintRocks(level);
      placed += level.length();
      continue;
    }
    const int nextLook = std::min(count, placed + 2 * Surface::shortestLevel);
    for (; placed < nextLook && sources[placed] == Cell::Empty; ++placed)
      putRock(paths_.restOf(first.moved(placed, 0)));
  }
  return placed;
}

void Simulation::countRocks(Count placed, Count blocked) {
  ledger_.tally.rocksPlaced += placed;
  ledger_.tally.rocksBlocked += blocked;
  effort_.spend(placed + 1);
}

}  // namespace scree

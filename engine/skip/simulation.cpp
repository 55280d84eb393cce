#include "engine/skip/simulation.hpp"

#include <bit>
#include <numeric>

#include "engine/world/scan.hpp"

namespace scree {

Simulation::Simulation(Grid grid)
    : grid_(std::move(grid)),
      paths_(grid_),
      avalanche_(grid_, effort_),
      clusters_(grid_, effort_),
      fallPlan_(grid_, effort_),
      tintPaceBits_(static_cast<int>(
          std::bit_width(static_cast<std::uint64_t>(grid_.size().cells()) / 1024))),
      unsettled_{grid_.everything()} {
  tintRocks(grid_.everything());
}

void Simulation::startOver(const Ledger& ledger, bool settled) {
  ledger_ = ledger;
  paths_.forgetAll();
  avalanche_.reset();
  clusters_.reset();
  changed_.reset();
  unsettled_.clear();
  if (!settled) unsettled_.push_back(grid_.everything());
}

void Simulation::apply(const Move& move) {
  validate(move, grid_.size());
  settle();
  if (const auto* stick = std::get_if<Stick>(&move)) {
    throwStick(*stick);
  } else if (const auto* rocks = std::get_if<Pour>(&move)) {
    pour(*rocks);
  } else {
    for (const Shape& shape : std::get<Paint>(move).shapes) paint(shape);
    settle();
  }
}

void Simulation::throwStick(const Stick& stick) {
  const Point hit = stopOf(stick, grid_);
  const Index stop = grid_.indexOf(hit);
  ++ledger_.tally.sticks;
  effort_.spend(8);
  if (watcher_ != nullptr) watcher_->stickFlew(stick, hit, grid_[stop]);
  if (grid_[stop] != Cell::Mineral) return;
  ++ledger_.tally.mineralsBroken;
  grid_.set(stop, Cell::Empty);
  noteChange({stop, stop + 1});
  avalanche_.disturb({stop, stop + 1});
  clusters_.examineAround(stop);
  runRounds();
}

Count Simulation::pour(const Pour& pour, Count enough) {
  Count placed = 0;
  const Count dealt = pourByTurns(pour, enough, placed);
  ledger_.tally.rocksPlaced += placed;
  ledger_.tally.rocksBlocked += dealt - placed;
  return dealt;
}

/// A blocked column stays blocked, so it drops out, and its later turns cost nothing.
Count Simulation::pourByTurns(const Pour& pour, Count enough, Count& placed) {
  const int width = pour.width();
  if (width == 1) {
    while (placed < pour.count && placed < enough) {
      const Count batch = std::min({pour.count - placed, enough - placed, Effort::betweenPulses});
      const Count landed = drop({pour.first, pour.height}, batch);
      placed += landed;
      effort_.spend(landed + 1);
      if (landed < batch) return pour.count;
    }
    return placed;
  }
  openTurns_.resize(static_cast<std::size_t>(std::min<Count>(width, pour.count)));
  std::iota(openTurns_.begin(), openTurns_.end(), 0);
  for (Count dealt = 0; dealt < pour.count && !openTurns_.empty(); dealt += width) {
    if (placed >= enough) return dealt;
    std::size_t stillOpen = 0;
    for (const int turn : openTurns_) {
      if (dealt + turn >= pour.count) break;
      const Column column = pour.start + turn;
      if (drop({column > pour.last ? column - width : column, pour.height}, 1) == 1)
        openTurns_[stillOpen++] = turn;
    }
    openTurns_.resize(stillOpen);
    placed += static_cast<Count>(stillOpen);
    effort_.spend(static_cast<Count>(stillOpen) + 1);
  }
  return pour.count;
}

Count Simulation::dropInDetail(Point source, Count count) {
  const Index start = grid_.indexOf(source);
  if (watcher_ == nullptr) {
    return paths_.roll(source.column, start, count,
                       [&](Index rest) { grid_.set(rest, Cell::Rock, nextTint()); });
  }
  const auto placeAndReport = [&](Index rest) {
    path_.clear();
    paths_.trace(source.column, path_);
    grid_.set(rest, Cell::Rock, nextTint());
    watcher_->rockPoured(path_, grid_.tint(rest));
  };
  Count placed = 0;
  while (placed < count && paths_.roll(source.column, start, 1, placeAndReport) == 1) ++placed;
  if (placed < count) watcher_->rockBlocked(source);
  return placed;
}

void Simulation::paint(const Shape& shape) {
  const std::vector<Span> spans = spansOf(shape, grid_);
  for (const Span span : spans) {
    grid_.fill(span, shape.material);
    if (shape.material == Cell::Rock) tintRocks(span);
    noteChange(span);
    unsettled_.push_back(span);
    effort_.spend(1 + span.length() / 64);
  }
  if (watcher_ != nullptr) watcher_->painted(grid_, spans);
}

void Simulation::settle() {
  if (settled()) return;
  mergeSpans(unsettled_);
  if (unsettled_.front() == grid_.everything()) {
    clusters_.examine(grid_.everything());
  } else {
    for (const Span span : unsettled_) {
      for (const Span near :
           {span.shifted(-grid_.pitch()), span.widened(), span.shifted(grid_.pitch())}) {
        clusters_.examine(near);
      }
    }
    // A new rock can close a loop in which a cluster stands, through rocks, only on itself.
    clusters_.examineAboveRocks(unsettled_);
  }
  for (const Span span : unsettled_) avalanche_.disturb(span);
  unsettled_.clear();
  runRounds();
}

/// After a collapse nothing more can fall until an avalanche takes a rock from under a mineral.
void Simulation::runRounds() {
  do {
    collapse();
    for (const Span vacated : avalanche_.run(watcher_)) {
      noteChange(vacated);
      clusters_.examine(vacated.shifted(grid_.pitch()));
    }
  } while (clusters_.bodyCount() > 0);
  clusters_.reset();
  if (changed_) paths_.forget(*changed_);
  changed_.reset();
}

void Simulation::collapse() {
  if (clusters_.bodyCount() > 0) {
    const std::vector<FallingSpan>& falling = fallPlan_.plan(clusters_);
    if (watcher_ != nullptr && !falling.empty()) watcher_->piecesFell(grid_, falling);
    for (const FallingSpan& span : falling) grid_.lower(span.from, span.drop);
    for (const FallingSpan& span : falling) {
      const Span landed = span.from.shifted(-span.drop * grid_.pitch());
      noteChange(span.from);
      noteChange(landed);
      avalanche_.disturb(span.from);
      if (grid_[landed.begin] == Cell::Rock) avalanche_.disturb(landed);
    }
  }
  clusters_.reset();
}

void Simulation::noteChange(Span span) {
  const Rect rect = grid_.rectOf(span);
  changed_ = changed_ ? changed_->joined(rect) : rect;
}

Tint Simulation::nextTint() {
  const auto serial = static_cast<std::uint32_t>(ledger_.rocksTinted++);
  const std::uint32_t spread = serial * 0x9E3779B1U;
  const std::uint32_t grain = ((spread ^ spread >> 15) * 0x85EBCA6BU) >> 29;
  return static_cast<Tint>((serial >> tintPaceBits_) * tintGrains + grain);
}

void Simulation::tintRocks(Span span) {
  if (!grid_.tracked()) return;
  forEachRun(grid_.cells(), span, Cell::Rock, [&](Span rocks) {
    for (Index at = rocks.begin; at < rocks.end; ++at) grid_.tints()[at] = nextTint();
  });
}

Point stopOf(const Stick& stick, const Grid& grid) {
  const Span row = grid.rowOf(grid.bounds(), stick.height);
  const Index stop = stick.side == Side::Left ? skipRight(grid.cells(), row, Cell::Empty)
                                              : skipLeft(grid.cells(), row.end - 1, Cell::Empty);
  return {Column(stop - row.begin + 1), stick.height};
}

Grid skip(Grid grid, std::span<const Move> moves) {
  Simulation simulation(std::move(grid));
  simulation.settle();
  for (const Move& move : moves) simulation.apply(move);
  return simulation.grid();
}

}  // namespace scree

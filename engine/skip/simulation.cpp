#include "engine/skip/simulation.hpp"

#include <bit>

#include "engine/skip/flight_plan.hpp"
#include "engine/world/match.hpp"
#include "engine/world/scan.hpp"

namespace scree {

Simulation::Simulation(Grid grid, const Pulse& pulse)
    : grid_(std::move(grid)),
      paths_(grid_, effort_),
      avalanche_(grid_, effort_),
      clusters_(grid_, effort_),
      fallPlan_(grid_, effort_),
      tintPaceBits_(static_cast<int>(
          std::bit_width(static_cast<std::uint64_t>(grid_.size().cells()) / 1024))),
      unsettled_{grid_.everything()} {
  Effort tinting(pulse);
  for (Height height(1); grid_.tracked() && height <= grid_.top(); ++height) {
    tintRocks(grid_.rowOf(grid_.bounds(), height));
    tinting.spend(grid_.width() / 4);
  }
}

std::size_t Simulation::bytes() const {
  return grid_.bytes() + paths_.bytes() + avalanche_.bytes() + clusters_.bytes() +
         fallPlan_.bytes() + detail::roomFor(unsettled_);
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
  detail::match(
      move, [&](const Stick& stick) { throwStick(stick); }, [&](const Pour& rocks) { pour(rocks); },
      [&](const Paint& edit) {
        for (const Shape& shape : edit.shapes) paint(shape);
        settle();
      });
}

void Simulation::throwStick(const Stick& stick) {
  const Point hit = stopOf(stick, grid_);
  const Index stop = grid_.indexOf(hit);
  ++ledger_.tally.sticks;
  effort_.spend(8);
  if (watcher_ != nullptr) watcher_->stickFlew(stick, hit, grid_[stop]);
  if (!isRigid(grid_[stop])) return;
  ++ledger_.tally.mineralsBroken;
  grid_.set(stop, Cell::Empty);
  noteChange({stop, stop + 1});
  avalanche_.disturb({stop, stop + 1});
  clusters_.examineAround(stop);
  runRounds();
}

void Simulation::putDown(const Shape& shape) {
  const Block& block = *shape.block;
  for (const Block::Run& run : block.runs) {
    const Span span = spanOf(run, grid_);
    const bool grains = isGrain(run.contents.material);
    for (Index at = span.begin; at < span.end; ++at) {
      const int grain = grains ? static_cast<int>(tintOf(at)) % tintGrains : 0;
      const int stratum = grains ? static_cast<int>(stratumOf(run.contents.tint)) : 0;
      grid_.put(at, {run.contents.material, static_cast<Tint>(stratum + grain), run.contents.dye});
    }
    effort_.spend(1 + run.length / 4);
  }
  ledger_.rocksTinted += block.newGrains;
  std::vector<Span> changed = detail::spansOf(shape, grid_, effort_);
  if (watcher_ != nullptr) watcher_->painted(grid_, changed);

  detail::FlightPlan flights(grid_, block, effort_);
  const bool told = watcher_ != nullptr && !flights.falling().empty();
  if (told) watcher_->piecesFlew(grid_, flights.falling());
  flights.carryOut(changed);
  if (told) {
    detail::mergeSpans(changed, effort_);
    watcher_->painted(grid_, changed);
  }
  for (const Span span : changed) {
    noteChange(span);
    unsettled_.push_back(span);
    effort_.spend(1);
  }
}

void Simulation::paint(const Shape& shape) {
  if (shape.block) return putDown(shape);
  const std::vector<Span> spans = detail::spansOf(shape, grid_, effort_);
  for (const Span span : spans) {
    grid_.fill(span, shape.material);
    if (isGrain(shape.material)) tintRocks(span);
    noteChange(span);
    unsettled_.push_back(span);
    effort_.spend(2 + span.length() / (isGrain(shape.material) ? 8 : 64));
  }
  if (watcher_ != nullptr) watcher_->painted(grid_, spans);
}

void Simulation::settle() {
  if (settled()) return;
  detail::mergeSpans(unsettled_, effort_);
  if (unsettled_.front() == grid_.everything()) {
    clusters_.examine(grid_.everything());
  } else {
    for (const Span span : unsettled_) {
      for (const Span near :
           {span.shifted(-grid_.pitch()), span.widened(), span.shifted(grid_.pitch())}) {
        clusters_.examine(near);
      }
      effort_.spend(2 + span.length() / 64);
    }
    // A new rock can close a loop in which a cluster stands, through rocks, only on itself.
    clusters_.examineAboveRocks(unsettled_);
  }
  for (const Span span : unsettled_) {
    avalanche_.disturb(span);
    effort_.spend(1);
  }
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
      effort_.spend(1);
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
    for (const FallingSpan& span : falling) {
      grid_.lower(span.from, span.drop);
      effort_.spend(1 + span.from.length() / 64);
    }
    for (const FallingSpan& span : falling) {
      const Span landed = span.from.shifted(-span.drop * grid_.pitch());
      noteChange(span.from);
      noteChange(landed);
      avalanche_.disturb(span.from);
      if (isGrain(grid_[landed.begin])) avalanche_.disturb(landed);
      effort_.spend(2 + landed.length() / 256);
    }
  }
  clusters_.reset();
}

void Simulation::noteChange(Span span) {
  const Rect rect = grid_.rectOf(span);
  changed_ = changed_ ? changed_->joined(rect) : rect;
}

void Simulation::tintRocks(Span span) {
  if (!grid_.tracked()) return;
  forEachRun(grid_.cells(), span, MaterialClass::Grain, [&](Span rocks) {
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

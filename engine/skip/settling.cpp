// Settling: collapses and avalanches by turns, and then whatever reacts or flows.
#include "engine/flow/fluids.hpp"
#include "engine/rules/sinking.hpp"
#include "engine/skip/simulation.hpp"
#include "engine/skip/sweep_collapse.hpp"
#include "engine/weight/upset.hpp"

namespace scree {

void Simulation::settle() {
  if (settled()) {
    ledger_.events = {};
    return;
  }
  takeStock();
  allowance_ = detail::Allowance::ofAMove();
  if (unsettled_.front() == grid_.everything() && fluids_) {
    for (Height height(1); height <= grid_.top(); ++height)
      fluids_->noteChange(grid_.rowOf(grid_.bounds(), height));
  }
  settleSolids();
  settleFluids(std::nullopt);
}

void Simulation::examineNear(std::vector<Span>& spans) {
  detail::mergeSpans(spans, effort_);
  if (!spans.empty() && spans.front() == grid_.everything())
    return clusters_.examine(grid_.everything());
  for (const Span span : spans) {
    for (const Span near :
         {span.shifted(-grid_.pitch()), span.widened(), span.shifted(grid_.pitch())}) {
      clusters_.examine(near);
    }
    effort_.spend(2 + span.length() / 64);
  }
  // A new rock can leave a cluster standing on rocks that only ride on that same cluster.
  clusters_.examineAboveRocks(spans);
}

/// A floater is loose, and any change to it, its load or the liquid under it may let it fall.
void Simulation::examineFloaters() {
  if (!fluids_) return;
  detail::Floaters& floaters = fluids_->floaters();
  floaters.update();
  for (const Span span : floaters.suspects()) clusters_.examine(span);
  floaters.suspects().clear();
}

void Simulation::settleSolids() {
  examineNear(unsettled_);
  for (const Span span : unsettled_) {
    avalanche_.disturb(span);
    effort_.spend(1);
  }
  unsettled_.clear();
  runRounds();
}

/// For a settled world that has lost one rigid cell.
void Simulation::settleAround(Index broken) {
  noteChange({broken, broken + 1});
  avalanche_.disturb({broken, broken + 1});
  clusters_.examineAround(broken);
  runRounds();
}

void Simulation::takeSolidChanges() {
  detail::Fluids::SolidChanges& changes = fluids_->solidChanges();
  for (const Span span : changes.spans) {
    noteChange(span);
    unsettled_.push_back(span);
    effort_.spend(1);
  }
  changes.spans.clear();
  changes.count = 0;
}

void Simulation::settleFluids(std::optional<Side> lean) {
  for (bool stirs = fluids_ && !(fluids_->calm() && fluids_->floaters().calm()); stirs;
       stirs = fluids_->stir(lean)) {
    detail::Fluids::SolidChanges& changes = fluids_->solidChanges();
    if (changes.count == 0) {
      if (!fluids_->floaters().upToDate()) runRounds();
      continue;
    }
    const Index first = changes.spans.front().begin;
    const bool broken = changes.count == 1 && isRigid(changes.lost) && isOpen(grid_[first]);
    // A liquid that hardens against something that stands, as lava does, stands too.
    const bool crust = changes.count == 1 && isOpen(changes.lost) && isRigid(grid_[first]) &&
                       rules::detail::isSupported(grid_, grid_.pointOf(first));
    takeSolidChanges();
    if (broken || crust) unsettled_.clear();
    if (broken) {
      settleAround(first);
    } else if (crust) {
      runRounds();
    } else {
      settleSolids();
    }
  }
  allowance_ = {};
}

/// After a collapse nothing more can fall until an avalanche takes a rock from under a mineral.
void Simulation::runRounds() {
  detail::Fluids* const through = liquidsOrDrains_ ? fluids_.get() : nullptr;
  examineFloaters();
  do {
    const bool swept = clusters_.gaveUp();
    collapse();
    const std::vector<Span>& slid = avalanche_.run(watcher_, through);
    // If the last search gave up, one from this many places would too, so go straight to a sweep.
    if (swept && std::ssize(slid) > 16 + grid_.size().cells() / 4096) clusters_.giveUp();
    for (const Span vacated : slid) {
      noteChange(vacated);
      clusters_.examine(vacated.shifted(grid_.pitch()));
      effort_.spend(1);
    }
    if (!landed_.empty()) examineNear(landed_);
    landed_.clear();
    examineFloaters();
  } while (clusters_.bodyCount() > 0 || clusters_.gaveUp());
  clusters_.reset();
  if (changed_) paths_.forget(*changed_);
  changed_.reset();
}

/// False only if weight makes no difference to a collapse.
bool Simulation::mayWeigh(int longestFall) const {
  if (grid_.materials().pieces() == Pieces::Fall) return false;
  return ledger_.events.any() || longestFall >= allowance_.leastFall ||
         (longestFall > 0 && fluids_ && fluids_->wet());
}

/// Returns false, with no cell changed, if the collapse is to go as it was planned.
bool Simulation::collapseByWeight(std::span<const FallingSpan> falling) {
  weight::Collapse plan(grid_, falling, effort_);
  const std::vector<weight::Spans> stopped =
      fluids_ && fluids_->wet() ? plan.stopOnLiquids() : std::vector<weight::Spans>();
  if (const std::optional<weight::Wreck> wreck = weight::upset(
          grid_, plan, std::exchange(ledger_.events, {}), allowance_, watcher_, effort_)) {
    if (wreck->record) watcher_->tumbled(wreck->record);
    for (const Span span : wreck->changed) {
      noteChange(span);
      avalanche_.disturb(span);
      if (fluids_) fluids_->noteChange(span);
      if (watcher_ != nullptr) watcher_->cellsChanged(grid_, span, Cause::Moved);
    }
    landed_ = wreck->changed;
    return true;
  }
  for (const weight::Spans& piece : stopped) {
    fluids_->floaters().noteStopped(piece.front().begin);
    if (!plan.pieces().empty()) landed_.insert(landed_.end(), piece.begin(), piece.end());
  }
  if (!stopped.empty())
    carryOut(plan.fallingSpans(), [&](Index at) { return rules::detail::fallIn(plan, at); });
  return !stopped.empty();
}

void Simulation::collapseBySweeps() {
  clusters_.reset();
  sweep_ = std::make_unique<detail::SweepCollapse>(grid_, effort_);
  const bool falls = sweep_->plan();
  const bool wet = fluids_ && fluids_->wet();
  const bool weighed =
      mayWeigh(falls ? grid_.height() : 0) && (wet || sweep_->fallingRuns() <= weight::mostRuns) &&
      collapseByWeight(falls ? sweep_->fallingSpans() : std::vector<FallingSpan>());
  if (falls && !weighed) {
    if (watcher_ != nullptr) watcher_->piecesFell(grid_, sweep_->fallingSpans());
    const Rect rows = wet ? sweep_->carryOutAmongLiquids() : sweep_->carryOut();
    if (wet || mayReact()) noteSunk(rows);
    changed_ = changed_ ? changed_->joined(rows) : rows;
    avalanche_.disturb({grid_.indexOf(rows.low), grid_.indexOf(rows.high) + 1});
  }
  sweep_.reset();
}

void Simulation::collapse() {
  const bool first = allowance_.leastFall == 1;
  if (clusters_.gaveUp()) {
    collapseBySweeps();
  } else {
    const auto falling = clusters_.bodyCount() > 0 ? std::span(fallPlan_.plan(clusters_))
                                                   : std::span<const FallingSpan>();
    int longest = 0;
    for (const FallingSpan& span : falling) longest = std::max(longest, span.drop);
    if (!mayWeigh(longest) || !collapseByWeight(falling)) {
      carryOut(falling, [&](Index at) {
        const std::optional<Clusters::Body> body = clusters_.bodyAt(at);
        return body ? rules::detail::Fall{fallPlan_.dropOf(*body), *body} : rules::detail::Fall{};
      });
    }
    clusters_.reset();
  }
  if (first || ledger_.events.any()) ledger_.events = {};
  allowance_.leastFall = detail::Allowance::leastLaterFall;
}

template <class FallAt>
void Simulation::carryOut(std::span<const FallingSpan> falling, FallAt fallAt) {
  if (falling.empty()) return;
  if (watcher_ != nullptr) watcher_->piecesFell(grid_, falling);
  const bool sunk = sinkThroughLiquid(falling, fallAt);
  if (!sunk) {
    for (const FallingSpan& span : falling) {
      grid_.lower(span.from, span.drop);
      effort_.spend(1 + span.from.length() / 64);
    }
  }
  for (const FallingSpan& span : falling) {
    const Span landed = span.from.shifted(-span.drop * grid_.pitch());
    for (const Span changed : {span.from, landed}) {
      noteChange(changed);
      if (fluids_ && !sunk) fluids_->noteChange(changed);
    }
    avalanche_.disturb(span.from);
    if (isGrain(grid_[landed.begin])) avalanche_.disturb(landed);
    effort_.spend(2 + landed.length() / 256);
  }
}

/// Carries out a collapse column by column. Returns false, with nothing done, if no liquid is near.
template <class FallAt>
bool Simulation::sinkThroughLiquid(std::span<const FallingSpan> falling, FallAt fallAt) {
  if (!fluids_ || !fluids_->wet()) return false;
  Rect bounds = grid_.rectOf(falling.front().from);
  for (const FallingSpan& span : falling) {
    const Rect row = grid_.rectOf(span.from);
    bounds = bounds.joined({row.low.moved(0, -span.drop), row.high});
  }
  bool wet = false;
  for (Height height = bounds.low.height; !wet && height <= bounds.high.height + 1; ++height) {
    wet = detail::holdsLiquid(grid_.cells(), grid_.rowOf(bounds, height));
    effort_.spend(1 + bounds.width() / 128);
  }
  if (!wet) return false;

  // Most rows of a large piece, and of the lake that goes down with it, hold what they did before.
  Height top = bounds.high.height;
  std::vector<bool> changed(static_cast<std::size_t>(grid_.height()) + 1);
  const auto put = [&](Index at, CellContents contents) {
    if (grid_[at] != contents.material)
      changed[static_cast<std::size_t>(grid_.heightOf(at).value)] = true;
    grid_.put(at, contents);
  };
  for (Column column = bounds.low.column; column <= bounds.high.column; ++column) {
    const Index highest =
        rules::detail::sinkColumn(grid_, grid_.indexOf({column, bounds.low.height}),
                                  grid_.indexOf({column, bounds.high.height}), fallAt, put);
    top = std::max(top, grid_.heightOf(highest));
    effort_.spend(1 + (top - bounds.low.height) / 4);
  }
  for (Height height = bounds.low.height; height <= top; ++height) {
    if (changed[static_cast<std::size_t>(height.value)] || watcher_ != nullptr)
      noteSunk({{bounds.low.column, height}, {bounds.high.column, height}});
  }
  return true;
}

void Simulation::noteSunk(const Rect& bounds) {
  for (Height height = bounds.low.height; height <= bounds.high.height; ++height) {
    fluids_->noteChange(grid_.rowOf(bounds, height));
    if (watcher_ != nullptr)
      watcher_->cellsChanged(grid_, grid_.rowOf(bounds, height), Cause::Flowed);
  }
}

}  // namespace scree

#include "engine/flow/loose_drops.hpp"

namespace scree::detail {

void LooseDrops::checkArrivals() {
  for (const Span arrived : arrived_) {
    forEachRun(grid_.cells(), arrived, view_.liquid(), [&](Span wet) {
      if (pools_.firstEdge(wet.begin, Side::Left) != nowhere) noteChange(wet);
    });
    effort_.spend(1);
  }
  arrived_.clear();
}

std::span<Span> LooseDrops::find() {
  loose_.clear();
  checkArrivals();
  mergeSpans(changed_, effort_);
  auto next = changed_.begin();
  for (nextSuspects_.clear(); next != changed_.end() || !nextSuspects_.empty();) {
    suspects_.swap(nextSuspects_);
    nextSuspects_.clear();
    const Height row = grid_.heightOf(suspects_.empty() ? next->begin : suspects_.front().begin);
    for (; next != changed_.end() && grid_.heightOf(next->begin) == row; ++next) {
      suspects_.push_back(*next);
      nextSuspects_.push_back(next->shifted(grid_.pitch()));
    }
    examineRow();
  }
  changed_.clear();
  sortBy(loose_, effort_,
         [&](Span span) { return std::pair(-grid_.heightOf(span.begin).value, span.begin); });
  return loose_;
}

void LooseDrops::examineRow() {
  mergeSpans(suspects_, effort_);
  seen_.resize(static_cast<std::size_t>(grid_.pitch()));
  ++rows_;
  Index done = nowhere;
  for (const Span span : suspects_) {
    for (Index at = nowhere;
         (at = view_.firstOpen({std::max(span.begin, done), span.end}, Side::Right)) != nowhere;) {
      // The pools will need a run with liquid in or under it. Caching a dry one would waste memory.
      const bool wet = view_.wet(at) || view_.wet(at - grid_.pitch());
      const Span run = wet ? pools_.spanOfRun(at) : view_.runAround(at);
      done = run.end;
      effort_.spend(2 + run.length() / 64);
      if (wet || view_.anyWet(run) || view_.anyWet(run.shifted(-grid_.pitch())))
        examineLevel(run.begin);
    }
  }
}

void LooseDrops::examineLevel(Index at) {
  const auto markOf = [&](Index start) -> Count& {
    return seen_[static_cast<std::size_t>(grid_.pointOf(start).column.value)];
  };
  if (markOf(at) == rows_) return;
  const bool loose = pools_.firstEdge(at, Side::Left) != nowhere;
  for (const Span run : pools_.levelOf(at)) {
    markOf(run.begin) = rows_;
    forEachRun(grid_.cells(), run, view_.liquid(), [&](Span wet) {
      if (loose) loose_.push_back(wet);
      nextSuspects_.push_back(wet.shifted(grid_.pitch()));
      effort_.spend(1);
    });
  }
}

}  // namespace scree::detail

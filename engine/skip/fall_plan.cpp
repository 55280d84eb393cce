#include "engine/skip/fall_plan.hpp"

#include <algorithm>
#include <queue>

#include "engine/world/scan.hpp"

namespace scree {

const std::vector<FallingSpan>& FallPlan::plan(const Clusters& clusters) {
  drops_.clear();
  gaps_.clear();
  falling_.clear();
  for (Body body = 0; body < clusters.bodyCount(); ++body)
    drops_.push_back(probeBelow(clusters, body));
  if (!gaps_.empty()) shortenThroughGaps();
  for (Body body = 0; body < clusters.bodyCount(); ++body) {
    if (drops_[body] == 0) continue;
    for (const Span span : clusters.spansOf(body)) {
      falling_.push_back({span, drops_[body]});
      effort_.spend(1);
    }
  }
  detail::sortBy(falling_, effort_, [](const FallingSpan& span) { return span.from.begin; });
  return falling_;
}

/// The gap from `body` down to the nearest thing that stands still. Notes other bodies on the way.
int FallPlan::probeBelow(const Clusters& clusters, Body body) {
  probes_.clear();
  for (const Span span : clusters.spansOf(body)) {
    if (isRigid(grid_[span.begin])) probes_.push_back(span);
    effort_.spend(1);
  }
  for (int gap = 0; !probes_.empty(); ++gap) {
    deeperProbes_.clear();
    for (const Span probe : probes_) {
      if (probeRow(clusters, body, probe.shifted(-grid_.pitch()), gap)) return gap;
    }
    probes_.swap(deeperProbes_);
  }
  return grid_.height();
}

/// Returns whether `row` holds something that stands still.
bool FallPlan::probeRow(const Clusters& clusters, Body body, Span row, int gap) {
  const Cell* const cells = grid_.cells();
  effort_.spend(1 + row.length() / 64);
  for (Index at = row.begin; at < row.end;) {
    const Cell cell = cells[at];
    // Neighbouring rocks may ride on different bodies.
    const Index end = isGrain(cell) ? at + 1 : skipRight(cells, {at + 1, row.end}, cell);
    if (isOpen(cell)) {
      deeperProbes_.push_back({at, end});
    } else if (const std::optional<Body> lower = clusters.bodyAt(at); !lower) {
      return true;
    } else if (*lower != body &&
               (gaps_.empty() || gaps_.back().lower != *lower || gaps_.back().upper != body)) {
      gaps_.push_back({*lower, body, gap});
    }
    at = end;
  }
  return false;
}

/// Dijkstra's algorithm, from the ground up.
void FallPlan::shortenThroughGaps() {
  detail::sortBy(gaps_, effort_, [](const Gap& gap) { return gap.lower; });
  using Entry = std::pair<int, Body>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> nearest;
  for (Body body = 0; body < drops_.size(); ++body) {
    if (drops_[body] < grid_.height()) nearest.emplace(drops_[body], body);
    effort_.spend(1);
  }
  while (!nearest.empty()) {
    const auto [drop, body] = nearest.top();
    nearest.pop();
    effort_.spend(8);
    if (drop > drops_[body]) continue;
    for (const Gap& gap : std::ranges::equal_range(gaps_, body, {}, &Gap::lower)) {
      if (drop + gap.rows >= drops_[gap.upper]) continue;
      drops_[gap.upper] = drop + gap.rows;
      nearest.emplace(drops_[gap.upper], gap.upper);
    }
  }
}

}  // namespace scree

// Sets of cells as sorted, disjoint spans that each lie in one row; and clusters as such sets.
#pragma once

#include <span>
#include <vector>

#include "engine/weight/index_map.hpp"
#include "engine/world/grid.hpp"
#include "engine/world/scan.hpp"

namespace scree::weight {

using Spans = std::vector<Span>;
using SpanView = std::span<const Span>;

inline void sortSpans(Spans& spans) { std::ranges::sort(spans, {}, &Span::begin); }
inline bool contains(SpanView spans, Index at) {
  const auto found = std::ranges::upper_bound(spans, at, {}, &Span::end);
  return found != spans.end() && found->begin <= at;
}
Spans shifted(SpanView spans, Index by);
Spans without(SpanView spans, SpanView taken);
Spans together(SpanView spans, SpanView others);
/// The cells that the set would enter if it moved `by`.
inline Spans entered(SpanView spans, Index by) { return without(shifted(spans, by), spans); }
Count cellsIn(SpanView spans);
/// The set must not be empty.
Rect boundsOf(const Grid& grid, SpanView spans);

template <class Visit>
void forEachCell(SpanView spans, Visit visit) {
  for (const Span span : spans) {
    for (Index at = span.begin; at < span.end; ++at) visit(at);
  }
}

inline bool holdsAny(const Grid& grid, Span span, MaterialClass kind) {
  return findRight(grid.cells(), span, kind) < span.end;
}
inline bool isAllOpen(const Grid& grid, Span span) {
  return skipRight(grid.cells(), span, MaterialClass::Open) == span.end;
}
inline bool isAllOpen(const Grid& grid, SpanView spans) {
  return std::ranges::all_of(spans, [&](Span span) { return isAllOpen(grid, span); });
}

/// Calls `visit(Span, Cell)` with each stretch of one material.
template <class Visit>
void forEachMaterial(const Grid& grid, Span span, Visit visit) {
  for (Index at = span.begin; at < span.end;) {
    const Index first = std::exchange(at, skipRight(grid.cells(), {at + 1, span.end}, grid[at]));
    visit(Span{first, at}, grid[first]);
  }
}

/// The weight of some cells, and where it acts.
struct Load {
  Count cells = 0;
  Count weight = 0;
  /// The sum of weight × column, in half cells so that it is whole.
  Count moment = 0;

  void add(const Grid& grid, Span span);
  void add(const Load& other) {
    *this = {cells + other.cells, weight + other.weight, moment + other.moment};
  }
  /// How far, times twice the weight, the centre is left of the left side of `column`.
  Count leverAbout(int column) const { return 2 * weight * column - moment; }
};
Load loadOf(const Grid& grid, SpanView spans);

/// Whether a fixed cell is beside or above a run of rigid cells, so that it hangs or is built in.
inline bool isHeld(const Grid& grid, Span run) {
  return isFixed(grid[run.begin - 1]) || isFixed(grid[run.end]) ||
         holdsAny(grid, run.shifted(grid.pitch()), MaterialClass::Fixed);
}

/// Calls `visit(Span)` with each whole run of rigid cells that has a cell in `row`.
template <class Visit>
void forEachRigidRun(const Grid& grid, Span row, Visit visit) {
  while ((row.begin = findRight(grid.cells(), row, MaterialClass::Rigid)) < row.end) {
    const Span run = runAround(grid.cells(), row.begin, MaterialClass::Rigid);
    visit(run);
    row.begin = run.end;
  }
}

/// Finds clusters, each at most once.
class ClusterFinder {
 public:
  explicit ClusterFinder(const Grid& grid) : grid_(grid) {}

  /// The cluster of a rigid cell. It is empty if `rejects(Span run)` for any of its runs, or it has
  /// more than `most`, or has been asked for before.
  template <class Rejects>
  Spans find(Index seed, std::size_t most, Rejects rejects) {
    const int number = searches_++;
    Spans runs;
    bool rejected = false;
    const auto add = [&](Span run) {
      const auto [owner, isNew] = seen_.add(run.begin, number);
      if (isNew) runs.push_back(run);
      rejected = rejected || owner != number || (isNew && rejects(run));
    };
    add(runAround(grid_.cells(), seed, MaterialClass::Rigid));
    for (std::size_t next = 0; !rejected && next < runs.size() && runs.size() <= most; ++next) {
      const Span run = runs[next];
      forEachRigidRun(grid_, run.shifted(-grid_.pitch()), add);
      forEachRigidRun(grid_, run.shifted(grid_.pitch()), add);
    }
    searched_ += std::ssize(runs);
    if (rejected || runs.size() > most) return {};
    sortSpans(runs);
    return runs;
  }
  /// How many runs it has looked at since this was last asked.
  Count takeSearched() { return std::exchange(searched_, 0); }

 private:
  const Grid& grid_;
  IndexMap seen_;
  int searches_ = 0;
  Count searched_ = 0;
};

/// For each span, the number of the set of spans that it is joined to by their sides. The sets are
/// numbered from 0, in the order of their first spans.
std::vector<int> numberParts(SpanView spans, Index pitch);
std::vector<Spans> partsOf(SpanView spans, Index pitch);

/// Union-find over the numbers from 0.
class Forest {
 public:
  explicit Forest(std::size_t size = 0) {
    while (parents_.size() < size) add();
  }
  std::size_t add() { return parents_.emplace_back(parents_.size()); }
  std::size_t rootOf(std::size_t node) {
    while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
    return node;
  }
  /// The lower root stays.
  void join(std::size_t one, std::size_t other) {
    const std::size_t first = rootOf(one);
    const std::size_t second = rootOf(other);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace scree::weight

#include "engine/flow/pools.hpp"

#include <utility>

namespace scree::detail {

Pools::Pools(const Grid& grid, const LiquidView& view, Hollows& hollows, Effort& effort)
    : grid_(grid),
      view_(view),
      hollows_(hollows),
      runs_(hollows.runs()),
      tree_(hollows.tree()),
      effort_(effort),
      runMarks_(static_cast<std::size_t>(grid.width()) + 1),
      hollowMarks_(runMarks_.size()) {}

Index Pools::edgeIn(Span part, Side side) {
  if (part.length() <= 0) return nowhere;
  hollows_.readUpTo(part.begin);
  effort_.spend(1 + part.length() / 512);
  Index gap = nowhere;
  for (Span ground = part.shifted(-grid_.pitch());
       (gap = runs_.first(Runs::opens, ground, side)) != nowhere && !hasRoom(gap);)
    ground = partAfter(runs_.nearest(Runs::closed, gap, side), ground, side);
  const Index edge = gap == nowhere ? nowhere : gap + grid_.pitch();
  const Index drain = runs_.first(
      Runs::onDrains, edge == nowhere ? part : partAfter(edge, part, opposite(side)), side);
  return drain == nowhere ? edge : drain;
}

/// `runs` are in order from the left.
Index Pools::nearestEdge(std::span<const Span> runs, Index at, Side lean) {
  for (const Side side : {lean, opposite(lean)}) {
    const Span ahead = side == Side::Right ? Span{at, at + grid_.pitch()} : Span{0, at + 1};
    for (std::size_t turn = 0; turn < runs.size(); ++turn) {
      const Span run = runs[side == Side::Right ? turn : runs.size() - 1 - turn];
      if (const Index edge = edgeIn(commonPart(run, ahead), side); edge != nowhere) return edge;
    }
  }
  return nowhere;
}

Pools::Edge Pools::findEdge(Index at, Side lean) {
  if (const Index below = at - grid_.pitch(); view_.open(below) && hasRoom(below)) return {at, at};
  if (!tree_.hasRoomBelow(hollows_.at(at))) return {};
  for (const Side side : {lean, opposite(lean)}) {
    if (const Index edge = edgeFrom(at, side); edge != nowhere) return {edge, at};
  }
  return edgeInJoinedRuns(at, lean);
}

void Pools::addRunsJoinedTo(Span run) {
  const auto add = [&](Span part) {
    const Span joined = runs_.runAround(part.begin);
    Count& mark = runMarks_[static_cast<std::size_t>(grid_.pointOf(joined.begin).column.value)];
    if (std::exchange(mark, searches_) != searches_) level_.push_back(joined);
  };
  runs_.forEachRunIn(run.shifted(-grid_.pitch()), [&](Span under) {
    const HollowId hollow = hollows_.at(under.begin);
    if (std::exchange(hollowMarks_[hollow.label], searches_) == searches_) return;
    hollows_.forEachRunOf(hollow,
                          [&](Span top) { runs_.forEachRunIn(top.shifted(grid_.pitch()), add); });
  });
}

/// The level has an edge, but the drop's own run has none. This looks in ever wider rings of runs.
Pools::Edge Pools::edgeInJoinedRuns(Index at, Side lean) {
  level_.assign(1, runs_.runAround(at));
  runMarks_[static_cast<std::size_t>(grid_.pointOf(level_.front().begin).column.value)] =
      ++searches_;
  Index edge = nowhere;
  for (std::size_t next = 0; edge == nowhere;) {
    for (const std::size_t end = level_.size(); next < end; ++next) addRunsJoinedTo(level_[next]);
    const std::span ring = std::span(level_).subspan(next);
    std::ranges::sort(ring, {}, &Span::begin);
    edge = nearestEdge(ring, at, lean);
  }
  if (!grid_.materials().liquidsKeepToAWay()) return {edge};

  const Span run = runs_.runAround(edge);
  const Side side = run.begin > at ? Side::Right : Side::Left;
  Span ground = run.shifted(-grid_.pitch());
  Index top = runs_.first(Runs::opens, ground, side);
  while (hollowMarks_[runs_.labelAt(top)] != searches_) {
    ground = partAfter(runs_.nearest(Runs::closed, top, side), ground, side);
    top = runs_.first(Runs::opens, ground, side);
  }
  const Index mouth = top + grid_.pitch();
  return {nearestEdge({&run, 1}, mouth, lean), mouth};
}

Index Pools::findFreeCell(Index at, Side lean) {
  const HollowId level = hollows_.at(at);
  if (tree_[level].free == 0) return nowhere;
  for (const Side side : {lean, opposite(lean)}) {
    if (const Index next = runs_.nearest(Runs::notWet, at, side); runs_.open(next)) return next;
  }
  for (const Side side : {lean, opposite(lean)}) {
    Span rest = partAfter(at, hollows_.reachOf(level), side);
    Index found = nowhere;
    while ((found = runs_.first(Runs::frees, rest, side)) != nowhere &&
           runs_.labelAt(found) != level.label) {
      rest = partAfter(runs_.nearest(Runs::closed, found, side), rest, side);
      effort_.spend(1);
    }
    if (found == nowhere) continue;
    if (!grid_.materials().liquidsKeepToAWay()) return found;
    const Span ground = runs_.runAround(found).shifted(-grid_.pitch());
    return freeCell(runs_.first(Runs::opens, ground, side) + grid_.pitch(), lean);
  }
  return nowhere;
}

const std::vector<Span>& Pools::levelOf(Index at) {
  level_.clear();
  hollows_.forEachRunOf(hollows_.at(at), [&](Span run) { level_.push_back(run); });
  return level_;
}

}  // namespace scree::detail

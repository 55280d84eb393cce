#include "engine/flow/pools.hpp"

#include <utility>

namespace scree::detail {

Pools::Pools(const Grid& grid, Cell liquid, Effort& effort)
    : grid_(grid),
      view_(grid, liquid),
      effort_(effort),
      surroundings_(grid, liquid, effort),
      rows_(static_cast<std::size_t>(grid.height()) + 2) {}

Pools::Run& Pools::add(Row& row, Index at) {
  constexpr std::size_t mostWithoutSlots = 4;
  if (!std::exchange(row.listed, true)) listedRows_.push(grid_.heightOf(at).value);
  const Span span = view_.runAround(at);
  effort_.spend(4 + span.length() / 128);
  bytesOfRows_ -= roomFor(row.runs, row.slots);
  row.runs.push_back({.span = span, .spare = span, .wet = {}});
  std::size_t unindexed = row.runs.size() - 1;
  if (row.slots.empty() && row.runs.size() > mostWithoutSlots) {
    row.slots.resize(static_cast<std::size_t>(grid_.pitch()));
    unindexed = 0;
  }
  for (; !row.slots.empty() && unindexed < row.runs.size(); ++unindexed) {
    const Span cells = row.runs[unindexed].span;
    std::fill_n(row.slots.begin() + grid_.pointOf(cells.begin).column.value, cells.length(),
                static_cast<Slot>(unindexed));
  }
  bytesOfRows_ += roomFor(row.runs, row.slots);
  return row.runs.back();
}

/// Calls `use(Run&)` with each run that has a cell in `span`.
template <class Use>
void Pools::forEachRunIn(Span span, Use use) {
  effort_.spend(1 + span.length() / 128);
  for (Index at = nowhere; (at = view_.firstOpen(span, Side::Right)) != nowhere;) {
    Run& run = runAt(at);
    span.begin = run.span.end;
    use(run);
  }
}

bool Pools::hasFreeCell(Run& run) {
  const Index first = view_.firstFree(run.spare, Side::Right);
  run.spare.begin = first == nowhere ? run.spare.end : first;
  return first != nowhere;
}

Pools::Run* Pools::nearestWithFreeCell(Run& own, Side side) {
  const auto way = static_cast<std::size_t>(side);
  std::vector<Run>& runs = rowOf(own.span.begin).runs;
  Slot found = own.beyond[way];
  for (; found != noSlot && !hasFreeCell(runs[found]); found = runs[found].beyond[way])
    effort_.spend(1);
  for (Run* run = &own; run->beyond[way] != found;)
    run = &runs[std::exchange(run->beyond[way], found)];
  return found == noSlot ? nullptr : &runs[found];
}

Index Pools::freeCellBeyond(Run& own, Side lean) {
  for (const Side side : {lean, opposite(lean)}) {
    Run* const run = nearestWithFreeCell(own, side);
    if (run == nullptr) continue;
    if (grid_.materials().liquidsKeepToAWay())
      return freeCell(view_.firstOpen(run->span.shifted(-grid_.pitch()), side) + grid_.pitch(),
                      lean);
    if (side == Side::Right) return run->spare.begin;
    run->spare.end = view_.firstFree(run->spare, Side::Left) + 1;
    return run->spare.end - 1;
  }
  return nowhere;
}

bool Pools::runHasRoom(Index at) {
  Run& run = runAt(at);
  if (run.inBasin())
    return hasFreeCell(run) || nearestWithFreeCell(run, Side::Right) != nullptr ||
           nearestWithFreeCell(run, Side::Left) != nullptr;
  run.witness = roomIn(run);
  run.partingsBefore = partings_;
  return run.witness != nowhere || searchForRoom(run.span);
}

Index Pools::roomIn(Run& run) {
  if (run.witness != nowhere && run.partingsBefore == partings_ &&
      (view_.free(run.witness) || view_.drains(run.witness)))
    return run.witness;
  if (hasFreeCell(run)) return run.spare.begin;
  return run.inBasin() ? nowhere : view_.firstOnDrain(run.span);
}

/// Depth first and downwards first. If there is no room, the runs of the top row are a basin.
bool Pools::searchForRoom(Span start) {
  const Height top = grid_.heightOf(start.begin);
  ++searches_;
  visits_.clear();
  pending_.clear();
  tops_.clear();
  std::size_t current = 0;
  const auto add = [&](Run& run) {
    if (std::exchange(run.searched, searches_) == searches_) return;
    pending_.push_back(visits_.size());
    visits_.push_back({run.span, current});
  };
  for (add(runAt(start.begin)); !pending_.empty();) {
    current = pending_.back();
    pending_.pop_back();
    const Span span = visits_[current].span;
    Run& run = runAt(span.begin);
    if (const Index room = roomIn(run); room != nowhere) {
      noteWitness(current, room);
      return true;
    }
    if (grid_.heightOf(span.begin) == top) {
      tops_.push_back(span);
    } else {
      forEachRunIn(span.shifted(grid_.pitch()), add);
    }
    if (run.inBasin()) {
      add(nextOf(run));
    } else {
      forEachRunIn(span.shifted(-grid_.pitch()), add);
    }
  }
  makeBasin(tops_);
  return false;
}

/// Records `witness` in each run on the way to `visit`, unless the way goes higher than that run.
void Pools::noteWitness(std::size_t visit, Index witness) {
  for (Height highest(0);; visit = visits_[visit].from) {
    const Index at = visits_[visit].span.begin;
    highest = std::max(highest, grid_.heightOf(at));
    if (grid_.heightOf(at) == highest) {
      Run& run = runAt(at);
      run.witness = witness;
      run.partingsBefore = partings_;
    }
    if (visit == 0) return;
  }
}

void Pools::makeBasin(std::vector<Span>& level) {
  std::ranges::sort(level, {}, &Span::begin);
  Row& row = rowOf(level.front().begin);
  const auto slotOf = [&](Span span) {
    return static_cast<Slot>(&runAt(span.begin) - row.runs.data());
  };
  Slot left = noSlot;
  for (const Span span : level) {
    const Slot own = slotOf(span);
    row.runs[own].beyond = {left, noSlot};
    if (left != noSlot) row.runs[left].next = row.runs[left].beyond[1] = own;
    left = own;
  }
  row.runs[left].next = slotOf(level.front());
}

Index Pools::edgeIn(Span part, Side side) {
  effort_.spend(1 + std::max(part.length(), 0) / 128);
  Span ground = part.shifted(-grid_.pitch());
  for (Index gap = nowhere; (gap = view_.firstGap(ground, side)) != nowhere;) {
    if (!view_.open(gap) || hasRoom(gap)) return gap + grid_.pitch();
    const Span full = spanOfRun(gap);
    ground = side == Side::Right ? Span{full.end, ground.end} : Span{ground.begin, full.begin};
  }
  return nowhere;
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

void Pools::beginLevel(Index at) {
  Run& own = runAt(at);
  own.gathered = ++gatherings_;
  level_.assign(1, own.span);
}

/// Adds the runs that full hollows join to those of the level from `from` on. Returns whether any.
bool Pools::addJoinedRuns(std::size_t from) {
  const std::size_t end = level_.size();
  const auto isNew = [&](Run& run) {
    return std::exchange(run.gathered, gatherings_) != gatherings_;
  };
  const auto add = [&](Run& run) {
    if (isNew(run)) level_.push_back(run.span);
  };
  for (; from < end; ++from) {
    forEachRunIn(level_[from].shifted(-grid_.pitch()), [&](const Run& under) {
      const Index at = under.span.begin;
      if (under.gathered == gatherings_ || hasRoom(at)) return;
      for (Run* top = &runAt(at); isNew(*top); top = &nextOf(*top))
        forEachRunIn(top->span.shifted(grid_.pitch()), add);
    });
  }
  return level_.size() > end;
}

/// The edge that a drop from `at` takes in a joined run. The hollows that lead there are marked.
Index Pools::edgeFromMouth(Index at, Span run, Side lean) {
  const Side side = run.begin > at ? Side::Right : Side::Left;
  Span ground = run.shifted(-grid_.pitch());
  Index top = nowhere;
  while (runAt(top = view_.firstOpen(ground, side)).gathered != gatherings_) {
    const Span other = spanOfRun(top);
    ground = side == Side::Right ? Span{other.end, ground.end} : Span{ground.begin, other.begin};
  }
  setOutFrom_ = top + grid_.pitch();
  return nearestEdge({&run, 1}, setOutFrom_, lean);
}

Index Pools::firstEdge(Index at, Side lean) {
  setOutFrom_ = at;
  const Index below = at - grid_.pitch();
  if (view_.free(below)) return at;
  if (runAt(at).inBasin()) return nowhere;
  if (view_.open(below) && runHasRoom(below)) return at;
  beginLevel(at);
  for (std::size_t from = 0;;) {
    const std::span ring = std::span(level_).subspan(from);
    std::ranges::sort(ring, {}, &Span::begin);
    if (const Index edge = nearestEdge(ring, at, lean); edge != nowhere) {
      if (from == 0) return edge;
      setOutFrom_ = nowhere;
      return grid_.materials().liquidsKeepToAWay() ? edgeFromMouth(at, spanOfRun(edge), lean)
                                                   : edge;
    }
    if (!addJoinedRuns(std::exchange(from, level_.size()))) break;
  }
  makeBasin(level_);
  return nowhere;
}

const std::vector<Span>& Pools::levelOf(Index at) {
  beginLevel(at);
  if (const Run& own = runAt(at); own.inBasin()) {
    for (const Run* run = &nextOf(own); run != &own; run = &nextOf(*run))
      level_.push_back(run->span);
    return level_;
  }
  for (std::size_t from = 0; addJoinedRuns(std::exchange(from, level_.size()));) {
  }
  return level_;
}

void Pools::forgetFrom(Height lowest) {
  for (; !listedRows_.empty() && listedRows_.top() >= lowest.value; listedRows_.pop()) {
    Row& row = rows_[static_cast<std::size_t>(listedRows_.top())];
    row.runs.clear();
    row.listed = false;
  }
}

void Pools::forgetRows(Height lowest, Height highest) {
  if (highest.value >= listedRows_.top()) return forgetFrom(lowest);
  for (Height height = lowest; height <= highest; ++height)
    rows_[static_cast<std::size_t>(height.value)].runs.clear();
}

/// How many cells a search around a change may visit: about the cost of rebuilding the rows above.
std::size_t Pools::worthSearching(Height height) const {
  const auto rows = static_cast<std::size_t>(listedRows_.top() - height.value);
  // A falling drop leaves a few cached rows far above the rest. Those are cheap to rebuild.
  const bool dense = rows_[static_cast<std::size_t>(height.value) + rows / 2].listed;
  return 24 + (dense ? 16 * rows : 0);
}

/// Opening a cell takes no room away. It can give room only to liquid that touches the cell, so the
/// rows above that liquid stay true.
Height Pools::noteOpened(Index at, Surroundings::OtherRoom room) {
  const Height height = grid_.heightOf(at);
  if (listedRows_.empty() || listedRows_.top() < height.value) return anyHeight;
  const std::optional<Height> top =
      surroundings_.topOfLiquidBeside(at, worthSearching(height), room);
  const Height highest = top ? *top + 1 : anyHeight;
  forgetRows(height, highest);
  return highest;
}

/// Whether closing the cell separates nothing: it is on the ground, and its open sides join above.
bool Pools::partsNothingAbove(Index at) const {
  const Index above = at + grid_.pitch();
  int ways = view_.open(above) ? 1 : 0;
  for (const int side : {-1, 1}) {
    if (view_.open(at + side) && !(view_.open(above) && view_.open(above + side))) ++ways;
  }
  return ways <= 1 && !view_.open(at - grid_.pitch()) && !view_.drains(at);
}

bool Pools::noteDimple(Index at) {
  if (!partsNothingAbove(at)) return false;
  rowOf(at).runs.clear();
  return true;
}

Height Pools::topOfParting(Index at) {
  constexpr std::size_t puddle = 12;
  std::optional<Height> top =
      surroundings_.topOfLiquidBeside(at, puddle, Surroundings::OtherRoom::Known);
  if (!top) top = surroundings_.topOfWaysRound(at, worthSearching(grid_.heightOf(at)));
  return top ? *top + 1 : anyHeight;
}

/// Closing a cell leaves full hollows full, but they may no longer join the same runs.
Height Pools::noteClosed(Index at, bool wasWet) {
  const Height height = grid_.heightOf(at);
  if (listedRows_.empty() || listedRows_.top() < height.value) return anyHeight;
  if (!partsNothingAbove(at)) {
    ++partings_;
    const Height highest = wasWet ? topOfParting(at) : height;
    forgetRows(height, highest);
    return highest;
  }
  Row& row = rowOf(at);
  if (view_.open(at - 1) == view_.open(at + 1)) {
    row.runs.clear();
  } else if (Run* const run = knownAt(row, at)) {
    run->span = at == run->span.begin ? Span{at + 1, run->span.end} : Span{run->span.begin, at};
    run->spare = commonPart(run->spare, run->span);
    run->wet = commonPart(run->wet, run->span);
  }
  return height + 1;
}

std::size_t Pools::bytes() const {
  return bytesOfRows_ + surroundings_.bytes() + roomFor(rows_, visits_, pending_, tops_, level_);
}

}  // namespace scree::detail

#include "engine/skip/clusters.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

#include "engine/world/scan.hpp"

namespace scree {

void Clusters::reset() {
  firstLabel_ = labelOf(bodyCount() + 1);
  searched_ = delved_ = explored_ = 0;
  // Free the labels if SweepCollapse is about to need the memory, or their numbers run out.
  if (std::exchange(gaveUp_, false) || firstLabel_ > std::numeric_limits<Label>::max() / 2) {
    labels_ = {};
    firstLabel_ = 1;
  }
  spans_.clear();
  bodyEnds_.clear();
  suspects_.clear();
}

std::span<const Span> Clusters::spansOf(Body body) const {
  const std::size_t first = body == 0 ? 0 : bodyEnds_[body - 1];
  return std::span(spans_).subspan(first, bodyEnds_[body] - first);
}

std::size_t Clusters::bytes() const {
  std::size_t total =
      detail::roomFor(spans_, bodyEnds_, pending_, reachedFrom_, suspects_, props_, untriedProps_) +
      veins_.bytes();
  for (const Front& front : fronts_) total += detail::roomFor(front.runs);
  return total + static_cast<std::size_t>(grid_.indexCount()) * sizeof(Label);
}

inline Span Clusters::runAt(Index at) const {
  return runAround(grid_.cells(), at, MaterialClass::Rigid);
}

void Clusters::mark(Span span, Label label) {
  if (labels_.empty())
    labels_ = ZeroedBuffer<Label>(static_cast<std::size_t>(grid_.indexCount()), Use::Sparse);
  std::fill_n(labels_.data() + span.begin, span.length(), label);
}

void Clusters::markAnchored(std::span<const Span> runs) {
  for (const Span run : runs) {
    mark(run, anchoredLabel());
    effort_.spend(1 + run.length() / 64);
  }
}

/// Whether the column of rocks from here down rests on something known not to fall. To keep deep
/// piles cheap, it answers no once it has looked at more than a few rocks for each run searched.
bool Clusters::standsStill(Index rock) {
  constexpr Count rocksForARun = 8;
  constexpr Count firstRocks = 64;
  for (; isGrain(grid_[rock]); rock -= grid_.pitch()) {
    if (delved_ > firstRocks + rocksForARun * searched_) return false;
    ++delved_;
  }
  if (!isRigid(grid_[rock]) || (!labels_.empty() && labels_[rock] == anchoredLabel())) return true;
  feet_.push_back(rock);
  return false;
}

/// Calls `visit(Index)` with a cell of each run of minerals above `run`, then below it. It visits
/// none if the first cell of `run` lies on rocks that stand still.
template <class Visit>
Clusters::Contact Clusters::visitNeighbours(Span run, Visit visit) {
  const Cell* const cells = grid_.cells();
  const Index under = run.begin - grid_.pitch();
  ++searched_;
  feet_.clear();
  if (isGrain(cells[under]) && standsStill(under)) return {true, true};
  Contact contact;
  contact.anchor = isFixed(cells[run.begin - 1]) || isFixed(cells[run.end]);
  for (const Index offset : {grid_.pitch(), -grid_.pitch()}) {
    const Span row = run.shifted(offset);
    for (Index at = row.begin; at < row.end; at = skipRight(cells, {at + 1, row.end}, cells[at])) {
      const Cell cell = cells[at];
      if (isRigid(cell)) visit(at);
      contact.anchor |= isFixed(cell) || (cell == Cell::Outside && offset < 0);
      if (isGrain(cell) && offset < 0) {
        contact.rockBelow = true;
        contact.anchor = contact.anchor || (at != under && standsStill(at));
      }
    }
  }
  effort_.spend(4 + run.length() / 32);
  return contact;
}

/// Whether any cell of `feet_` is held up, through any number of rocks and clusters. Without this,
/// a heap of rubble would be listed whole to learn that none of it falls. False means unknown.
bool Clusters::propsStand() {
  props_.assign(1, {});
  untriedProps_.clear();
  std::uint32_t current = 0;
  bool stands = false;
  const auto add = [&](Index at, bool sameCluster) {
    stands = stands || labels_[at] == anchoredLabel();
    if (stands || labels_[at] >= propLabel()) return;
    untriedProps_.push_back(static_cast<std::uint32_t>(props_.size()));
    props_.push_back({runAt(at), current, sameCluster});
    mark(props_.back().run, propLabel());
  };
  while (true) {
    for (const Index foot : feet_) add(foot, false);
    if (stands) break;
    if (untriedProps_.empty() || isTooDear()) return false;
    current = untriedProps_.back();
    untriedProps_.pop_back();
    stands =
        visitNeighbours(props_[current].run, [&](Index at) { add(at, true); }).anchor || stands;
  }
  for (; current != 0; current = props_[current].from) props_[current].stands = true;
  for (Prop& prop : std::span(props_).subspan(1)) {
    prop.stands = prop.stands || (prop.sameCluster && props_[prop.from].stands);
    mark(prop.run, prop.stands ? anchoredLabel() : 0);
  }
  return true;
}

void Clusters::examine(Span span) {
  while (!gaveUp_ &&
         (span.begin = findRight(grid_.cells(), span, MaterialClass::Rigid)) < span.end) {
    suspects_.push_back(span.begin);
    examineSuspects();
    span.begin = skipRight(grid_.cells(), span, MaterialClass::Rigid);
  }
}

void Clusters::examineAboveRocks(std::span<const Span> spans) {
  // Climbs in the order of the cells, so that each is passed once however many rocks lie under it.
  std::queue<Span> climbing;
  Index passed = 0;
  while (!gaveUp_ && (!spans.empty() || !climbing.empty())) {
    Span span;
    if (climbing.empty() || (!spans.empty() && spans.front().begin < climbing.front().begin)) {
      span = spans.front();
      spans = spans.subspan(1);
    } else {
      span = climbing.front();
      climbing.pop();
      examine(span);
    }
    forEachRun(grid_.cells(), {std::max(span.begin, passed), span.end}, MaterialClass::Grain,
               [&](Span rocks) { climbing.push(rocks.shifted(grid_.pitch())); });
    passed = std::max(passed, span.end);
    effort_.spend(2 + span.length() / 64);
  }
}

void Clusters::examineSuspects() {
  while (!suspects_.empty() && !gaveUp_) {
    const Index seed = suspects_.back();
    suspects_.pop_back();
    effort_.spend(1);
    if (labels_.empty() || (labels_[seed] != anchoredLabel() && !bodyAt(seed))) explore(seed);
    gaveUp_ = isTooDear();
  }
}

/// Depth first and downwards first, since the floor is the likeliest anchor; then inwards, since
/// sticks wear away the sides.
void Clusters::explore(Index seed) {
  ++explored_;
  const Label label = labelOf(bodyCount());
  const std::size_t firstSpan = spans_.size();
  const bool leftIsInwards = 2 * grid_.pointOf(seed).column.value > grid_.width();
  bool anchored = false;
  // Runs are numbered from 0 as they are claimed.
  std::uint32_t current = 0;
  const auto claim = [&](Index at) {
    pending_.push_back(static_cast<std::uint32_t>(reachedFrom_.size()));
    reachedFrom_.push_back(current);
    spans_.push_back(runAt(at));
    mark(spans_.back(), label);
  };
  const auto reach = [&](Index at) {
    if (labels_[at] == anchoredLabel()) {
      anchored = true;
    } else if (labels_[at] != label) {
      claim(at);
    }
  };
  pending_.clear();
  reachedFrom_.clear();
  claim(seed);
  veins_.beginSearch();
  while (!anchored && !pending_.empty()) {
    if (isTooDear()) return;
    current = pending_.back();
    pending_.pop_back();
    const Span run = spans_[firstSpan + current];
    auto firstBelow = std::ssize(pending_);
    const Contact contact = visitNeighbours(run, [&](Index at) {
      reach(at);
      if (at > run.begin) firstBelow = std::ssize(pending_);
    });
    if (leftIsInwards) std::reverse(pending_.begin() + firstBelow, pending_.end());
    anchored = anchored || contact.anchor || (!feet_.empty() && propsStand());
    if (!anchored && reachedFrom_.size() > shortSearch) reach(veins_.follow(run));
  }
  if (anchored) {
    const std::span runs = std::span(spans_).subspan(firstSpan);
    if (runs.size() > shortSearch) noteVein(runs, current);
    markAnchored(runs);
    spans_.resize(firstSpan);
    return;
  }
  addRiders(firstSpan, label);
  bodyEnds_.push_back(static_cast<std::uint32_t>(spans_.size()));
}

/// Notes the way by which explore() has come to the run numbered `last`.
void Clusters::noteVein(std::span<const Span> runs, std::uint32_t last) {
  for (std::uint32_t to = last; to != 0; to = reachedFrom_[to]) {
    const Span from = runs[reachedFrom_[to]];
    // Runs that do not touch are joined by a vein already.
    if (detail::areStacked(grid_, from, runs[to])) veins_.link(from, runs[to]);
  }
}

void Clusters::addRiders(std::size_t firstSpan, Label label) {
  for (std::size_t next = firstSpan; next < spans_.size() && !isTooDear(); ++next, ++searched_) {
    const Span span = spans_[next];
    const Span above = span.shifted(grid_.pitch());
    effort_.spend(1 + span.length() / 32);
    forEachRun(grid_.cells(), above, MaterialClass::Grain, [&](Span riders) {
      mark(riders, label);
      spans_.push_back(riders);
    });
    if (isGrain(grid_[span.begin])) {
      forEachRun(grid_.cells(), above, MaterialClass::Rigid,
                 [&](Span run) { suspects_.push_back(run.begin); });
    }
  }
}

/// Starts a search on each side of the broken cell. Sides joined round a corner share one.
Clusters::Label Clusters::startFronts(Index broken) {
  const std::array<Index, sides> clockwise{grid_.pitch(), 1, -grid_.pitch(), -1};
  const auto mineralAt = [&](Index offset) { return isRigid(grid_[broken + offset]); };
  Label count = 0;
  for (Label side = 0; side < sides; ++side) {
    const Index here = clockwise[side];
    const Index before = clockwise[(side + sides - 1) % sides];
    const bool joinedToEarlier = mineralAt(before) && mineralAt(before + here);
    // With minerals all round, each side is joined to the one before, so only the last is searched.
    if (!mineralAt(here) || (joinedToEarlier && (count > 0 || side + 1 < sides))) continue;
    Front& front = fronts_[count];
    front.seed = broken + here;
    front.runs.clear();
    front.next = 0;
    front.cost = 0;
    front.group = count++;
    front.contact = {};
  }
  return count;
}

void Clusters::advance(Label number, Label frontCount) {
  Front& front = fronts_[number];
  const Span run = front.runs[front.next++];
  front.cost += 16 + run.length();
  const Contact contact = visitNeighbours(run, [&](Index at) {
    const Label other = labels_[at] - frontLabel(0);
    if (other >= frontCount) {
      front.runs.push_back(runAt(at));
      mark(front.runs.back(), frontLabel(number));
      return;
    }
    const Label met = fronts_[other].group;
    for (Front& member : std::span(fronts_).first(frontCount)) {
      if (member.group == met) member.group = front.group;
    }
  });
  front.contact.anchor |= contact.anchor;
  front.contact.rockBelow |= contact.rockBelow;
}

/// The front that has done least work, of the groups that can go on and have found no anchor.
Clusters::Front* Clusters::cheapestUndecided(Label frontCount, bool& onlyOneGroup) {
  const std::span fronts = std::span(fronts_).first(frontCount);
  unsigned anchoredGroups = 0;
  for (const Front& front : fronts) anchoredGroups |= unsigned{front.contact.anchor} << front.group;
  Front* cheapest = nullptr;
  onlyOneGroup = true;
  for (Front& front : fronts) {
    if (front.next == front.runs.size() || (anchoredGroups >> front.group & 1U) != 0) continue;
    if (cheapest != nullptr && cheapest->group != front.group) onlyOneGroup = false;
    if (cheapest == nullptr || front.cost < cheapest->cost) cheapest = &front;
  }
  return cheapest;
}

void Clusters::examineAround(Index broken) {
  const Contact lost = visitNeighbours({broken, broken + 1}, [](Index) {});
  bool supportLost = lost.anchor || lost.rockBelow;
  const Label frontCount = startFronts(broken);
  if (frontCount == 0 || (frontCount == 1 && !supportLost)) return;

  const std::span fronts = std::span(fronts_).first(frontCount);
  for (Front& front : fronts) {
    front.runs.push_back(runAt(front.seed));
    mark(front.runs.back(), frontLabel(front.group));
  }
  bool onlyOneGroup = false;
  Front* open = nullptr;
  while ((open = cheapestUndecided(frontCount, onlyOneGroup)) != nullptr && !onlyOneGroup) {
    advance(static_cast<Label>(open - fronts.data()), frontCount);
  }

  // The cluster stood before. So the one piece that is left unexplored still stands, unless the
  // broken cell or another piece touched an anchor or lay on a rock.
  const auto isOpen = [&](const Front& front) {
    return open != nullptr && front.group == open->group;
  };
  for (const Front& front : fronts) {
    if (!isOpen(front)) supportLost |= front.contact.anchor || front.contact.rockBelow;
    if (front.contact.anchor) markAnchored(front.runs);
  }
  for (const Front& front : fronts) {
    if (supportLost || !isOpen(front)) suspects_.push_back(front.seed);
  }
  examineSuspects();
}

}  // namespace scree

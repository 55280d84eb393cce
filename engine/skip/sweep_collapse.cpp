#include "engine/skip/sweep_collapse.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "engine/rules/sinking.hpp"
#include "engine/world/scan.hpp"

namespace scree::detail {
namespace {

constexpr std::uint16_t unbounded = std::numeric_limits<std::uint16_t>::max();
static_assert(maxSide < unbounded);

constexpr int blockCells = 8;

bool anyInBlock(const std::uint16_t* drops) { return anyByte(loadBytes(drops)); }

/// Moves one row down by `drops`. Cells with a drop of 0 are rewritten in place, to save a branch.
template <class Value>
void lowerEach(Value* plane, const std::uint16_t* drops, int width, Index pitch) {
  for (int block = 0; block < width; block += blockCells) {
    if (!anyInBlock(drops + block)) continue;
    for (int x = block; x < std::min(width, block + blockCells); ++x)
      plane[x - drops[x] * pitch] = std::exchange(plane[x], Value{});
  }
}

/// As forEachRun() of the rigid cells of a whole row, and quicker where runs are short.
template <class Visit>
void forEachRigidRun(const Cell* cells, Span row, Visit visit) {
  constexpr int wordBits = 64;
  std::uint64_t before = 0;
  for (Index first = row.begin; first < row.end; first += wordBits) {
    std::uint64_t rigid = 0;
    for (int part = 0; part < wordBits; part += vectorBytes) {
      rigid |= bitsOf((loadBytes(cells + first + part) & classMask) ==
                      static_cast<signed char>(MaterialClass::Rigid))
               << part;
    }
    if (row.end - first < wordBits) rigid &= (std::uint64_t{1} << (row.end - first)) - 1;
    for (std::uint64_t starts = rigid & ~(rigid << 1 | before); starts != 0; starts &= starts - 1) {
      const int start = std::countr_zero(starts);
      const int end = start + std::countr_one(rigid >> start);
      visit(Span{first + start,
                 end < wordBits ? first + end
                                : skipRight(cells, {first + end, row.end}, MaterialClass::Rigid)});
    }
    before = rigid >> (wordBits - 1);
  }
}

}  // namespace

inline SweepCollapse::Node SweepCollapse::rootOf(Node node) {
  while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
  return node;
}

/// Unites two roots under the older, so that a parent's number is always less than its child's.
inline SweepCollapse::Node SweepCollapse::join(Node a, Node b) {
  const auto [older, newer] = std::minmax(a, b);
  parents_[newer] = older;
  drops_[older] = std::min(drops_[older], drops_[newer]);
  return older;
}

inline void SweepCollapse::scanRun(Span run, Height height) {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  const auto first = static_cast<std::size_t>(run.begin - height.value * pitch - 1);
  const std::size_t end = first + static_cast<std::size_t>(run.length());
  auto node = static_cast<Node>(parents_.size());
  parents_.push_back(node);
  drops_.push_back(unbounded);
  const Node fresh = node;
  bool freshIsNamed = false;
  if (isFixed(cells[run.begin - 1]) || isFixed(cells[run.end])) node = join(0, node);
  Index at = run.begin;
  for (std::size_t x = first; x < end; ++x, ++at) {
    const auto gap = static_cast<Rows>(height.value - 1 - tops_[x]);
    const Node lower = rootOf(carriers_[x]);
    // What lies right on something that stands is as good as anchored.
    if (isRigid(cells[at - pitch]) || (gap == 0 && lower == 0)) {
      node = join(node, lower);
    } else if (lower == 0) {
      drops_[node] = std::min(drops_[node], gap);
    } else if (node != 0 && lower != node) {
      gaps_.push_back({lower, node, gap});
      freshIsNamed = freshIsNamed || node == fresh;
    }
    if (isFixed(cells[at + pitch])) node = join(0, node);
  }
  if (node != fresh && !freshIsNamed) {
    parents_.pop_back();
    drops_.pop_back();
  }
  std::fill(carriers_.data() + first, carriers_.data() + end, node);
  runs_.push_back(node);
}

void SweepCollapse::scanRows() {
  const int width = grid_.width();
  tops_.assign(static_cast<std::size_t>(width), 0);
  carriers_.assign(tops_.size(), 0);
  parents_.assign(1, 0);
  drops_.assign(1, 0);
  for (Height height(1); height <= grid_.top(); ++height) {
    const Span row = grid_.rowOf(grid_.bounds(), height);
    const std::size_t runsBefore = runs_.size();
    effort_.spend(1 + width / 64);
    if (skipRight(grid_.cells(), row, Cell::Empty) == row.end) continue;
    forEachRigidRun(grid_.cells(), row, [&](Span run) { scanRun(run, height); });

    const Cell* const cells = grid_.cells() + row.begin;
    Rows* const tops = tops_.data();
    Node* const carriers = carriers_.data();
    const auto here = static_cast<Rows>(height.value);
    for (int x = 0; x < width; ++x) {
      const Cell cell = cells[x];
      const Rows top = tops[x];
      const Node carrier = carriers[x];
      const Node ofAGrain = top + 1 == here ? carrier : 0;
      const Node ofAnother = isFixed(cell) ? 0 : carrier;
      carriers[x] = isGrain(cell) ? ofAGrain : ofAnother;
      tops[x] = isSolid(cell) ? here : top;
    }
    effort_.spend(width / 8 + 2 * static_cast<Count>(runs_.size() - runsBefore));
  }
}

/// Dijkstra's algorithm, with a bucket for each drop.
void SweepCollapse::shortenThroughGaps() {
  struct Rise {
    Node upper;
    Rows rows;
  };
  // One pass from the ground up leaves little to shorten.
  std::vector<std::uint32_t> ends(parents_.size() + 1);
  std::size_t kept = 0;
  for (const Gap& found : gaps_) {
    effort_.spend(1);
    const Gap gap{parents_[found.lower], parents_[found.upper], found.rows};
    Rows& drop = drops_[gap.upper];
    drop = static_cast<Rows>(std::min<int>(drops_[gap.lower] + gap.rows, drop));
    if (gap.lower == gap.upper || gap.rows >= drop) continue;
    ++ends[gap.lower + 1];
    gaps_[kept++] = gap;
  }
  gaps_.resize(kept);
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Rise> rises(gaps_.size());
  std::vector<std::vector<Node>> buckets(static_cast<std::size_t>(grid_.height()) + 1);
  queued_ = roomFor(ends, rises);
  for (const Gap& gap : gaps_) {
    effort_.spend(1);
    rises[ends[gap.lower]++] = {gap.upper, gap.rows};
    if (drops_[gap.lower] + gap.rows < drops_[gap.upper])
      buckets[drops_[gap.lower]].push_back(gap.lower);
  }
  gaps_ = std::vector<Gap>();

  for (std::size_t drop = 0; drop < buckets.size(); ++drop) {
    while (!buckets[drop].empty()) {
      const Node lower = buckets[drop].back();
      buckets[drop].pop_back();
      effort_.spend(2);
      if (drops_[lower] != drop) continue;
      for (std::uint32_t rise = lower == 0 ? 0 : ends[lower - 1]; rise < ends[lower]; ++rise) {
        const auto [upper, rows] = rises[rise];
        if (drop + rows >= drops_[upper]) continue;
        drops_[upper] = static_cast<Rows>(drop + rows);
        buckets[drops_[upper]].push_back(upper);
      }
    }
    buckets[drop] = std::vector<Node>();
  }
}

bool SweepCollapse::plan() {
  scanRows();
  for (Node& parent : parents_) parent = parents_[parent];
  effort_.spend(std::ssize(parents_) / 8);
  shortenThroughGaps();
  Rows longest = 0;
  for (Node& node : runs_) longest = std::max(longest, drops_[node = parents_[node]]);
  effort_.spend(std::ssize(runs_) / 8);
  return longest > 0;
}

/// Calls `visit(Span row, const Rows* drops)` for each such row, lowest first. `visit` may move it.
template <class Visit>
void SweepCollapse::forEachRowThatFalls(Visit visit) {
  const int width = grid_.width();
  std::vector<Rows> falls(static_cast<std::size_t>(width) + blockCells);
  Rows* const drops = falls.data();
  const Node* cluster = runs_.data();
  for (Height height(1); height <= grid_.top(); ++height) {
    const Span row = grid_.rowOf(grid_.bounds(), height);
    const Cell* const cells = grid_.cells() + row.begin;
    for (int x = 0; x < width; ++x) drops[x] = isGrain(cells[x]) ? drops[x] : Rows{0};
    forEachRigidRun(grid_.cells(), row, [&](Span run) {
      const Rows drop = drops_[*cluster++];
      drops[run.begin - row.begin] = drops[run.end - 1 - row.begin] = drop;
      if (run.length() > 2) std::fill_n(drops + (run.begin - row.begin), run.length(), drop);
    });
    Rows any = 0;
    for (int x = 0; x < width; ++x) any |= drops[x];
    if (any != 0) visit(row, drops);
    effort_.spend(1 + width / 8);
  }
}

std::vector<FallingSpan> SweepCollapse::fallingSpans() {
  std::vector<FallingSpan> spans;
  forEachRowThatFalls([&](Span row, const Rows* drops) {
    for (Index at = row.begin; at < row.end; ++at) {
      const int drop = drops[at - row.begin];
      if (drop == 0) continue;
      const bool goesOn = !spans.empty() && spans.back().from.end == at &&
                          spans.back().drop == drop && classOf(grid_[at - 1]) == classOf(grid_[at]);
      if (!goesOn) spans.push_back({{at, at}, drop});
      ++spans.back().from.end;
    }
  });
  return spans;
}

Rect SweepCollapse::carryOut() {
  const int width = grid_.width();
  Height lowest = grid_.top();
  Height highest(1);
  forEachRowThatFalls([&](Span row, const Rows* drops) {
    highest = grid_.heightOf(row.begin);
    Rows deepest = 0;
    for (int x = 0; x < width; ++x) deepest = std::max(deepest, drops[x]);
    lowest = std::min(lowest, highest - deepest);
    lowerEach(grid_.cells() + row.begin, drops, width, grid_.pitch());
    if (grid_.tracked()) lowerEach(grid_.tints() + row.begin, drops, width, grid_.pitch());
    if (grid_.dyed()) lowerEach(grid_.writableDyes() + row.begin, drops, width, grid_.pitch());
  });
  const Rect rows{{Column(1), lowest}, {Column(width), highest}};
  for (Height height = lowest; height <= highest; ++height) grid_.touch(grid_.rowOf(rows, height));
  return rows;
}

/// A strip of columns at a time, so that what each cell falls with takes little memory.
Rect SweepCollapse::carryOutAmongLiquids() {
  constexpr int stripWidth = 16;
  const Index pitch = grid_.pitch();
  const auto rows = static_cast<std::size_t>(grid_.height()) + 1;
  std::vector<std::size_t> nextRun(rows);
  std::size_t runs = 0;
  for (Height height(1); height <= grid_.top(); ++height) {
    nextRun[static_cast<std::size_t>(height.value)] = runs;
    forEachRigidRun(grid_.cells(), grid_.rowOf(grid_.bounds(), height), [&](Span) { ++runs; });
    effort_.spend(1 + grid_.width() / 32);
  }

  Height lowest = grid_.top();
  Height highest(1);
  std::vector<std::uint8_t> inRun(rows);
  std::vector<std::array<Node, stripWidth>> strip(rows);
  for (int first = 1; first <= grid_.width(); first += stripWidth) {
    const auto columns = static_cast<std::size_t>(std::min(stripWidth, grid_.width() - first + 1));
    for (std::size_t y = 1; y < rows; ++y) {
      const Cell* const cells = grid_.cells() + static_cast<Index>(y) * pitch + first;
      for (std::size_t x = 0; x < columns; ++x) {
        const bool rigid = isRigid(cells[x]);
        if (std::exchange(inRun[y], rigid) == 0 && rigid) ++nextRun[y];
        strip[y][x] = rigid ? runs_[nextRun[y] - 1] : isGrain(cells[x]) ? strip[y - 1][x] : 0;
      }
    }
    for (std::size_t x = 0; x < columns; ++x) {
      const auto fallIn = [&](std::size_t y) {
        return rules::detail::Fall{drops_[strip[y][x]], strip[y][x]};
      };
      std::size_t low = 1;
      std::size_t high = rows - 1;
      while (low <= high && fallIn(low).rows == 0) ++low;
      effort_.spend(1 + grid_.height() / 4);
      if (low > high) continue;
      while (fallIn(high).rows == 0) --high;
      const auto indexIn = [&](std::size_t y) {
        return static_cast<Index>(y) * pitch + first + static_cast<Index>(x);
      };
      const Index top = rules::detail::sinkColumn(
          grid_, indexIn(low), indexIn(high),
          [&](Index at) { return fallIn(static_cast<std::size_t>(grid_.heightOf(at).value)); },
          [&](Index at, CellContents contents) { grid_.put(at, contents); });
      lowest = std::min(lowest, Height(static_cast<int>(low) - fallIn(low).rows));
      highest = std::max(highest, grid_.heightOf(top));
    }
  }
  return {{Column(1), lowest}, {Column(grid_.width()), highest}};
}

}  // namespace scree::detail

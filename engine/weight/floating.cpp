#include "engine/weight/floating.hpp"

#include <ranges>

#include "engine/weight/hull.hpp"
#include "engine/weight/limits.hpp"
#include "engine/weight/pool.hpp"

namespace scree::weight {
namespace {

/// Whether a fixed cell is above a run, or at both its ends.
bool isMoored(const Grid& grid, Span run) {
  return (isFixed(grid[run.begin - 1]) && isFixed(grid[run.end])) ||
         holdsAny(grid, run.shifted(grid.pitch()), MaterialClass::Fixed);
}

template <class Test>
bool anyMaterial(const Grid& grid, SpanView spans, Test test) {
  bool found = false;
  for (const Span span : spans) {
    forEachMaterial(grid, span, [&](Span, Cell material) { found = found || test(material); });
    if (found) break;
  }
  return found;
}

/// Whether a rigid run has a cell that is light, or that a heavier liquid touches.
bool isBuoyant(const Grid& grid, Span run) {
  const MaterialTable& materials = grid.materials();
  bool found = false;
  forEachMaterial(grid, run, [&](Span part, Cell material) {
    const std::array around{part.shifted(-grid.pitch()), part.widened(),
                            part.shifted(grid.pitch())};
    found = found || isLight(materials, material) || anyMaterial(grid, around, [&](Cell beside) {
              return isLifted(materials, material, beside);
            });
  });
  return found;
}

/// One step of a floater, and the drops that move with it.
struct Shift {
  struct Trade {
    Index from = 0;
    Index to = 0;
  };
  int right = 0;
  int up = 0;
  std::vector<Trade> trades{};
};

class Floater {
 public:
  Floater(Grid& grid, SpanView cluster, Effort& effort)
      : grid_(grid),
        effort_(effort),
        hull_(hullOf(grid, cluster)),
        load_(loadOfHull(grid, hull_)),
        bounds_(boundsOf(grid, hull_)),
        calm_{bounds_, bounds_} {}

  const Calm& calm() const { return calm_; }

  std::optional<Shift> nextShift(Rises& rises) {
    effort_.spend(16 + 4 * std::ssize(hull_));
    if (!feelAround()) return std::nullopt;
    if (std::optional<Shift> shift = fendOff()) return shift;
    if (std::optional<Shift> shift = rise()) {
      if (rises.allows(grid_, hull_.front().begin, effort_)) return shift;
      calm_ = {bounds_, grid_.bounds(), Cell::Empty, {}, 0, 0, true};
    }
    return sink();
  }

  void carryOut(const Shift& shift, Watcher* watcher, const OnChange& changed) {
    const Index by = shift.right + shift.up * grid_.pitch();
    if (watcher != nullptr) watcher->pieceFloats(grid_, hull_, {shift.right, shift.up, waterline_});
    std::vector<Cell> drops;
    for (const auto& [from, to] : shift.trades) {
      drops.push_back(grid_[from]);
      if (watcher != nullptr) watcher->dropDisplaced(from, to, grid_[from]);
    }
    std::vector<CellContents> contents;
    forEachCell(hull_, [&](Index at) { contents.push_back(grid_.contents(at)); });
    const Spans swept = together(hull_, shifted(hull_, by));
    for (const Span span : hull_) grid_.fill(span, Cell::Empty);
    for (const auto& [from, to] : shift.trades) grid_.set(from, Cell::Empty);
    hull_ = shifted(hull_, by);
    bounds_ = bounds_.moved(shift.right, shift.up);
    forEachCell(hull_, [&, next = contents.begin()](Index at) mutable { grid_.put(at, *next++); });
    for (std::size_t drop = 0; const auto& [from, to] : shift.trades) grid_.set(to, drops[drop++]);
    const auto tell = [&](Span span, Cell before) {
      changed(span, before);
      if (watcher != nullptr) watcher->cellsChanged(grid_, span, Cause::Moved);
    };
    for (const Span span : swept) tell(span, Cell::Outside);
    for (std::size_t drop = 0; const auto& [from, to] : shift.trades) {
      if (!contains(swept, from)) tell({from, from + 1}, drops[drop]);
      if (!contains(swept, to)) tell({to, to + 1}, Cell::Empty);
      ++drop;
    }
    effort_.spend(load_.cells / 2);
  }

 private:
  Count weightAt(Index at) const { return grid_.materials().weightOf(grid_[at]); }
  Height rowOf(Index at) const { return grid_.heightOf(at); }

  /// Finds the cells around the hull. Returns whether a liquid there can bear it.
  bool feelAround() {
    under_ = entered(hull_, -grid_.pitch());
    over_ = entered(hull_, grid_.pitch());
    left_ = entered(hull_, -1);
    right_ = entered(hull_, 1);
    waterline_ = Height(0);
    calm_.liquid = Cell::Empty;
    for (const Spans* const side : {&under_, &over_, &left_, &right_}) {
      for (const Span span : *side) {
        forEachMaterial(grid_, span, [&](Span, Cell material) {
          if (isLiquid(material)) waterline_ = std::max(waterline_, rowOf(span.begin));
          if (isBorneBy(grid_, load_, material)) calm_.liquid = material;
        });
      }
    }
    return calm_.liquid != Cell::Empty;
  }

  /// A body of liquid that touches the hull, and the highest row in which it does.
  struct Water {
    Pool pool;
    Height line;
  };

  /// Highest first, each taken in up to `above` rows over its line. A pool's level is judged by its
  /// top rows, and by the liquid near the hull.
  std::vector<Water> poolsAround(SpanView skipped, int above) const {
    constexpr int depth = 8;
    const int reach = std::clamp(2 * bounds_.width(), 16, 256);
    const Rect window =
        Rect{bounds_.low.moved(-reach, -depth), bounds_.high.moved(reach, 2)}.clipped(
            grid_.bounds());
    const Spans around = together(together(under_, over_), together(left_, right_));
    std::vector<Water> waters;
    for (const Span span : std::ranges::subrange(around.rbegin(), around.rend())) {
      forEachMaterial(grid_, span, [&](Span part, Cell material) {
        const auto hasIt = [&](const Water& water) { return water.pool.meets(part); };
        if (!isLiquid(material) || std::ranges::any_of(waters, hasIt)) return;
        const Height line = rowOf(part.begin);
        Pool& pool = waters
                         .emplace_back(Water{Pool(grid_, skipped, window, line,
                                                  bounds_.low.column + bounds_.width() / 2),
                                             line})
                         .pool;
        pool.enter({&part, 1});
        pool.fillTo(line + above);
      });
    }
    return waters;
  }

  /// Takes out of `holes`, and returns, those that `pool` could run into from beside them or `by`.
  std::vector<Index> takeHolesOf(const Pool& pool, Spans& holes, Index by) const {
    std::vector<Index> cells;
    std::erase_if(holes, [&](Span hole) {
      if (!pool.meets(hole.widened()) && !pool.meets(hole.shifted(by))) return false;
      forEachCell({&hole, 1}, [&](Index at) { cells.push_back(at); });
      return true;
    });
    return cells;
  }

  void noteSeen(const Pool& pool) {
    calm_.pool = calm_.pool.joined(pool.seen());
    effort_.spend(4 * pool.runsSeen());
  }

  std::vector<Index> dropsIn(SpanView spans, const Pool& pool) const {
    std::vector<Index> drops;
    for (const Span span : spans) {
      forEachMaterial(grid_, span, [&](Span part, Cell material) {
        if (isLiquid(material) && pool.meets(part))
          forEachCell({&part, 1}, [&](Index at) { drops.push_back(at); });
      });
    }
    return drops;
  }

  Spans leftBehind(Index by) const { return without(hull_, shifted(hull_, by)); }

  /// The hull changes places with what it enters, in the order of the cells.
  Shift swap(int right, int up) const {
    const Index by = right + up * grid_.pitch();
    std::vector<Index> holes;
    forEachCell(leftBehind(by), [&](Index at) { holes.push_back(at); });
    Shift shift{right, up};
    forEachCell(entered(hull_, by), [&, hole = holes.begin()](Index at) mutable {
      if (isLiquid(grid_[at])) shift.trades.push_back({at, *hole});
      ++hole;
    });
    return shift;
  }

  /// A bank would anchor it, so one that is afloat moves a column away, if it then touches nothing.
  std::optional<Shift> fendOff() const {
    const auto sticks = [](Cell material) { return isFixed(material) || isRigid(material); };
    const bool onTheLeft = anyMaterial(grid_, left_, sticks);
    if (onTheLeft == anyMaterial(grid_, right_, sticks) || !isAllOpen(grid_, under_) ||
        !anyMaterial(grid_, under_, isLiquid) || !isAllOpen(grid_, onTheLeft ? right_ : left_))
      return std::nullopt;
    const int away = onTheLeft ? 1 : -1;
    const Spans moved = shifted(hull_, away);
    for (const Index by : {-grid_.pitch(), -1, 1, grid_.pitch()}) {
      if (anyMaterial(grid_, without(entered(moved, by), hull_), sticks)) return std::nullopt;
    }
    return swap(away, 0);
  }

  /// How many rows of one liquid that bears it lie over all of the hull.
  int rowsSubmerged() const {
    const Cell liquid = grid_[over_.front().begin];
    if (!isBorneBy(grid_, load_, liquid)) return 0;
    for (int rows = 0;; ++rows) {
      for (const Span top : over_) {
        const Span row = top.shifted(rows * grid_.pitch());
        if (skipRight(grid_.cells(), row, liquid) < row.end) return rows;
      }
    }
  }

  std::optional<Shift> rise() {
    calm_.uselessUpTo = grid_.top();
    // With only air under it, it is the floor of a tank, and the liquid presses it down.
    const auto isKeel = [&](Span span) { return rowOf(span.begin) < bounds_.low.height; };
    const SpanView keel(under_.begin(), std::ranges::partition_point(under_, isKeel));
    if (!isAllOpen(grid_, over_) ||
        !anyMaterial(grid_, keel, [](Cell each) { return each != Cell::Empty; }))
      return std::nullopt;
    if (const int rows = rowsSubmerged(); rows > 0) return swap(0, std::max(1, rows - 1));

    Spans vacated = leftBehind(grid_.pitch());
    const Spans skipped = together(hull_, over_);
    Shift shift{0, 1};
    Count gain = -load_.weight;
    for (auto& [pool, line] : poolsAround(skipped, 1)) {
      noteSeen(pool);
      const std::vector<Index> holes = takeHolesOf(pool, vacated, -grid_.pitch());
      std::vector<Index> drops = dropsIn(over_, pool);
      const std::size_t pushed = drops.size();
      if (pushed > holes.size()) return std::nullopt;
      if (holes.empty()) continue;
      for (const Pool::Place& drop : pool.highestDrops(holes.size() - pushed))
        drops.push_back(drop.at);
      for (std::size_t drop = 0; drop < drops.size(); ++drop) {
        const int rows = rowOf(drops[drop]) - rowOf(holes[drop]);
        if (grid_[drops[drop]] != calm_.liquid) calm_.liquid = Cell::Empty;
        if (rows <= 0 && drop >= pushed) continue;
        gain += rows * weightAt(drops[drop]);
        shift.trades.push_back({drops[drop], holes[drop]});
      }
      const Index lowest = drops.size() < holes.size() ? holes.front() : drops.back();
      calm_.uselessUpTo = std::min(calm_.uselessUpTo, rowOf(lowest));
    }
    if (gain > 0) return shift;
    // A new drop takes the place of the lowest that it would trade, and gains at most the rows
    // between.
    const Count mostOfOne = Count{std::max(1, waterline_ + 1 - calm_.uselessUpTo)} *
                            grid_.materials().weightOf(calm_.liquid);
    calm_.spareDrops = mostOfOne > 0 ? -gain / mostOfOne : 0;
    return std::nullopt;
  }

  std::optional<Shift> sink() {
    if (!isAllOpen(grid_, under_) || !anyMaterial(grid_, under_, isLiquid)) return std::nullopt;
    Spans vacated = leftBehind(-grid_.pitch());
    const Spans skipped = together(hull_, under_);
    Shift shift{0, -1};
    Count gain = load_.weight;
    // A new hole takes the place of the highest room, and gains at most the rows between.
    Count mostOfOne = 0;
    IndexMap traded;
    for (auto& [pool, line] : poolsAround(skipped, 0)) {
      const std::vector<Index> drops = dropsIn(under_, pool);
      std::vector<Pool::Place> room;
      for (const Index hole : takeHolesOf(pool, vacated, grid_.pitch())) {
        if (room.size() < drops.size()) room.push_back({hole, rowOf(hole)});
      }
      for (const Pool::Place& place : pool.lowestRoom(drops.size() - room.size(), line))
        room.push_back(place);
      noteSeen(pool);
      calm_.spareHoles = 0;
      if (room.size() < drops.size()) return std::nullopt;
      for (std::size_t drop = 0; drop < drops.size(); ++drop) {
        // Two pools may rise into the same room, until any drop has changed that.
        if (!traded.add(room[drop].at).second) {
          calm_.liquid = Cell::Empty;
          return std::nullopt;
        }
        mostOfOne = std::max(mostOfOne, (room[drop].height - line) * weightAt(drops[drop]));
        gain -= (room[drop].height - rowOf(drops[drop])) * weightAt(drops[drop]);
        shift.trades.push_back({drops[drop], room[drop].at});
      }
    }
    if (gain >= 0) return shift;
    calm_.spareHoles = mostOfOne > 0 ? (-gain - 1) / mostOfOne : maxSide;
    return std::nullopt;
  }

  Grid& grid_;
  Effort& effort_;
  Spans hull_;
  HullLoad load_;
  Rect bounds_;
  Calm calm_;
  Spans under_;
  Spans over_;
  Spans left_;
  Spans right_;
  /// The highest liquid that touches it.
  Height waterline_;
};

}  // namespace

bool Rises::allows(const Grid& grid, Index place, Effort& effort) {
  const int made = madeFrom_.add(place).first + 1;
  if (made % risesBetweenLooks == 0) {
    effort.spend(grid.size().cells() / 64);
    const std::uint64_t world = grid.hash();
    if (std::ranges::count(worlds_, world) > 0) return false;
    worlds_.push_back(world);
  }
  madeFrom_.set(place, made);
  return true;
}

Spans FloaterFinder::at(Index cell) {
  Spans cluster = clusters_.find(cell, mostRunsAfloat, [&](Span run) {
    return run.length() > longestSideAfloat || isMoored(grid_, run);
  });
  effort_.spend(2 + 4 * clusters_.takeSearched());
  if (cluster.empty()) return {};
  const Rect bounds = boundsOf(grid_, cluster);
  if (bounds.width() > longestSideAfloat || bounds.height() > longestSideAfloat) return {};
  // What covers the floor from side to side is the ground, as a lake is that has frozen through.
  if (bounds.low.height.value == 1 && bounds.width() == grid_.width()) return {};
  if (std::ranges::any_of(cluster, [&](Span run) { return isBuoyant(grid_, run); })) return cluster;
  // A hull of stone floats only once it has been set on a liquid, and while it touches nothing.
  const Spans under = entered(cluster, -grid_.pitch());
  const bool free = std::ranges::none_of(cluster, [&](Span run) { return isHeld(grid_, run); }) &&
                    isAllOpen(grid_, without(under, hullOf(grid_, cluster)));
  return free && isAfloat(grid_, cluster) ? cluster : Spans();
}

std::vector<Spans> FloaterFinder::all() {
  std::vector<Spans> found;
  for (Height height(1); height <= grid_.top(); ++height) {
    forEachRigidRun(grid_, grid_.rowOf(grid_.bounds(), height), [&](Span run) {
      const Span under = run.shifted(-grid_.pitch());
      if (!anyMaterial(grid_, {&under, 1}, isLiquid) && !isBuoyant(grid_, run)) return;
      if (Spans cluster = at(run.begin); !cluster.empty()) found.push_back(std::move(cluster));
    });
    effort_.spend(1 + grid_.width() / 128);
  }
  std::ranges::sort(found, {}, [](const Spans& cluster) { return cluster.front().begin; });
  return found;
}

bool isAfloat(const Grid& grid, SpanView floater) {
  const Spans under = entered(floater, -grid.pitch());
  if (!anyMaterial(grid, under, isLiquid)) return false;
  const Spans hull = hullOf(grid, floater);
  const HullLoad load = loadOfHull(grid, hull);
  return anyMaterial(grid, without(under, hull),
                     [&](Cell material) { return isBorneBy(grid, load, material); });
}

std::optional<Calm> floatOnce(Grid& grid, SpanView floater, Rises& rises, Watcher* watcher,
                              Effort& effort, const OnChange& changed) {
  Floater own(grid, floater, effort);
  std::optional<Shift> shift = own.nextShift(rises);
  if (!shift) return own.calm();
  for (; shift; shift = own.nextShift(rises)) own.carryOut(*shift, watcher, changed);
  return std::nullopt;
}

}  // namespace scree::weight

// How loose clusters fall, with the grains and liquids that ride on them.
#include <algorithm>
#include <map>
#include <vector>

#include "engine/rules/parts.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/sinking.hpp"
#include "engine/weight/floating.hpp"
#include "engine/weight/upset.hpp"

namespace scree::rules {
namespace {

struct Body {
  bool rigid;
  /// Where they were when the collapse began.
  std::vector<Point> cells;
};

class PointSet {
 public:
  explicit PointSet(const Grid& grid)
      : grid_(grid), members_(static_cast<std::size_t>(grid.indexCount())) {}
  bool has(Point point) const { return members_[static_cast<std::size_t>(grid_.indexOf(point))]; }
  void put(Point point, bool member) {
    members_[static_cast<std::size_t>(grid_.indexOf(point))] = member;
  }

 private:
  const Grid& grid_;
  std::vector<bool> members_;
};

/// The cluster that holds `seed`, unless it is anchored.
std::optional<Body> looseCluster(const Grid& grid, Point seed, PointSet& seen, Effort& effort) {
  Body cluster{true, {seed}};
  seen.put(seed, true);
  bool anchored = false;
  for (std::size_t next = 0; next < cluster.cells.size(); ++next) {
    effort.spend(1);
    const Point cell = cluster.cells[next];
    if (cell.height == Height(1)) anchored = true;
    for (const Point side : detail::cellsBeside(cell)) {
      if (isFixed(grid[side])) anchored = true;
      if (isRigid(grid[side]) && !seen.has(side)) {
        seen.put(side, true);
        cluster.cells.push_back(side);
      }
    }
  }
  if (anchored) return std::nullopt;
  return cluster;
}

std::vector<Body> findBodies(const Grid& grid, Effort& effort) {
  std::vector<Body> bodies;
  PointSet seen(grid);
  for (Height height(1); height <= grid.top(); ++height) {
    for (Column column(1); column <= Column(grid.width()); ++column) {
      const Point at{column, height};
      effort.spend(1);
      if (isGrain(grid[at])) bodies.push_back({false, {at}});
      if (!isRigid(grid[at]) || seen.has(at)) continue;
      if (std::optional<Body> cluster = looseCluster(grid, at, seen, effort))
        bodies.push_back(std::move(*cluster));
    }
  }
  return bodies;
}

using Falls = std::map<Index, detail::Fall>;

/// The bodies that are still falling, and the solids that stand where they have stopped.
class Descent {
 public:
  Descent(const Grid& grid, Effort& effort)
      : grid_(grid),
        effort_(effort),
        bodies_(findBodies(grid, effort)),
        falling_(grid),
        standing_(grid) {
    for (Index at = grid.pitch(); at < grid.everything().end; ++at) {
      if (isSolid(grid[at])) standing_.put(grid.pointOf(at), true);
    }
    mark(standing_, false);
  }

  /// How far each falling cell goes. Liquids make no difference to that.
  Falls run() {
    for (;; ++rows_) {
      mark(falling_, true);
      while (takeOutStopped()) {
      }
      if (bodies_.empty()) return falls_;
      mark(falling_, false);
    }
  }

 private:
  void mark(PointSet& set, bool member) const {
    for (const Body& body : bodies_) mark(body, set, member);
  }
  void mark(const Body& body, PointSet& set, bool member) const {
    effort_.spend(std::ssize(body.cells));
    for (const Point cell : body.cells) set.put(cell.moved(0, -rows_), member);
  }

  bool canFall(const Body& body) const {
    return std::ranges::all_of(body.cells, [&](Point cell) {
      const Point below = cell.moved(0, -rows_ - 1);
      return falling_.has(below) || (body.rigid && below.height.value > 0 && !standing_.has(below));
    });
  }

  bool takeOutStopped() {
    for (Body& body : bodies_) {
      effort_.spend(std::ssize(body.cells));
      if (canFall(body)) continue;
      mark(body, falling_, false);
      mark(body, standing_, true);
      if (rows_ > 0) record(body);
      body.cells.clear();
    }
    return std::erase_if(bodies_, [](const Body& body) { return body.cells.empty(); }) > 0;
  }

  /// Notes a body's fall. A grain takes that of the cell under it, which has been noted already.
  void record(const Body& body) {
    const Index first = grid_.indexOf(body.cells.front());
    const detail::Fall fall = body.rigid ? detail::Fall{rows_, static_cast<std::size_t>(first)}
                                         : falls_.at(first - grid_.pitch());
    for (const Point cell : body.cells) falls_[grid_.indexOf(cell)] = fall;
  }

  const Grid& grid_;
  Effort& effort_;
  std::vector<Body> bodies_;
  PointSet falling_;
  PointSet standing_;
  int rows_ = 0;
  Falls falls_;
};

template <class FallAt>
void carryOut(Grid& grid, FallAt fallAt, Effort& effort) {
  for (Column column(1); column <= Column(grid.width()); ++column) {
    detail::sinkColumn(grid, grid.indexOf({column, Height(1)}), grid.indexOf({column, grid.top()}),
                       fallAt, [&](Index at, CellContents contents) { grid.put(at, contents); });
    effort.spend(grid.height());
  }
}

}  // namespace

bool collapse(Grid& grid, const Pulse& pulse) {
  Effort effort(pulse);
  const Falls falls = Descent(grid, effort).run();
  const auto fallAt = [&](Index at) { return falls.contains(at) ? falls.at(at) : detail::Fall{}; };
  if (!falls.empty()) carryOut(grid, fallAt, effort);
  return !falls.empty();
}

bool detail::collapseOrTumble(Grid& grid, Disturbance& events, Allowance& allowance,
                              const Pulse& pulse) {
  Effort effort(pulse);
  std::vector<FallingSpan> runs;
  for (const auto& [at, fall] : Descent(grid, effort).run()) {
    if (!isRigid(grid[at])) continue;
    if (!isRigid(grid[at - 1])) runs.push_back({{at, at}, fall.rows});
    ++runs.back().from.end;
  }
  weight::Collapse plan(grid, runs, effort);
  plan.stopOnLiquids();
  if (weight::upset(grid, plan, std::exchange(events, {}), allowance, nullptr, effort)) return true;
  if (plan.pieces().empty()) return false;
  plan.parts();
  carryOut(
      grid, [&](Index at) { return fallIn(plan, at); }, effort);
  return true;
}

std::vector<std::vector<Span>> detail::floatersOf(const Grid& grid, const Pulse& pulse) {
  if (grid.materials().pieces() == Pieces::Fall) return {};
  Effort effort(pulse);
  return weight::FloaterFinder(grid, effort).all();
}

bool detail::floatOne(Grid& grid, weight::Rises& rises, const Pulse& pulse) {
  Effort effort(pulse);
  return std::ranges::any_of(floatersOf(grid, pulse), [&](const weight::Spans& floater) {
    return !weight::floatOnce(grid, floater, rises, nullptr, effort, [](Span, Cell) {});
  });
}

}  // namespace scree::rules

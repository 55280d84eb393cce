// How loose clusters fall, with the grains that ride on them.
#include <algorithm>
#include <vector>

#include "engine/rules/rules.hpp"

namespace scree::rules {
namespace {

struct Body {
  bool rigid;
  std::vector<Point> cells;
};

class CellSet {
 public:
  explicit CellSet(const Grid& grid)
      : grid_(grid), members_(static_cast<std::size_t>(grid.indexCount())) {}
  bool has(Point point) const { return members_[static_cast<std::size_t>(grid_.indexOf(point))]; }
  void put(Point point, bool member) {
    members_[static_cast<std::size_t>(grid_.indexOf(point))] = member;
  }
  void put(const Body& body, bool member) {
    for (const Point cell : body.cells) put(cell, member);
  }

 private:
  const Grid& grid_;
  std::vector<bool> members_;
};

/// The cluster that holds `seed`, unless it is anchored.
std::optional<Body> looseCluster(const Grid& grid, Point seed, CellSet& seen, Effort& effort) {
  Body cluster{true, {seed}};
  seen.put(seed, true);
  bool anchored = false;
  for (std::size_t next = 0; next < cluster.cells.size(); ++next) {
    effort.spend(1);
    const Point cell = cluster.cells[next];
    if (cell.height == Height(1)) anchored = true;
    for (const Point side :
         {cell.moved(-1, 0), cell.moved(1, 0), cell.moved(0, -1), cell.moved(0, 1)}) {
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
  CellSet seen(grid);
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

bool canFall(const Grid& grid, const Body& body, const CellSet& falling) {
  return std::all_of(body.cells.begin(), body.cells.end(), [&](Point cell) {
    const Point below = cell.moved(0, -1);
    return falling.has(below) || (body.rigid && grid[below] == Cell::Empty);
  });
}

void takeOutStopped(const Grid& grid, std::vector<Body>& bodies, CellSet& falling, Effort& effort) {
  for (bool again = true; again;) {
    for (Body& body : bodies) {
      effort.spend(std::ssize(body.cells));
      if (canFall(grid, body, falling)) continue;
      falling.put(body, false);
      body.cells.clear();
    }
    again = std::erase_if(bodies, [](const Body& body) { return body.cells.empty(); }) > 0;
  }
}

void moveDown(Grid& grid, std::vector<Body>& bodies, CellSet& falling) {
  std::vector<CellContents> lifted;
  for (const Body& body : bodies) {
    falling.put(body, false);
    for (const Point cell : body.cells) {
      lifted.push_back(grid.contents(grid.indexOf(cell)));
      grid.set(cell, Cell::Empty);
    }
  }
  auto next = lifted.begin();
  for (Body& body : bodies) {
    for (Point& cell : body.cells) {
      cell = cell.moved(0, -1);
      grid.put(grid.indexOf(cell), *next++);
    }
    falling.put(body, true);
  }
}

}  // namespace

bool collapse(Grid& grid, const Pulse& pulse) {
  Effort effort(pulse);
  std::vector<Body> bodies = findBodies(grid, effort);
  CellSet falling(grid);
  for (const Body& body : bodies) falling.put(body, true);
  for (bool moved = false;; moved = true) {
    if (pulse) pulse();
    takeOutStopped(grid, bodies, falling, effort);
    if (bodies.empty()) return moved;
    moveDown(grid, bodies, falling);
  }
}

}  // namespace scree::rules

// How loose clusters fall, with the rocks that ride on them.
#include <algorithm>
#include <vector>

#include "engine/rules/rules.hpp"

namespace scree::rules {
namespace {

struct Body {
  Cell material;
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
std::optional<Body> looseCluster(const Grid& grid, Point seed, CellSet& seen) {
  Body cluster{Cell::Mineral, {seed}};
  seen.put(seed, true);
  bool anchored = false;
  for (std::size_t next = 0; next < cluster.cells.size(); ++next) {
    const Point cell = cluster.cells[next];
    if (cell.height == Height(1)) anchored = true;
    for (const Point side :
         {cell.moved(-1, 0), cell.moved(1, 0), cell.moved(0, -1), cell.moved(0, 1)}) {
      if (grid[side] == Cell::Wall) anchored = true;
      if (grid[side] == Cell::Mineral && !seen.has(side)) {
        seen.put(side, true);
        cluster.cells.push_back(side);
      }
    }
  }
  if (anchored) return std::nullopt;
  return cluster;
}

std::vector<Body> findBodies(const Grid& grid) {
  std::vector<Body> bodies;
  CellSet seen(grid);
  for (Height height(1); height <= grid.top(); ++height) {
    for (Column column(1); column <= Column(grid.width()); ++column) {
      const Point at{column, height};
      if (grid[at] == Cell::Rock) bodies.push_back({Cell::Rock, {at}});
      if (grid[at] != Cell::Mineral || seen.has(at)) continue;
      if (std::optional<Body> cluster = looseCluster(grid, at, seen))
        bodies.push_back(std::move(*cluster));
    }
  }
  return bodies;
}

bool canFall(const Grid& grid, const Body& body, const CellSet& falling) {
  return std::all_of(body.cells.begin(), body.cells.end(), [&](Point cell) {
    const Point below = cell.moved(0, -1);
    return falling.has(below) || (body.material == Cell::Mineral && grid[below] == Cell::Empty);
  });
}

void takeOutStopped(const Grid& grid, std::vector<Body>& bodies, CellSet& falling) {
  for (bool again = true; again;) {
    for (Body& body : bodies) {
      if (canFall(grid, body, falling)) continue;
      falling.put(body, false);
      body.cells.clear();
    }
    again = std::erase_if(bodies, [](const Body& body) { return body.cells.empty(); }) > 0;
  }
}

void moveDown(Grid& grid, std::vector<Body>& bodies, CellSet& falling) {
  for (const Body& body : bodies) {
    falling.put(body, false);
    for (const Point cell : body.cells) grid.set(cell, Cell::Empty);
  }
  for (Body& body : bodies) {
    for (Point& cell : body.cells) {
      cell = cell.moved(0, -1);
      grid.set(cell, body.material);
    }
    falling.put(body, true);
  }
}

}  // namespace

bool collapse(Grid& grid, const Pulse& pulse) {
  std::vector<Body> bodies = findBodies(grid);
  CellSet falling(grid);
  for (const Body& body : bodies) falling.put(body, true);
  for (bool moved = false;; moved = true) {
    if (pulse) pulse();
    takeOutStopped(grid, bodies, falling);
    if (bodies.empty()) return moved;
    moveDown(grid, bodies, falling);
  }
}

}  // namespace scree::rules

// How fire spreads, and what a blast reaches.
#include <algorithm>
#include <cstdlib>
#include <set>

#include "engine/rules/parts.hpp"

namespace scree::rules::detail {
namespace {

/// Whether a fixed cell lies on the line between two cells, or is one of a pair that it goes
/// between.
bool isShielded(const Grid& grid, Point middle, Point target) {
  const int across = target.column - middle.column;
  const int up = target.height - middle.height;
  const int steps = std::max(std::abs(across), std::abs(up));
  const auto fixedAt = [&](int columns, int rows) {
    return isFixed(grid[middle.moved(across < 0 ? -columns : columns, up < 0 ? -rows : rows)]);
  };
  for (int step = 1; step <= steps; ++step) {
    if (std::abs(across) == std::abs(up) && fixedAt(step, step - 1) && fixedAt(step - 1, step))
      return true;
    for (const int rounding : {0, steps - 1}) {
      if (fixedAt((std::abs(across) * step + rounding) / steps,
                  (std::abs(up) * step + rounding) / steps))
        return true;
    }
  }
  return isFixed(grid[middle]);
}

/// Shatters what is in reach, and adds what may catch to `lit`.
void shatter(Grid& grid, Point middle, int radius, std::vector<Point>& lit, const Pulse& pulse) {
  const Rect square = Rect{middle, middle}.grown(radius).clipped(grid.bounds());
  for (Height height = square.low.height; height <= square.high.height; ++height) {
    if (pulse) pulse();
    for (Point at{square.low.column, height}; at.column <= square.high.column; ++at.column) {
      if (squaredDistance(middle, at) > Count{radius} * radius) continue;
      const Material& material = grid.materials()[grid[at]];
      if ((!material.burns && material.rubble == Cell::Empty) || isShielded(grid, middle, at))
        continue;
      if (material.burns) {
        lit.push_back(at);
      } else {
        grid.put(grid.indexOf(at), {material.rubble, {}, grid.dye(grid.indexOf(at))});
      }
    }
  }
}

/// Burns the dry cells that are like `first` and joined to it, and returns them.
std::vector<Point> burn(Grid& grid, Point first) {
  const Cell fuel = grid[first];
  std::vector<Point> burnt{first};
  grid.set(first, grid.materials()[fuel].leaves);
  for (std::size_t next = 0; next < burnt.size(); ++next) {
    for (const Point side : cellsBeside(burnt[next])) {
      if (grid[side] != fuel || !canCatch(grid, side)) continue;
      grid.set(side, grid.materials()[fuel].leaves);
      burnt.push_back(side);
    }
  }
  return burnt;
}

/// The cell nearest to the median column and the median height. With a median, a long fuse does not
/// pull the middle out of the keg that it leads to.
Point middleOf(const Grid& grid, std::vector<Point> charge) {
  const auto median = [&](auto coordinate) {
    std::ranges::sort(charge, {}, coordinate);
    return charge[charge.size() / 2].*coordinate;
  };
  const Point middle{median(&Point::column), median(&Point::height)};
  return std::ranges::min(charge, {}, [&](Point cell) {
    return std::pair(squaredDistance(middle, cell), grid.indexOf(cell));
  });
}

void setOff(Grid& grid, const std::vector<Point>& charge, std::vector<Point>& lit,
            Disturbance& events, const Pulse& pulse) {
  const Blast whole{middleOf(grid, charge), reachOfCharge(std::ssize(charge))};
  if (std::ssize(charge) >= Disturbance::leastCharge) events.blasts.push_back(whole);
  shatter(grid, whole.middle, whole.radius, lit, pulse);
  std::set<Index> cells;
  for (const Point cell : charge) cells.insert(grid.indexOf(cell));
  const auto inCharge = [&](Point side) { return cells.contains(grid.indexOf(side)); };
  for (const Point cell : charge) {
    if (!std::ranges::all_of(cellsBeside(cell), inCharge))
      shatter(grid, cell, reachOfOneCell, lit, pulse);
  }
}

}  // namespace

/// A round charge of n cells has a radius of about √n / 2, so 1.5 √n reaches √n past its edge.
int reachOfCharge(Count cells) {
  int reach = 0;
  while (4 * Count{reach + 1} * (reach + 1) <= 9 * cells) ++reach;
  return reachOfOneCell - 1 + reach;
}

void light(Grid& grid, std::vector<Point> cells, Disturbance& events, const Pulse& pulse) {
  const auto isEmpty = [&](Point at) { return grid[at] == Cell::Empty; };
  const auto lightBeside = [&](Point at) {
    std::ranges::copy(cellsBeside(at), std::back_inserter(cells));
  };
  while (!cells.empty()) {
    const Point at = cells.back();
    cells.pop_back();
    if (!canCatch(grid, at)) continue;
    const Cell fuel = grid[at];
    const std::vector<Point> burnt = burn(grid, at);
    for (const Point cell : burnt) {
      lightBeside(cell);
      if (grid.materials().flamesLeap()) forEachOfAFlame(cell, isEmpty, lightBeside);
      if (isRigid(fuel)) events.broken.push_back({grid.indexOf(cell), grid.indexOf(cell) + 1});
    }
    if (grid.materials()[fuel].explodes) setOff(grid, burnt, cells, events, pulse);
    if (pulse) pulse();
  }
}

void blast(Grid& grid, Point middle, int radius, Disturbance& events, const Pulse& pulse) {
  events.blasts.push_back({middle, radius});
  std::vector<Point> lit;
  shatter(grid, middle, radius, lit, pulse);
  light(grid, std::move(lit), events, pulse);
}

}  // namespace scree::rules::detail

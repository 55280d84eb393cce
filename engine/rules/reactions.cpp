// Which cells react, and in what order.
#include <algorithm>

#include "engine/rules/reacting.hpp"

namespace scree::rules::detail {
namespace {

bool reactsWith(const Grid& grid, Cell liquid, Point other) {
  const MaterialTable& materials = grid.materials();
  if (!materials.mayReact(liquid, grid[other])) return false;
  const bool wouldLight =
      materials[liquid].lights && materials.reactionOf(liquid, grid[other]) == nullptr;
  return !wouldLight || canCatch(grid, other);
}

struct PlainWorld {
  Grid& cells;
  Disturbance& events;

  const Grid& grid() const { return cells; }
  void replace(Point at, Cell material, Cause /*cause*/) const { cells.set(at, material); }
  void putIn(Point at, Cell material, Point origin) const {
    detail::putIn(cells, at, {material}, origin);
  }
  void light(Point at) const { detail::light(cells, {at}, events); }
};

}  // namespace

bool canCatch(const Grid& grid, Point at) {
  const MaterialTable& materials = grid.materials();
  const auto wets = [&](Point side) { return materials[grid[side]].wets; };
  return materials[grid[at]].burns &&
         (isLiquid(grid[at]) || std::ranges::none_of(cellsBeside(at), wets));
}

std::optional<Point> partnerOf(const Grid& grid, Point at, Cell liquid) {
  if (reactsWith(grid, liquid, at)) return at;
  for (const Point side : cellsBeside(at)) {
    if (reactsWith(grid, liquid, side)) return side;
  }
  return std::nullopt;
}

bool isSupported(const Grid& grid, Point at) {
  const auto holds = [&](Point side) { return isFixed(grid[side]) || isRigid(grid[side]); };
  return std::ranges::any_of(cellsBeside(at), holds);
}

void react(Grid& grid, Point at, Cell liquid, Point origin, Disturbance& events) {
  reactIn(PlainWorld{grid, events}, at, liquid, origin);
}

bool isReady(const Grid& grid, Point at) {
  return grid.materials().agents().has(grid[at]) && partnerOf(grid, at, grid[at]);
}

bool reactAll(Grid& grid, Disturbance& events, const Pulse& pulse) {
  std::vector<Point> ready;
  for (Height height(1); height <= grid.top(); ++height) {
    if (pulse) pulse();
    for (Point at{Column(1), height}; at.column.value <= grid.width(); ++at.column) {
      if (isReady(grid, at)) ready.push_back(at);
    }
  }
  for (const Point at : ready) {
    if (!isReady(grid, at)) continue;
    const Cell liquid = grid[at];
    grid.set(at, Cell::Empty);
    react(grid, at, liquid, at, events);
  }
  return !ready.empty();
}

}  // namespace scree::rules::detail

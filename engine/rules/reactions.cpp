// Which cells react, and in what order.
#include <algorithm>

#include "engine/rules/reacting.hpp"

namespace scree::rules::detail {
namespace {

bool reactsWith(const Grid& grid, Cell material, Point other) {
  const MaterialTable& materials = grid.materials();
  if (!materials.mayReact(material, grid[other])) return false;
  if (isSolid(material)) return isSolid(grid[other]);
  const bool wouldLight =
      materials[material].lights && materials.reactionOf(material, grid[other]) == nullptr;
  return !wouldLight || canCatch(grid, other);
}

/// Two drops in one cell have no room to leave two things there.
bool reactsInItsOwnCell(const Grid& grid, Cell liquid, Point at) {
  const Reaction* const row = grid.materials().reactionOf(liquid, grid[at]);
  return reactsWith(grid, liquid, at) &&
         (row == nullptr || row->firstBecomes == Product{} || row->secondBecomes == Product{});
}

struct PlainWorld {
  Grid& cells;
  Disturbance& events;

  const Grid& grid() const { return cells; }
  void replace(Point at, CellContents made, Cause /*cause*/) const {
    cells.put(cells.indexOf(at), made);
  }
  void putIn(Point at, CellContents made, Point origin) const {
    detail::putIn(cells, at, made, origin);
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

std::optional<Point> partnerOf(const Grid& grid, Point at, Cell material) {
  if (isLiquid(material) && reactsInItsOwnCell(grid, material, at)) return at;
  for (const Point side : cellsBeside(at)) {
    if (reactsWith(grid, material, side)) return side;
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

void dissolve(Grid& grid, Point at, Cell grain, Point origin, Disturbance& events) {
  reactOnArrival(PlainWorld{grid, events}, at, grain, at, origin);
}

bool isReady(const Grid& grid, Point at) {
  const Cell own = grid[at];
  return grid.materials().stock().leaders().has(own) &&
         std::ranges::any_of(cellsBeside(at), [&](Point side) {
           return grid.materials().leads(own, grid[side]) && reactsWith(grid, own, side);
         });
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
    if (isSolid(grid[at])) {
      reactSolidIn(PlainWorld{grid, events}, at);
      continue;
    }
    const Cell liquid = grid[at];
    grid.set(at, Cell::Empty);
    react(grid, at, liquid, at, events);
  }
  return !ready.empty();
}

}  // namespace scree::rules::detail

// What acid and lava do to what they touch.
#include <algorithm>

#include "engine/rules/reacting.hpp"

namespace scree::rules::detail {
namespace {

bool reactsWith(const Grid& grid, Cell liquid, Point other) {
  const bool lights = traitOf(liquid) == Trait::Molten && burns(grid[other]);
  return lights ? canCatch(grid, other) : mayReact(liquid, grid[other]);
}

class PlainWorld {
 public:
  explicit PlainWorld(Grid& grid) : grid_(grid) {}
  const Grid& grid() const { return grid_; }
  void replace(Point at, Cell material, Cause /*cause*/) { grid_.set(at, material); }
  void putIn(Point at, Cell material, Point origin) {
    detail::putIn(grid_, at, {material}, origin);
  }
  void light(Point at) { detail::light(grid_, {at}); }

 private:
  Grid& grid_;
};

}  // namespace

bool canCatch(const Grid& grid, Point at) {
  const auto wets = [&](Point side) { return traitOf(grid[side]) == Trait::Wets; };
  return burns(grid[at]) && (isLiquid(grid[at]) || std::ranges::none_of(cellsBeside(at), wets));
}

bool lights(const Grid& grid, const Stick& stick, Point hit) {
  return (stick.burning || traitOf(grid[hit]) == Trait::Explodes) && canCatch(grid, hit);
}

std::optional<Point> partnerOf(const Grid& grid, Point at, Cell liquid) {
  if (reactsWith(grid, liquid, at)) return at;
  for (const Point side : cellsBeside(at)) {
    if (reactsWith(grid, liquid, side)) return side;
  }
  return std::nullopt;
}

Cell crustAt(const Grid& grid, Point at) {
  const auto holds = [&](Point side) { return isFixed(grid[side]) || isRigid(grid[side]); };
  return std::ranges::any_of(cellsBeside(at), holds) ? Cell::Mineral : Cell::Rock;
}

void react(Grid& grid, Point at, Cell liquid, Point origin) {
  PlainWorld world(grid);
  reactIn(world, at, liquid, origin);
}

bool isReady(const Grid& grid, Point at) {
  const Trait trait = traitOf(grid[at]);
  return (trait == Trait::Corrodes || trait == Trait::Molten) && partnerOf(grid, at, grid[at]);
}

bool reactAll(Grid& grid, const Pulse& pulse) {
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
    react(grid, at, liquid, at);
  }
  return !ready.empty();
}

}  // namespace scree::rules::detail

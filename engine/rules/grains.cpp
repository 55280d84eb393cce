// How one grain rolls, and the order in which many do.
#include "engine/rules/parts.hpp"
#include "engine/rules/rules.hpp"

namespace scree::rules {

std::optional<Point> step(const Grid& grid, Point rock) {
  const Point below = rock.moved(0, -1);
  if (isOpen(grid[below])) return below;
  if (!grid.materials().shedsGrains(grid[below])) return std::nullopt;
  for (const int side : {-1, 1}) {
    if (isOpen(grid[rock.moved(side, 0)]) && isOpen(grid[rock.moved(side, -1)]))
      return rock.moved(side, -1);
  }
  return std::nullopt;
}

Point detail::restOfGrain(const Grid& grid, Point from) {
  while (const std::optional<Point> next = step(grid, from)) from = *next;
  return from;
}

std::optional<Point> detail::solventOnTheWay(const Grid& grid, Point from, Cell grain) {
  std::optional<Point> last;
  while (const std::optional<Point> next = step(grid, from)) {
    for (const Point at : {from, *next}) {
      if (next->column == from.column && grid.materials().dissolves(grain, grid[at])) last = at;
    }
    from = *next;
  }
  return last;
}

void roll(Grid& grid, Point rock) {
  const CellContents grain = grid.contents(grid.indexOf(rock));
  grid.set(rock, Cell::Empty);
  const Point rest = detail::restOfGrain(grid, rock);
  if (!detail::isOnADrain(grid, rest))
    detail::putIn(grid, rest, isGrain(grain.material) ? grain : CellContents{defaultGrain}, rock);
}

bool avalanche(Grid& grid, const Pulse& pulse) {
  bool moved = false;
  for (Height height(1); height <= grid.top(); ++height) {
    if (pulse) pulse();
    for (Column column(1); column <= Column(grid.width());) {
      const Point at{column, height};
      if (isGrain(grid[at]) && (step(grid, at) || detail::isOnADrain(grid, at))) {
        roll(grid, at);
        moved = true;
        if (pulse) pulse();
        // A rock looks at its own row and the one below, so no lower rock has been freed.
        column = Column(1);
      } else {
        ++column;
      }
    }
  }
  return moved;
}

}  // namespace scree::rules

// How one grain rolls, and the order in which many do.
#include "engine/rules/rules.hpp"

namespace scree::rules {

std::optional<Point> step(const Grid& grid, Point rock) {
  const Point below = rock.moved(0, -1);
  if (grid[below] == Cell::Empty) return below;
  if (!isGrain(grid[below])) return std::nullopt;
  for (const int side : {-1, 1}) {
    if (grid[rock.moved(side, 0)] == Cell::Empty && grid[rock.moved(side, -1)] == Cell::Empty) {
      return rock.moved(side, -1);
    }
  }
  return std::nullopt;
}

void roll(Grid& grid, Point rock) {
  const CellContents grain = grid.contents(grid.indexOf(rock));
  grid.set(rock, Cell::Empty);
  while (const std::optional<Point> next = step(grid, rock)) rock = *next;
  grid.put(grid.indexOf(rock), isGrain(grain.material) ? grain : CellContents{Cell::Rock});
}

bool avalanche(Grid& grid, const Pulse& pulse) {
  bool moved = false;
  for (Height height(1); height <= grid.top(); ++height) {
    if (pulse) pulse();
    for (Column column(1); column <= Column(grid.width());) {
      const Point at{column, height};
      if (isGrain(grid[at]) && step(grid, at)) {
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

#include "engine/skip/open_air.hpp"

#include <algorithm>

#include "engine/world/scan.hpp"

namespace scree {

Index OpenAir::fall(Index from, Count& work) {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  const auto cellAt = [cells](Index at) { return static_cast<unsigned>(cells[at]); };
  Index at = crossStrip(from, work);
  const Index crossed = at;
  while (at > 4 * pitch && ((cellAt(at - pitch) | cellAt(at - 2 * pitch) | cellAt(at - 3 * pitch) |
                             cellAt(at - 4 * pitch)) &
                            classMask) == 0) {
    at -= 4 * pitch;
  }
  while (isOpen(cells[at - pitch])) at -= pitch;
  work += grid_.heightOf(crossed) - grid_.heightOf(at);
  return at;
}

/// Falls from `from` for as long as its whole strip is, or once was, empty.
Index OpenAir::crossStrip(Index from, Count& work) {
  const Point point = grid_.pointOf(from);
  const int height = point.height.value;
  Strip& strip = strips_[stripOf(point.column)];
  if (strip.era != era_ || height > strip.top || height < strip.bottom) {
    const int bottom = lowestClearRow(point);
    work += height + 1 - bottom;
    if (bottom >= height) return from;
    strip = {era_, bottom, height};
  }
  const auto isFull = [&](int row) { return !isOpen(grid_[Point{point.column, Height(row)}]); };
  int low = strip.bottom;
  if (!isFull(low)) return grid_.indexOf({point.column, Height(low)});
  int high = height;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    (isFull(middle) ? low : high) = middle;
  }
  return grid_.indexOf({point.column, Height(high)});
}

/// The row above the first, from `from` down, that has anything in its strip.
int OpenAir::lowestClearRow(Point from) const {
  // A strip may hang over the world's edge, and the outside is not solid.
  constexpr std::uint64_t solids = wordOf(Cell{solidMask});
  const Column first(static_cast<int>(stripOf(from.column)) * stripWidth + 1);
  const Cell* row = grid_.cells() + grid_.indexOf({first, from.height});
  int height = from.height.value;
  for (; height >= 1; --height, row -= grid_.pitch()) {
    std::uint64_t cells = 0;
    for (int at = 0; at < stripWidth; at += wordCells) cells |= wordAt(row + at);
    if ((cells & solids) != 0) break;
  }
  return height + 1;
}

void OpenAir::forget(const Rect& zone) {
  for (std::size_t number = stripOf(zone.low.column); number <= stripOf(zone.high.column);
       ++number) {
    Strip& strip = strips_[number];
    if (strip.top >= zone.low.height.value)
      strip.bottom = std::max(strip.bottom, zone.high.height.value + 1);
  }
}

}  // namespace scree

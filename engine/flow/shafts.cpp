#include "engine/flow/shafts.hpp"

namespace scree::detail {

Index Shafts::fallThroughAir(Index at) {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  const auto isInert = [](Cell cell) {
    return cell == Cell::Empty || cell == Cell::Outside || isFixed(cell);
  };
  const auto isClear = [&](Index cell) {
    return cells[cell] == Cell::Empty && isInert(cells[cell - 1]) && isInert(cells[cell + 1]);
  };
  if (!isClear(at) || cells[at + pitch] != Cell::Empty || !isClear(at - pitch)) return at;

  const Point top = grid_.pointOf(at);
  Stretch& known = air_[static_cast<std::size_t>(top.column.value)];
  Stretch found{top.height.value, top.height.value + 1};
  Count steps = 0;
  for (;; ++steps) {
    if (known.holds(found.low)) found = {known.low, std::max(found.end, known.end)};
    if (!isClear(at - (top.height.value - found.low + 1) * pitch)) break;
    --found.low;
  }
  effort_.spend(steps / 4);
  if (found.end - found.low >= known.end - known.low) known = found;
  return at - (top.height.value - found.low) * pitch;
}

Index Shafts::climb(Index at) {
  const Point bottom = grid_.pointOf(at);
  Stretch& known = liquid_[static_cast<std::size_t>(bottom.column.value)];
  Stretch found{bottom.height.value, bottom.height.value};
  const auto endCell = [&] { return at + (found.end - bottom.height.value) * grid_.pitch(); };
  Count steps = 0;
  for (;; ++found.end, ++steps) {
    if (known.holds(found.end)) found = {std::min(found.low, known.low), known.end};
    if (!isLiquid(grid_[endCell()])) break;
  }
  effort_.spend(steps / 4);
  known = found;
  return endCell();
}

void Shafts::noteChange(Span span) {
  const Point first = grid_.pointOf(span.begin);
  const auto begin = static_cast<std::size_t>(first.column.value);
  const std::size_t end = begin + static_cast<std::size_t>(span.length());
  const int height = first.height.value;
  // A row mostly cuts few stretches, and counting them, which needs no branch, is far quicker.
  const auto anyHolds = [height](std::span<const Stretch> stretches) {
    int holding = 0;
    for (const Stretch& known : stretches)
      holding += static_cast<int>(height >= known.low) & static_cast<int>(height < known.end);
    return holding > 0;
  };
  if (anyHolds(std::span(air_).subspan(begin - 1, end - begin + 2))) {
    for (std::size_t column = begin - 1; column <= end; ++column) cutAir(column, height);
  }
  if (anyHolds(std::span(liquid_).subspan(begin, end - begin))) {
    for (std::size_t column = begin; column < end; ++column) cutLiquid(column, height);
  }
  effort_.spend(span.length() / 16);
}

}  // namespace scree::detail

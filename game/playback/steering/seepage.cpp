#include "game/playback/steering/seepage.hpp"

#include <algorithm>

namespace scree {
namespace {

/// The lowest cell of a storey that holds no grain at rest; one above it, if it is full.
Point surfaceOf(const Grid& grid, Column column, const Storey& storey) {
  Point cell{column, storey.low};
  while (cell.height <= storey.high && isGrain(grid[cell])) cell = cell.moved(0, 1);
  return cell;
}

bool seepOne(Field& field, const Gate& gate, int across, bool onlySpare) {
  Grid& grid = field.grid;
  const Column from = across > 0 ? gate.left : gate.left + 1;
  const Storey source =
      field.gates.storeyNumbered(from, across > 0 ? gate.leftStorey : gate.rightStorey);
  const Storey sink =
      field.gates.storeyNumbered(from + across, across > 0 ? gate.rightStorey : gate.leftStorey);
  if (source.high < source.low || sink.high < sink.low) return false;
  const Point top = surfaceOf(grid, from, source).moved(0, -1);
  Point to = surfaceOf(grid, from + across, sink);
  field.effort.spend(8 + ((top.height - source.low) + (to.height - sink.low)) / 4);
  if (top.height < source.low || (onlySpare && !field.spare(grid.indexOf(top)))) return false;
  to.height = std::max(to.height, std::min(top.height, sink.high));
  while (to.height <= sink.high && !field.open(grid.indexOf(to))) to = to.moved(0, 1);
  if (to.height > sink.high) return false;
  field.add(to,
            {.contents = grid.contents(grid.indexOf(top)), .speed = field.gravity.slidingSpeed()});
  grid.set(top, Cell::Empty);
  field.quotas.add(field.quotas.of(gate), -across);
  return true;
}

}  // namespace

bool seep(Field& field) {
  const std::vector<std::pair<Gate, int>> due = field.quotas.due();
  const auto seepAll = [&](bool onlySpare) {
    bool any = false;
    for (const auto& [gate, quota] : due) {
      constexpr int share = 32;
      for (int grains = 1 + std::abs(quota) / share;
           grains > 0 && seepOne(field, gate, quota > 0 ? 1 : -1, onlySpare); --grains)
        any = true;
    }
    return any;
  };
  // Grains of the final pile are taken last, since that dents it.
  return seepAll(true) || seepAll(false);
}

}  // namespace scree

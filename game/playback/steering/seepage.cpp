#include "game/playback/steering/seepage.hpp"

#include <algorithm>

namespace scree {
namespace {

/// The lowest cell of a segment that holds no grain at rest; or the cell above the segment, if it
/// is full.
Point surfaceOf(const Grid& grid, Column column, const Segment& segment) {
  Point cell{column, segment.low};
  while (cell.height <= segment.high && isGrain(grid[cell])) cell = cell.moved(0, 1);
  return cell;
}

bool seepOne(PictureState& picture, const Opening& opening, int across, bool onlySpare) {
  Grid& grid = picture.grid;
  const Column from = across > 0 ? opening.left : opening.left + 1;
  const Segment source = picture.openings.segmentNumbered(
      from, across > 0 ? opening.leftSegment : opening.rightSegment);
  const Segment sink = picture.openings.segmentNumbered(
      from + across, across > 0 ? opening.rightSegment : opening.leftSegment);
  if (source.high < source.low || sink.high < sink.low) return false;
  const Point top = surfaceOf(grid, from, source).moved(0, -1);
  Point to = surfaceOf(grid, from + across, sink);
  picture.effort.spend(8 + ((top.height - source.low) + (to.height - sink.low)) / 4);
  if (top.height < source.low || (onlySpare && !picture.spare(grid.indexOf(top)))) return false;
  to.height = std::max(to.height, std::min(top.height, sink.high));
  while (to.height <= sink.high && !picture.open(grid.indexOf(to))) to = to.moved(0, 1);
  if (to.height > sink.high) return false;
  picture.add(
      to, {.contents = grid.contents(grid.indexOf(top)), .speed = picture.gravity.slidingSpeed()});
  grid.set(top, Cell::Empty);
  picture.flux.add(picture.flux.of(opening), -across);
  return true;
}

}  // namespace

Count seep(PictureState& picture) {
  const std::vector<std::pair<Opening, int>> due = picture.flux.due();
  const auto seepAll = [&](bool onlySpare) {
    Count seeped = 0;
    for (const auto& [opening, net] : due) {
      constexpr int share = 32;
      for (int grains = 1 + std::abs(net) / share;
           grains > 0 && seepOne(picture, opening, net > 0 ? 1 : -1, onlySpare); --grains)
        ++seeped;
    }
    return seeped;
  };
  // Grains of the final pile are taken last, since that dents it.
  const Count spare = seepAll(true);
  return spare > 0 ? spare : seepAll(false);
}

}  // namespace scree

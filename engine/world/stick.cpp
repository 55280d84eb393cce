#include "engine/world/stick.hpp"

#include <algorithm>

#include "engine/world/scan.hpp"

namespace scree {
namespace {

/// The rigid runs of a disc that begins at `struck`, and has its middle in that row.
std::vector<Span> rigidRunsInReach(const Stick& stick, Point struck, const Grid& grid) {
  const int size = stick.biteSize();
  const int onward = -stepTo(stick.side);
  std::vector<Span> runs;
  for (int up = -(size - 1) / 2; up <= (size - 1) / 2; ++up) {
    // In half cells, since the middle of an even bite lies between two columns.
    int across = size - 1;
    while (across * across + 4 * up * up > size * size) across -= 2;
    const int inset = (size - 1 - across) / 2;
    const Rect row = Rect::between(struck.moved(onward * inset, up),
                                   struck.moved(onward * (size - 1 - inset), up))
                         .clipped(grid.bounds());
    if (row.empty()) continue;
    forEachRun(grid.cells(), grid.rowOf(row, row.low.height), MaterialClass::Rigid,
               [&](Span run) { runs.push_back(run); });
  }
  return runs;
}

/// Those of the sorted `runs` that are joined by their sides to the one that holds `first`.
std::vector<Span> runsJoinedTo(Index first, const std::vector<Span>& runs, Index pitch) {
  std::vector<Span> joined;
  std::vector<bool> taken(runs.size());
  const auto takeAllIn = [&](Span cells) {
    for (auto run = std::ranges::upper_bound(runs, cells.begin, {}, &Span::end);
         run != runs.end() && run->begin < cells.end; ++run) {
      const auto number = static_cast<std::size_t>(run - runs.begin());
      if (!taken[number]) joined.push_back(*run);
      taken[number] = true;
    }
  };
  takeAllIn({first, first + 1});
  for (std::size_t done = 0; done < joined.size();) {
    const Span run = joined[done++];
    takeAllIn(run.shifted(-pitch));
    takeAllIn(run.shifted(pitch));
  }
  std::ranges::sort(joined, {}, &Span::begin);
  return joined;
}

}  // namespace

Point stopOf(const Stick& stick, const Grid& grid) {
  const Span row = grid.rowOf(grid.bounds(), stick.height);
  const auto flyThrough = [&](auto kind) {
    return stick.side == Side::Left ? skipRight(grid.cells(), row, kind)
                                    : skipLeft(grid.cells(), row.end - 1, kind);
  };
  const Index stop =
      stick.stopsAtLiquids() ? flyThrough(Cell::Empty) : flyThrough(MaterialClass::Open);
  return {Column(stop - row.begin + 1), stick.height};
}

detail::Impact detail::impactOf(const Stick& stick, Point stop, Cell struck, bool wet,
                                const Grid& world) {
  using enum Impact::Effect;
  if (struck == Cell::Outside) return {None, stop};
  if (const auto* const bomb = std::get_if<Stick::Bomb>(&stick.kind)) {
    // A blast inside a fixed cell reaches nothing, so it goes off just before, if there is room.
    const Point before = stop.moved(stepTo(stick.side), 0);
    return {Blasts, isFixed(struck) && world.bounds().contains(before) ? before : stop,
            bomb->radius};
  }
  const Material& material = world.materials()[struck];
  const bool sparks = std::holds_alternative<Stick::Torch>(stick.kind) || material.explodes;
  if (sparks && material.burns && !wet) return {Lights, stop};
  return {isRigid(struck) ? Breaks : None, stop};
}

std::vector<Span> detail::biteOf(const Stick& stick, Point struck, const Grid& grid) {
  const Index first = grid.indexOf(struck);
  if (stick.biteSize() == 1) return {{first, first + 1}};
  return runsJoinedTo(first, rigidRunsInReach(stick, struck, grid), grid.pitch());
}

}  // namespace scree

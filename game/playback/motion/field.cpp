#include "game/playback/motion/field.hpp"

#include <algorithm>

namespace scree {

Field::Field(Size size, Pulse pulse)
    : grid(Grid::withTracking(Grid(size))),
      aloft(static_cast<std::size_t>(grid.indexCount()), Use::Sparse),
      rows(static_cast<std::size_t>(size.height) + 1),
      gravity(size),
      effort(std::move(pulse)),
      gates(grid, quotas, [this](Index at) { return doomAt(at) != Doom::None; }) {}

void Field::add(Point cell, Mover mover, Aloft state) {
  mover.column = static_cast<std::uint16_t>(cell.column.value);
  row(cell.height).push_back(mover);
  aloft[grid.indexOf(cell)] = state;
  ++movers;
}

void Field::wake(Index at, Mover mover, Aloft state) {
  mover.contents = grid.contents(at);
  add(grid.pointOf(at), mover, state);
  grid.set(at, Cell::Empty);
}

void Field::wipe(Span span) {
  const Rect rect = grid.rectOf(span);
  dropMovers(rect.low.height, [&](const Mover& mover) {
    return mover.column >= rect.low.column.value && mover.column <= rect.high.column.value;
  });
}

void Field::replaceMovers(const MoverRows& replacements) {
  if (movers > 0) {
    aloft = ZeroedBuffer<Aloft>(aloft.size(), Use::Sparse);
    rows = MoverRows(rows.size());
    movers = 0;
  }
  for (std::size_t height = 1; height < replacements.size(); ++height) {
    for (const Mover& mover : replacements[height]) {
      add(pointAt(mover.column, static_cast<int>(height)), mover,
          mover.across != 0 || mover.idle > 0 ? Aloft::Grounded : Aloft::Falling);
    }
  }
}

void Field::replaceQuotas(const std::vector<std::pair<Gate, int>>& due) {
  if (quotas.gateCount() > 0) gates.forgetQuotas();
  quotas = {};
  for (const auto& [gate, quota] : due) quotas.add(quotas.of(gate), quota);
}

void Field::show(Air& air) const {
  constexpr Count mostToDraw = 1'200'000;
  int side = 1;
  while (movers / (Count{side} * side) > mostToDraw) side *= 2;
  air.grainSide = side;
  air.grains.reserve(static_cast<std::size_t>(movers / (Count{side} * side)));
  const Index pitch = grid.pitch();
  for (int height = side; height <= grid.height(); height += side) {
    for (const Mover& mover : rows[static_cast<std::size_t>(height)]) {
      if ((mover.column & (side - 1)) != 0) continue;
      const Index at = height * pitch + mover.column;
      const auto faces = [&](Index offset, Edge edge) { return open(at + offset) ? edge : 0; };
      const auto lag = static_cast<int>(mover.lag * 127);
      air.grains.push_back(
          {mover.column, static_cast<std::uint16_t>(height), mover.contents,
           static_cast<std::int8_t>(-mover.across * lag),
           static_cast<std::int8_t>(mover.down * lag),
           static_cast<std::uint8_t>(faces(pitch, TopEdge) | faces(1, RightEdge) |
                                     faces(-pitch, BottomEdge) | faces(-1, LeftEdge))});
    }
  }
}

}  // namespace scree

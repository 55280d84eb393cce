#include "game/playback/motion/picture_state.hpp"

namespace scree {

PictureState::PictureState(const Grid& engine, Pulse pulse)
    : result(engine),
      materials(engine.materials()),
      grid(Grid::withTracking(Grid(engine.size(), materials))),
      motion(static_cast<std::size_t>(grid.indexCount()), Use::Sparse),
      rows(static_cast<std::size_t>(grid.height()) + 1),
      gravity(grid.size()),
      effort(std::move(pulse)),
      openings(grid, flux, [this](Index at) { return fireMarkAt(at) != FireMark::None; }) {}

void PictureState::add(Point cell, MovingGrain grain, GrainMotion state) {
  grain.column = static_cast<std::uint16_t>(cell.column.value);
  row(cell.height).push_back(grain);
  motion[grid.indexOf(cell)] = state;
  ++movingGrains;
}

void PictureState::wake(Index at, MovingGrain grain, GrainMotion state) {
  grain.contents = grid.contents(at);
  add(grid.pointOf(at), grain, state);
  grid.set(at, Cell::Empty);
}

void PictureState::wipe(Span span) {
  const Rect rect = grid.rectOf(span);
  removeGrains(rect.low.height, [&](const MovingGrain& grain) {
    return grain.column >= rect.low.column.value && grain.column <= rect.high.column.value;
  });
}

void PictureState::replaceGrains(const GrainRows& replacements) {
  if (movingGrains > 0) {
    motion = ZeroedBuffer<GrainMotion>(motion.size(), Use::Sparse);
    rows = GrainRows(rows.size());
    movingGrains = 0;
  }
  for (std::size_t height = 1; height < replacements.size(); ++height) {
    for (const MovingGrain& grain : replacements[height]) {
      add(pointAt(grain.column, static_cast<int>(height)), grain,
          grain.across != 0 || grain.idle > 0 ? GrainMotion::Sliding : GrainMotion::Falling);
    }
  }
}

void PictureState::replaceFlux(const std::vector<std::pair<Opening, int>>& due) {
  if (flux.openingCount() > 0) openings.forgetFlux();
  flux = {};
  for (const auto& [opening, net] : due) flux.add(flux.of(opening), net);
}

void PictureState::show(Air& air) const {
  constexpr Count mostToDraw = 1'200'000;
  int side = 1;
  while (movingGrains / (Count{side} * side) > mostToDraw) side *= 2;
  air.grainSide = side;
  air.grains.reserve(static_cast<std::size_t>(movingGrains / (Count{side} * side)));
  const Index pitch = grid.pitch();
  for (int height = side; height <= grid.height(); height += side) {
    for (const MovingGrain& grain : rows[static_cast<std::size_t>(height)]) {
      if ((grain.column & (side - 1)) != 0) continue;
      const Index at = height * pitch + grain.column;
      const auto faces = [&](Index offset, Edge edge) { return open(at + offset) ? edge : 0; };
      const auto lag = static_cast<int>(grain.lag * 127);
      air.grains.push_back(
          {grain.column, static_cast<std::uint16_t>(height), grain.contents,
           static_cast<std::int8_t>(-grain.across * lag),
           static_cast<std::int8_t>(grain.down * lag),
           static_cast<std::uint8_t>(faces(pitch, TopEdge) | faces(1, RightEdge) |
                                     faces(-pitch, BottomEdge) | faces(-1, LeftEdge))});
    }
  }
}

}  // namespace scree

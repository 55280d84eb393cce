#include "engine/world/stick.hpp"

#include "engine/world/scan.hpp"

namespace scree {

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

}  // namespace scree

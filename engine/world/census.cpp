#include "engine/world/census.hpp"

#include "engine/world/scan.hpp"

namespace scree::detail {

MaterialSet laterMaterialsIn(const Grid& grid, Effort& effort) {
  constexpr Index piece = 256;
  const Cell* const cells = grid.cells();
  const Span all = grid.everything();
  CellSet found;
  for (Index begin = all.begin; begin < all.end; begin += piece) {
    const Span span{begin, std::min(begin + piece, all.end)};
    ByteVector bits{};
    for (Index at = span.begin; at < span.end; at += vectorBytes) bits |= loadBytes(cells + at);
    effort.spend(1);
    if (!anyByte((bits & ~classMask) != 0)) continue;
    for (Index at = span.begin; at < span.end; at += vectorBytes) {
      const ByteVector some = loadBytes(cells + at);
      if (!anyByte(((some & ~classMask) != 0) & ~found.among(some))) continue;
      for (const Cell cell : std::span(cells + at, vectorBytes)) {
        if (cell != cellOf(classOf(cell), 0)) found.add(cell);
      }
    }
  }
  MaterialSet set;
  for (const Material& row : grid.materials().rows())
    set[static_cast<std::size_t>(row.cell)] = found.has(row.cell);
  return set;
}

MaterialSet materialsIn(const Grid& grid) {
  Effort effort;
  MaterialSet set = laterMaterialsIn(grid, effort);
  for (const Cell cell : {Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock}) {
    set[static_cast<std::size_t>(cell)] =
        findRight(grid.cells(), grid.everything(), cell) < grid.everything().end;
  }
  return set;
}

MaterialSet materialsIn(std::span<const Move> moves) {
  MaterialSet set;
  const auto add = [&](Cell cell) { set.set(static_cast<std::size_t>(cell)); };
  for (const Move& move : moves) {
    if (const auto* const pour = std::get_if<Pour>(&move)) add(pour->material);
    if (const auto* const caught = std::get_if<Catch>(&move)) {
      if (const auto* const act = std::get_if<Shape>(&caught->handiwork->act)) add(act->material);
    }
    if (const Taps* const taps = tapsOf(&move)) {
      for (const Tap& tap : *taps) add(tap.material);
    }
    const std::vector<AnyShape>* const shapes = shapesOf(&move);
    for (const AnyShape& any :
         shapes != nullptr ? std::span(*shapes) : std::span<const AnyShape>()) {
      if (const auto* const shape = std::get_if<Shape>(&any)) add(shape->material);
      if (const auto* const cells = std::get_if<Cells>(&any)) {
        for (const Block::Run& run : cells->block->runs) add(run.contents.material);
      }
    }
  }
  return set;
}

}  // namespace scree::detail

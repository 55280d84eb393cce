#include "game/playback/edits/coverage.hpp"

#include <algorithm>

#include "engine/world/material.hpp"
#include "game/playback/motion/spans.hpp"

namespace scree {
namespace {

/// Keeps the cells for which `stays(Index)` holds.
template <class Test>
void narrow(Coverage& coverage, Effort& effort, Test stays) {
  std::vector<Span> kept;
  for (const Span span : coverage.spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (!stays(at)) {
        coverage.asTheMove = false;
        continue;
      }
      appendCell(kept, at);
    }
    effort.spend(1 + span.length() / 4);
  }
  coverage.spans = std::move(kept);
}

void keepToOneColour(Coverage& coverage, const Flood& flood, const Grid& grid, Effort& effort) {
  const Dye dye = grid.dye(grid.indexOf(flood.seed));
  narrow(coverage, effort, [&](Index at) { return grid.dye(at) == dye; });
  if (coverage.asTheMove) return;
  // Some of that colour may be joined to the seed only by way of another.
  Grid mask(grid.size());
  for (const Span span : coverage.spans) mask.fill(span, Cell::Wall);
  coverage.spans = detail::spansOf({Cell::Wall, flood}, mask, effort);
}

std::vector<Shape> cellByCell(const Shape& shape, const std::vector<Span>& spans, const Grid& grid,
                              const Simulation& simulation, Effort& effort) {
  std::vector<Shape> shapes;
  Block block;
  for (const Span span : spans) {
    effort.spend(1 + span.length());
    if (shape.fire) shapes.push_back(Shape::fireIn(grid.rectOf(span)));
    for (Index at = span.begin; at < span.end && !shape.fire; ++at) {
      const Tint tint =
          isGrain(shape.material)
              ? stratumOf(simulation.tintOf(simulation.ledger().rocksTinted + block.newGrains++))
              : Tint{};
      block.append(grid.pointOf(at), {shape.material, tint, shape.dye});
    }
  }
  if (!block.runs.empty()) shapes.push_back(Shape::of(std::move(block)));
  return shapes;
}

}  // namespace

std::vector<Shape> shapesFor(const Shape& shape, Walls walls, const Simulation& simulation,
                             const Pulse& pulse) {
  Effort effort(pulse);
  const Coverage coverage = coverageOf(shape, walls, simulation.grid(), effort);
  if (coverage.asTheMove) return {shape};
  return cellByCell(shape, coverage.spans, simulation.grid(), simulation, effort);
}

std::vector<Shape> blockFor(const Shape& shape, Walls walls, const Grid& picture,
                            const Simulation& simulation, const Pulse& pulse) {
  Effort effort(pulse);
  return cellByCell(shape, coverageOf(shape, walls, picture, effort).spans, picture, simulation,
                    effort);
}

Coverage coverageOf(const Shape& shape, Walls walls, const Grid& grid, Effort& effort) {
  Coverage coverage{detail::spansOf(shape, grid, effort)};
  if (const auto* const stroke = std::get_if<Stroke>(&shape.area)) {
    coverage.asTheMove = std::ranges::all_of(
        stroke->points, [&](Point point) { return grid.bounds().contains(point); });
  }
  if (!shape.paints() || shape.block) return coverage;
  if (const auto* const flood = std::get_if<Flood>(&shape.area)) {
    if (isSolid(grid[flood->seed])) keepToOneColour(coverage, *flood, grid, effort);
  } else if (walls == Walls::Spared && canBePoured(shape.material)) {
    narrow(coverage, effort, [&](Index at) { return !isFixed(grid[at]); });
  }
  return coverage;
}

}  // namespace scree

#include "game/playback/edits/coverage.hpp"

#include <algorithm>

#include "game/playback/motion/spans.hpp"

namespace scree {
namespace {

/// Keeps the cells for which `stays(Index)` holds.
template <class Test>
void narrow(Coverage& coverage, Effort& effort, Test stays) {
  std::vector<Span> kept;
  for (const Span span : coverage.spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (stays(at)) {
        appendCell(kept, at);
      } else {
        coverage.asTheMove = false;
      }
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
  for (const Span span : coverage.spans) mask.fill(span, defaultGrain);
  coverage.spans = detail::spansOf({defaultGrain, flood}, mask, effort);
}

/// `shape` is a `Shape` or a `Fire`.
std::vector<AnyShape> cellByCell(const AnyShape& shape, const std::vector<Span>& spans,
                                 const Grid& grid, const Simulation& simulation, Effort& effort) {
  std::vector<AnyShape> shapes;
  Block block;
  const auto* const paint = std::get_if<Shape>(&shape);
  for (const Span span : spans) {
    effort.spend(1 + span.length());
    if (paint == nullptr) shapes.emplace_back(Fire{grid.rectOf(span)});
    for (Index at = span.begin; at < span.end && paint != nullptr; ++at) {
      const Tint tint =
          isGrain(paint->material)
              ? stratumOf(simulation.tintOf(simulation.ledger().rocksTinted + block.newGrains++))
              : Tint{};
      block.append(grid.pointOf(at), {paint->material, tint, paint->dye});
    }
  }
  if (!block.runs.empty()) shapes.emplace_back(Cells::of(std::move(block)));
  return shapes;
}

}  // namespace

std::vector<AnyShape> shapesFor(const AnyShape& shape, Walls walls, const Simulation& simulation,
                                const Pulse& pulse) {
  Effort effort(pulse);
  const Coverage coverage = coverageOf(shape, walls, simulation.grid(), effort);
  if (coverage.asTheMove) return {shape};
  return cellByCell(shape, coverage.spans, simulation.grid(), simulation, effort);
}

std::vector<AnyShape> blockFor(const AnyShape& shape, Walls walls, const Grid& picture,
                               const Simulation& simulation, const Pulse& pulse) {
  Effort effort(pulse);
  return cellByCell(shape, coverageOf(shape, walls, picture, effort).spans, picture, simulation,
                    effort);
}

Coverage coverageOf(const AnyShape& shape, Walls walls, const Grid& grid, Effort& effort) {
  Coverage coverage{detail::spansOf(shape, grid, effort)};
  if (const auto* const stroke = std::get_if<Stroke>(areaOf(shape))) {
    coverage.asTheMove = std::ranges::all_of(
        stroke->points, [&](Point point) { return grid.bounds().contains(point); });
  }
  const auto* const paint = std::get_if<Shape>(&shape);
  if (paint == nullptr) return coverage;
  if (const auto* const flood = std::get_if<Flood>(&paint->area)) {
    if (isSolid(grid[flood->seed])) keepToOneColour(coverage, *flood, grid, effort);
  } else if (walls == Walls::Spared && canBePoured(paint->material)) {
    narrow(coverage, effort, [&](Index at) { return !isFixed(grid[at]); });
  }
  return coverage;
}

}  // namespace scree

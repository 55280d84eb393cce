#include "game/view/regions.hpp"

namespace scree {
namespace {

/// Calls `visit(Span)` with each part of `span` that none of the sorted `spans` covers.
template <class Visit>
void forEachUncovered(Span span, std::span<const Span> spans, Visit visit) {
  for (auto other = std::ranges::upper_bound(spans, span.begin, {}, &Span::end);
       other != spans.end() && other->begin < span.end; ++other) {
    if (other->begin > span.begin) visit(Span{span.begin, other->begin});
    span.begin = other->end;
  }
  if (span.length() > 0) visit(span);
}

void outline(Canvas& canvas, const Camera& camera, const Grid& grid, Span span,
             std::span<const Span> spans, const RegionStyle& style) {
  const int line = hairline(camera);
  const Box box = camera.boxOf(grid.rectOf(span));
  canvas.fill({box.low, {box.low.x + line, box.high.y}}, style.colour, style.outline);
  canvas.fill({{box.high.x - line, box.low.y}, box.high}, style.colour, style.outline);
  for (const Index offset : {grid.pitch(), -grid.pitch()}) {
    forEachUncovered(span.shifted(offset), spans, [&](Span open) {
      const Box edge = camera.boxOf(grid.rectOf(open.shifted(-offset)));
      const int top = offset > 0 ? edge.low.y : edge.high.y - line;
      canvas.fill({{edge.low.x, top}, {edge.high.x, top + line}}, style.colour, style.outline);
    });
  }
}

std::span<const Span> touching(std::span<const Span> spans, Span cells) {
  const auto first = std::ranges::upper_bound(spans, cells.begin, {}, &Span::end);
  return {first, std::ranges::lower_bound(first, spans.end(), cells.end, {}, &Span::begin)};
}

}  // namespace

void paintRegion(Canvas& canvas, const Camera& camera, const Grid& grid,
                 std::span<const Span> spans, const RegionStyle& style) {
  const Rect seen = camera.visible();
  if (seen.empty()) return;
  const std::span inView = touching(spans, {grid.indexOf(seen.low), grid.indexOf(seen.high) + 1});
  if (inView.empty()) return;
  // From afar, a pixel shows one cell; so the work is bounded by the canvas, whatever the region.
  const auto cellsInAPixel = static_cast<Index>(1 / camera.zoom());
  for (Height height = grid.heightOf(inView.front().begin);
       height <= grid.heightOf(inView.back().begin); ++height) {
    if (camera.pixelsFor(height.value) == camera.pixelsFor(height.value - 1)) continue;
    Index washedTo = 0;
    for (const Span span : touching(inView, grid.rowOf(seen, height))) {
      if (span.end < washedTo + cellsInAPixel) continue;
      washedTo = span.end;
      const Box box = camera.boxOf(grid.rectOf(span));
      style.hatched ? canvas.hatch(box, style.colour, style.wash)
                    : canvas.fill(box, style.colour, style.wash);
    }
  }
  // Too many outlines would hide the shape.
  constexpr std::size_t mostOutlined = 20'000;
  if (style.outline == 0 || inView.size() >= mostOutlined) return;
  for (const Span span : inView) outline(canvas, camera, grid, span, spans, style);
}

}  // namespace scree

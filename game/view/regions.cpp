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

}  // namespace

void paintRegion(Canvas& canvas, const Camera& camera, const Grid& grid,
                 std::span<const Span> spans, const RegionStyle& style) {
  const Rect seen = camera.visible();
  if (seen.empty()) return;
  const auto first = std::ranges::upper_bound(spans, grid.indexOf(seen.low), {}, &Span::end);
  const auto last = std::ranges::upper_bound(spans, grid.indexOf(seen.high), {}, &Span::begin);
  const int line = hairline(camera);
  // From afar, a row of pixels shows one row of cells; and too many outlines would hide the shape.
  const bool outlined = style.outline > 0 && last - first < 20'000;
  for (auto span = first; span < last; ++span) {
    const Rect row = grid.rectOf(*span);
    const Box box = camera.boxOf(row);
    if (camera.pixelsFor(row.low.height.value) != camera.pixelsFor(row.low.height.value - 1)) {
      if (style.hatched) {
        canvas.hatch(box, style.colour, style.wash);
      } else {
        canvas.fill(box, style.colour, style.wash);
      }
    }
    if (!outlined) continue;
    canvas.fill({box.low, {box.low.x + line, box.high.y}}, style.colour, style.outline);
    canvas.fill({{box.high.x - line, box.low.y}, box.high}, style.colour, style.outline);
    for (const Index offset : {grid.pitch(), -grid.pitch()}) {
      forEachUncovered(span->shifted(offset), spans, [&](Span open) {
        const Box edge = camera.boxOf(grid.rectOf(open.shifted(-offset)));
        const int top = offset > 0 ? edge.low.y : edge.high.y - line;
        canvas.fill({{edge.low.x, top}, {edge.high.x, top + line}}, style.colour, style.outline);
      });
    }
  }
}

Colour colourOf(GoalKind kind) {
  constexpr std::array colours{palette::gold, Colour{0x9FFFF4}, Colour{0xFF7C96}, palette::keep};
  return colours[static_cast<std::size_t>(kind)];
}

Colour colourOf(Cell material) {
  constexpr std::array colours{palette::refusal, palette::wall, palette::mineral, palette::rock};
  return colours.at(static_cast<std::size_t>(material));
}

void paintSpout(Canvas& canvas, const Camera& camera, Point spout) {
  const Box box = camera.boxOf({spout, spout});
  const glm::vec2 tip = glm::vec2(box.low + box.high) / 2.0F;
  const float size = static_cast<float>(camera.canvas().y) / 70;
  canvas.puff(tip, 3 * size, palette::rock, 90);
  for (const float rise : {0.0F, 0.9F * size}) {
    for (const float side : {-size, size})
      canvas.line(tip - glm::vec2(0, rise), tip - glm::vec2(side, size + rise), size / 3,
                  palette::gold);
  }
}

void paintPuzzle(Canvas& canvas, const Camera& camera, const Referee& referee, const Grid& shown) {
  const Puzzle& puzzle = referee.puzzle();
  for (std::size_t goal = 0; goal < puzzle.goals.size(); ++goal) {
    const GoalKind kind = puzzle.goals[goal].kind;
    const bool met = referee.progress(goal, shown).met();
    RegionStyle style{colourOf(kind), kind == GoalKind::Clear ? 150U : 44U, 240,
                      kind == GoalKind::Clear};
    if (kind == GoalKind::Keep) {
      style = {met ? palette::keep : palette::refusal, 120, 256};
    } else if (met) {
      style = {palette::success, 26, 240};
    }
    paintRegion(canvas, camera, shown, referee.cellsOf(goal), style);
  }
  for (const Point spout : puzzle.budget.spouts) paintSpout(canvas, camera, spout);
}

}  // namespace scree

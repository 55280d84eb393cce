#include "game/ui/aim_marks.hpp"

#include "game/view/airborne.hpp"
#include "game/view/regions.hpp"

namespace scree {
namespace {

void circle(Canvas& canvas, const Camera& camera, Point cell, Colour colour, float size = 1) {
  const auto line = static_cast<float>(hairline(camera));
  const float radius = (static_cast<float>(camera.zoom()) * 0.72F + 4 * line) * size;
  canvas.ring(camera.toPixel(centreOf(cell)), radius, 3.5F * line, 0x080A16, 150);
  canvas.ring(camera.toPixel(centreOf(cell)), radius, 1.7F * line, colour);
}

void paintStickLine(Canvas& canvas, const Camera& camera, const Grid& grid, const Stick& stick,
                    Colour colour, unsigned weight) {
  const Point stop = stopOf(stick, grid);
  const bool fromLeft = stick.side == Side::Left;
  const glm::ivec2 edge = camera.toPixel({fromLeft ? 0 : grid.width(), stick.height.value - 0.5});
  const Box struck = camera.boxOf({stop, stop});
  const int line = hairline(camera);
  const int from = std::max(0, fromLeft ? edge.x : struck.high.x);
  const int to = std::min(canvas.size().x, fromLeft ? struck.low.x : edge.x);
  canvas.fill({{from, struck.low.y}, {to, struck.high.y}}, colour, 20);
  for (int x = from; x < to; x += 10 * line) {
    canvas.fill({{x, edge.y - line / 2}, {std::min(to, x + 6 * line), edge.y - line / 2 + line}},
                colour, weight);
  }
  const float half = stickLength(camera) / 2 + 6;
  const float waiting = static_cast<float>(edge.x) + (fromLeft ? -half : half);
  paintStick(canvas, camera,
             {std::clamp(waiting, half, std::max(half, static_cast<float>(canvas.size().x) - half)),
              edge.y},
             fromLeft ? 0 : 3.14F);
  if (grid[stop] == Cell::Outside) return;
  if (grid[stop] == Cell::Mineral) canvas.fill(struck, 0xFFFFFF);
  circle(canvas, camera, stop, grid[stop] == Cell::Mineral ? colour : palette::refusal);
}

void paintPourLine(Canvas& canvas, const Desk& desk) {
  const Camera& camera = desk.camera;
  const Grid& grid = desk.game.session().grid();
  const Pour pour = desk.hand.aimedPour();
  const Point source = pour.source(0);
  const bool blocked = grid[source] != Cell::Empty;
  if (pour.width() > 1)
    canvas.frame(camera.boxOf({{pour.first, pour.height}, {pour.last, pour.height}}),
                 hairline(camera), palette::rock);
  circle(canvas, camera, source, blocked ? palette::refusal : palette::rock, 0.8F);
  if (blocked || !desk.previews() || desk.hand.holding()) return;
  const std::vector<Point> path = pathOfRock(grid, source);
  const int apart = std::max(1, static_cast<int>(std::ceil(6 * hairline(camera) / camera.zoom())));
  for (const Point cell : path) {
    const glm::vec2 pixel = camera.toPixel(centreOf(cell));
    if (cell.height.value % apart == 0)
      canvas.line(pixel, pixel,
                  std::max(1.6F * static_cast<float>(hairline(camera)),
                           static_cast<float>(camera.zoom()) / 5),
                  palette::light, 190);
  }
  canvas.fill(camera.boxOf({path.back(), path.back()}), palette::light, 200);
  circle(canvas, camera, path.back(), palette::light, 0.7F);
}

void paintPending(Canvas& canvas, const Desk& desk) {
  const Grid& grid = desk.game.stage().resting;
  Shape shape = desk.hand.pendingShape();
  const bool flood = std::holds_alternative<Flood>(shape.area);
  if (flood) shape.area = Rect{desk.hand.cell(), desk.hand.cell()};
  const Colour colour = desk.hand.builds() ? colourOf(shape.material) : palette::gold;
  paintRegion(canvas, desk.camera, grid, spansOf(shape, grid),
              {colour, desk.hand.holding() ? 150U : 50U, 256});
  if (!desk.hand.holding() && std::holds_alternative<Rect>(shape.area))
    circle(canvas, desk.camera, desk.hand.cell(), colour);
}

}  // namespace

void paintGoals(Canvas& canvas, const Desk& desk) {
  const Grid& grid = desk.game.stage().resting;
  const std::optional<Puzzle>& draft = desk.game.session().level().puzzle;
  if (const Attempt* const attempt = desk.game.attempt()) {
    paintPuzzle(canvas, desk.camera, attempt->referee(), grid);
  } else if (draft) {
    for (const Goal& goal : draft->goals) {
      for (const Rect& cells : goal.cells)
        paintRegion(canvas, desk.camera, grid, spansOf({Cell::Empty, cells}, grid),
                    {colourOf(goal.kind), 50, 240});
    }
    for (const Point spout : draft->budget.spouts) paintSpout(canvas, desk.camera, spout);
  }
}

void paintAim(Canvas& canvas, const Desk& desk) {
  const Camera& camera = desk.camera;
  const Grid& grid = desk.game.session().grid();
  if (const Attempt* const attempt = desk.game.attempt()) {
    if (attempt->won()) return;
    if (const std::optional<Move>& hint = attempt->hint()) {
      if (const auto* const stick = std::get_if<Stick>(&*hint))
        paintStickLine(canvas, camera, grid, *stick, palette::gold, 256);
      if (const auto* const pour = std::get_if<Pour>(&*hint))
        circle(canvas, camera, pour->source(0), palette::gold, 1.8F);
    }
  }
  if (!desk.aiming) return;
  if (const Previewer::Preview* const preview = desk.previewer.preview()) {
    paintRegion(canvas, camera, grid, preview->falling, {0xFFFFFF, 70, 200});
    paintRegion(canvas, camera, grid, preview->minerals, {palette::mineral, 52, 150});
    paintRegion(canvas, camera, grid, preview->rocks, {palette::rock, 70, 150});
  }
  if (desk.hand.tool == Tool::Stick) {
    paintStickLine(canvas, camera, grid, desk.hand.aimedStick(), palette::light, 170);
  } else if (desk.hand.tool == Tool::Pour) {
    paintPourLine(canvas, desk);
  } else {
    paintPending(canvas, desk);
  }
  if (desk.keyboardCursor)
    canvas.frame(camera.boxOf({desk.hand.cell(), desk.hand.cell()}).grown(3), 2 * hairline(camera),
                 palette::gold);
}

}  // namespace scree

#include <numbers>

#include "engine/session/foresight.hpp"
#include "engine/world/match.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/ui/overlays/overlays.hpp"
#include "game/view/airborne.hpp"
#include "game/view/ghost.hpp"
#include "game/view/regions.hpp"
#include "game/view/sketch.hpp"
#include "game/view/tap_marks.hpp"

namespace scree {
namespace {

void circle(Canvas& canvas, const Camera& camera, Point cell, Colour colour, float size = 1) {
  const auto line = static_cast<float>(hairline(camera));
  const float radius = (static_cast<float>(camera.zoom()) * 0.72F + 4 * line) * size;
  canvas.ring(camera.toPixel(centreOf(cell)), radius, 3.5F * line, 0x080A16, 150);
  canvas.ring(camera.toPixel(centreOf(cell)), radius, 1.7F * line, colour);
}

/// In short lines, since a ring costs its whole square, which may be larger than the canvas.
void paintBlastRing(Canvas& canvas, const Camera& camera, const Blast& blast, Colour colour,
                    unsigned weight) {
  const double radius = blast.radius * camera.zoom();
  const int dashes = std::clamp(static_cast<int>(radius / 2), 12, 4096);
  const auto pixelAt = [&](double dash) {
    const double angle = 2 * std::numbers::pi * dash / dashes;
    return camera.toPixel(centreOf(blast.middle)) +
           radius * glm::dvec2(std::cos(angle), std::sin(angle));
  };
  for (int dash = 0; dash < dashes; ++dash)
    canvas.line(pixelAt(dash), pixelAt(dash + 0.6), static_cast<float>(hairline(camera)), colour,
                weight);
}

/// Where a stick would stop, and at what. In a sandbox, all that is in the air counts.
std::pair<Point, Cell> targetOf(const Stick& stick, const Game& game) {
  const Grid& grid = game.gridToActOn();
  const Stage& stage = game.stage();
  const Point resting = stopOf(stick, grid);
  std::pair target(resting, grid[resting]);
  if (game.state().attempt) return target;
  const auto meet = [&](Point cell, Cell material) {
    const bool nearer = (cell.column < target.first.column) == (stick.side == Side::Left);
    if (nearer && material != Cell::Outside) target = {cell, material};
  };
  if (stage.lifted)
    meet(stopOf(stick, *stage.lifted), (*stage.lifted)[stopOf(stick, *stage.lifted)]);
  for (const Grain& grain :
       std::ranges::equal_range(stage.grains, stick.height.value, {}, &Grain::height))
    meet(grain.cell(), grain.contents.material);
  return target;
}

void paintBite(Canvas& canvas, const Game& game, const Stick& stick, Point stop) {
  const Camera& camera = game.world().camera;
  const std::optional<Grid>& lifted = game.stage().lifted;
  const Grid& grid = lifted && isRigid((*lifted)[stop]) ? *lifted : game.gridToActOn();
  if (stick.biteSize() > 1)
    paintRegion(canvas, camera, grid, detail::biteOf(stick, stop, grid), {0xFFFFFF, 190, 256});
  canvas.fill(camera.boxOf({stop, stop}), 0xFFFFFF);
}

void paintStickLine(Canvas& canvas, const Game& game, const Stick& stick, Colour colour,
                    unsigned weight) {
  const Camera& camera = game.world().camera;
  const auto [stop, met] = targetOf(stick, game);
  const bool fromLeft = stick.side == Side::Left;
  const glm::ivec2 edge =
      camera.toPixel({fromLeft ? 0 : camera.world().width, stick.height.value - 0.5});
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
  const glm::vec2 middle(
      std::clamp(waiting, half, std::max(half, static_cast<float>(canvas.size().x) - half)),
      edge.y);
  paintStick(canvas, camera, middle, fromLeft ? 0 : 3.14F, stick.kind);
  paintStickHead(canvas, camera, middle + glm::vec2(fromLeft ? half - 6 : 6 - half, 0), stick.kind);
  if (met == Cell::Outside) return;
  if (isRigid(met)) paintBite(canvas, game, stick, stop);
  const bool matters = detail::impactOf(stick, stop, met, false, game.gridToActOn()).effect !=
                       detail::Impact::Effect::None;
  circle(canvas, camera, stop, matters ? colour : palette::refusal);
  if (const auto* const bomb = std::get_if<Stick::Bomb>(&stick.kind))
    paintBlastRing(canvas, camera, {stop, bomb->radius}, colour, 120);
}

void paintBombAim(Canvas& canvas, const Game& game, const Blast& blast) {
  const Camera& camera = game.world().camera;
  // A blast inside a fixed cell reaches nothing.
  const Colour colour =
      isFixed(game.gridToActOn()[blast.middle]) ? palette::refusal : palette::light;
  paintBlastRing(canvas, camera, blast, colour, 220);
  paintStickHead(canvas, camera, camera.toPixel(centreOf(blast.middle)), Stick::Bomb{blast.radius});
}

void paintPourLine(Canvas& canvas, const Game& game, const Toolbox& toolbox, bool previews) {
  const Camera& camera = game.world().camera;
  const Grid& grid = game.gridToActOn();
  const Pour pour = toolbox.aimedPour();
  const Point source = pour.source(0);
  const bool blocked = !isOpen(grid[source]);
  const Colour colour = toolbox.looks().colourOf(pour.material, pour.dye);
  if (pour.width() > 1)
    canvas.frame(camera.boxOf({{pour.first, pour.height}, {pour.last, pour.height}}),
                 hairline(camera), colour);
  circle(canvas, camera, source, blocked ? palette::refusal : colour, 0.8F);
  if (blocked || isLiquid(pour.material) || !previews || toolbox.pressed()) return;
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

void paintPending(Canvas& canvas, const Game& game, const Toolbox& toolbox) {
  const Grid& grid = game.stage().resting;
  if (toolbox.drawsLive()) {
    const Shape tip{Cell::Empty, Stroke{toolbox.brushSize, {toolbox.cell()}}};
    return paintRegion(canvas, game.world().camera, grid, spansOf(tip, grid),
                       {palette::light, 0, 170});
  }
  const Area area = toolbox.pendingArea();
  const AnyShape any = toolbox.shapeOver(area);
  const auto* const shape = std::get_if<Shape>(&any);
  const Colour colour = toolbox.holds(ToolKind::Brush) && shape != nullptr
                            ? toolbox.looks().colourOf(shape->material, shape->dye)
                            : toolbox.tool().colour;
  paintRegion(canvas, game.world().camera, grid, toolbox.pendingCells(),
              {colour, toolbox.pressed() ? 150U : 50U, 256});
  if (!toolbox.pressed() && !std::holds_alternative<Stroke>(area))
    circle(canvas, game.world().camera, toolbox.cell(), colour);
}

void paintTapAim(Canvas& canvas, const Game& game, const Toolbox& toolbox) {
  const Camera& camera = game.world().camera;
  const Taps& taps = game.stage().taps;
  const std::optional<std::size_t> pointed = toolbox.pointedTap();
  if (!pointed) return paintTap(canvas, camera, toolbox.looks(), toolbox.aimedTap(), 130);
  if (*pointed < taps.size())
    canvas.frame(boxOf(taps[*pointed], camera).grown(3), hairline(camera), palette::light);
}

void paintSelection(Canvas& canvas, const Game& game, const Toolbox& toolbox) {
  const Camera& camera = game.world().camera;
  const Selection& selection = toolbox.selection;
  const auto outline = [&](const Rect& rect, Colour colour) {
    canvas.frame(camera.boxOf(rect).grown(2 * hairline(camera)), 3 * hairline(camera), 0x080A16,
                 150);
    canvas.frame(camera.boxOf(rect).grown(hairline(camera)), hairline(camera), colour);
  };
  if (const std::optional<Rect>& area = selection.area()) outline(*area, palette::gold);
  if (selection.held() == nullptr || !toolbox.aiming) return;
  const Rect place = selection.placeOfHeld(toolbox.cell());
  paintGhost(canvas, camera, *selection.held(), place.low);
  outline(place, palette::light);
}

void paintHint(Canvas& canvas, const Game& game, const Move& hint) {
  const Camera& camera = game.world().camera;
  detail::match(
      hint, [&](const Stick& stick) { paintStickLine(canvas, game, stick, palette::gold, 256); },
      [&](const Pour& pour) { circle(canvas, camera, pour.source(0), palette::gold, 1.8F); },
      [](const TapRun&) {},
      [&](const Paint& drawing) { paintHintedStrokes(canvas, game, drawing); },
      [](const NewRules&) {});
}

}  // namespace

void paintGoals(Canvas& canvas, const Game& game) {
  const WorldState& state = game.state();
  const std::optional<Puzzle>& puzzle = state.text().puzzle;
  if (!puzzle) return;
  paintPuzzle(canvas, game.world().camera, *state.goals, puzzle->budget, game.stage());
  if (state.isPlayedWithInk()) paintComingSources(canvas, game);
}

void paintAim(Canvas& canvas, const Game& game, const Toolbox& toolbox, bool previews) {
  const Camera& camera = game.world().camera;
  const Grid& grid = game.gridToActOn();
  const WorldState& state = game.state();
  if (!state.opened || game.progress()) return;
  if (state.isDrawnOn()) paintDraggedCells(canvas, game, toolbox);
  const LiveEnding& live = game.world().ending;
  // One that has fallen behind the hand is fainter.
  constexpr Count fewFrames = 15;
  if (const FinalState* const ending = live.shown(); ending != nullptr && ending->grid)
    paintEnding(canvas, camera, game.stage(), *ending->grid,
                live.framesBehind() < fewFrames ? 256 : 130);
  if (state.isDrawnOn()) paintDrawing(canvas, game, toolbox);
  if (const std::optional<Move>& hint = game.world().hints.move()) paintHint(canvas, game, *hint);
  paintSelection(canvas, game, toolbox);
  if (!toolbox.aiming || toolbox.tracing ||
      (state.attempt && state.attempt->won && !state.isDrawnOn()))
    return;
  const Previewer::Preview* const preview = game.world().previewer.preview();
  const bool showsTap = isLiquid(toolbox.poured()) && !toolbox.pointedTap() && previews;
  if (preview != nullptr && (showsTap || !toolbox.holds(ToolKind::Tap))) {
    paintRegion(canvas, camera, grid, preview->burning, {0xFF7A2E, 120, 230, true});
    paintRegion(canvas, camera, grid, preview->falling, {0xFFFFFF, 70, 200});
    for (const auto& [material, spans] : preview->arriving)
      paintRegion(canvas, camera, grid, spans,
                  {toolbox.looks()[material].colour, isGrain(material) ? 70U : 52U, 150});
  }
  if (toolbox.holds(ToolKind::Stick)) {
    paintStickLine(canvas, game, toolbox.aimedStick(), palette::light, 170);
  } else if (toolbox.holds(ToolKind::Blast)) {
    paintBombAim(canvas, game, toolbox.aimedBlast());
  } else if (toolbox.holds(ToolKind::Pour)) {
    paintPourLine(canvas, game, toolbox, previews);
  } else if (toolbox.holds(ToolKind::Tap)) {
    paintTapAim(canvas, game, toolbox);
  } else if (!toolbox.holds(ToolKind::Select) && !toolbox.holds(ToolKind::Pen)) {
    paintPending(canvas, game, toolbox);
  }
  if (toolbox.keyboardCursor)
    canvas.frame(camera.boxOf({toolbox.cell(), toolbox.cell()}).grown(3), 2 * hairline(camera),
                 palette::gold);
}

}  // namespace scree

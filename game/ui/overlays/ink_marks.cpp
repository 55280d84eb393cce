// The strokes of a puzzle with ink, and what the pen is about to do to them.
#include "engine/puzzle/ink.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/ui/overlays/overlays.hpp"
#include "game/view/regions.hpp"
#include "game/view/tap_marks.hpp"

namespace scree {
namespace {

void paintInked(Canvas& canvas, const Game& game, const Inking& inking, const RegionStyle& style) {
  std::vector<Span> spans;
  for (const auto& [at, material] : inking.cells) {
    if (spans.empty() || spans.back().end != at) spans.push_back({at, at});
    ++spans.back().end;
  }
  paintRegion(canvas, game.world().camera, game.stage().resting, spans, style);
}

Inking inkingIn(const Game& game, const Paint& drawing) {
  const AttemptState& attempt = *game.state().attempt;
  return inkingOf(drawing, *attempt.board, attempt.budget);
}

/// The stage shows the drawing as it was before the drag, so the cells that differ are painted
/// over.
void paintOverTheStage(Canvas& canvas, const Game& game, const Inking& dragged,
                       const Looks& looks) {
  const Grid& board = *game.state().attempt->board;
  const Inking shown = inkingIn(game, game.state().attempt->drawing());
  const auto paintOver = [&](Index at, Cell material) {
    constexpr Colour sky = 0x161C38;
    canvas.fill(game.world().camera.boxOf(board.rectOf({at, at + 1})),
                material == Cell::Empty ? sky : looks.colourOf(material, board.dye(at)), 240);
  };
  for (const auto& [at, material] : shown.cells) {
    if (!dragged.cells.contains(at)) paintOver(at, board[at]);
  }
  for (const auto& [at, material] : dragged.cells) {
    if (game.stage().resting[at] != material) paintOver(at, material);
  }
}

void paintPointedStroke(Canvas& canvas, const Game& game, const AnyShape& stroke, Nib nib) {
  const Colour colour = nib == Nib::Rubber ? palette::refusal : palette::light;
  paintInked(canvas, game, inkingIn(game, {{stroke}}), {colour, 130, 256});
}

void paintHandles(Canvas& canvas, const Camera& camera, const Paint& drawing) {
  const auto line = static_cast<float>(hairline(camera));
  for (const AnyShape& shape : drawing.shapes) {
    const auto* const stroke = std::get_if<Stroke>(areaOf(shape));
    for (const Point corner :
         stroke != nullptr ? std::span(stroke->points) : std::span<const Point>())
      canvas.ring(camera.toPixel(centreOf(corner)), 7 * line, 1.5F * line, palette::light, 220);
  }
}

}  // namespace

void paintComingSources(Canvas& canvas, const Game& game) {
  const WorldState& state = game.state();
  const Looks& looks = looksOf(state.materials());
  const Count last = std::min(state.end().move, state.position.move + Count{mostSpoutsShown});
  for (Count number = std::max<Count>(0, state.position.move); number < last; ++number) {
    const Move& move = (*state.moves)[static_cast<std::size_t>(number)];
    Taps taps = tapsOf(&move) != nullptr ? *tapsOf(&move) : Taps();
    if (const auto* const pour = std::get_if<Pour>(&move))
      taps.push_back({pour->first, pour->last, pour->start, pour->height, 1, pour->count,
                      pour->material, true, pour->lean, pour->dye});
    for (const Tap& tap : taps) {
      if (std::ranges::count(game.stage().taps, tap.mouth(), &Tap::mouth) == 0)
        paintTap(canvas, game.world().camera, looks, tap, 170);
    }
  }
}

void paintHintedStrokes(Canvas& canvas, const Game& game, const Paint& hint) {
  paintInked(canvas, game, inkingIn(game, hint), {palette::gold, 110, 256});
}

void paintDraggedCells(Canvas& canvas, const Game& game, const Toolbox& toolbox) {
  const Paint drawing = toolbox.pen.drawing();
  if (drawing != game.state().attempt->drawing())
    paintOverTheStage(canvas, game, inkingIn(game, drawing), toolbox.looks());
}

void paintDrawing(Canvas& canvas, const Game& game, const Toolbox& toolbox) {
  const Camera& camera = game.world().camera;
  const Pen& pen = toolbox.pen;
  const Paint drawing = pen.drawing();
  // In the order of `pens`.
  constexpr std::array<RegionStyle, pens.size()> styles{
      {{palette::light, 0, 190}, {0x5CF0FF, 130, 256}, {palette::rock, 60, 150, true}}};
  const Inking whole = inkingIn(game, drawing);
  for (std::size_t number = 0; number < pens.size(); ++number) {
    Inking own = whole;
    std::erase_if(own.cells, [&](const auto& cell) { return cell.second != pens[number]; });
    paintInked(canvas, game, own, styles[number]);
  }
  if (toolbox.tracing) return;
  if (pen.nib() == Nib::Mover) paintHandles(canvas, camera, drawing);
  if (!toolbox.aiming) return;
  if (pen.nib() >= Nib::Mover) {
    if (const std::optional<std::size_t> stroke = pen.strokeAt(toolbox.cell()))
      paintPointedStroke(canvas, game, drawing.shapes[*stroke], pen.nib());
  } else if (const std::optional<Point> start = pen.startFor(toolbox.cell());
             start && !toolbox.pressed()) {
    canvas.frame(camera.boxOf({*start, *start}).grown(1), hairline(camera), palette::light);
  }
}

}  // namespace scree

#include "game/view/airborne.hpp"

#include <bit>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>

#include "game/view/cell_painter.hpp"
#include "game/view/tap_marks.hpp"

namespace scree {
namespace {

void paintPiece(Canvas& canvas, const Camera& camera, const Grid& lifted, const Piece& piece) {
  const CellPainter painter(lifted);
  const int lowered = -static_cast<int>(piece.lag * camera.zoom());
  const Rect seen = camera.cellsIn(canvas.bounds().moved({0, -lowered}));
  const int step = std::max(1, static_cast<int>(1 / camera.zoom()));
  std::vector<Colour> colours;
  for (const Span span : piece.spans) {
    const Rect row = lifted.rectOf(span).clipped(seen);
    if (row.empty()) continue;
    if (camera.zoom() >= detailZoom) {
      painter.paintRow(canvas, camera, row, lowered, canvas.bounds());
      continue;
    }
    if ((row.low.height.value - 1) % step != 0) continue;
    colours.resize(static_cast<std::size_t>((row.width() + step - 1) / step));
    painter.shadeRow(row.low, static_cast<int>(colours.size()), step, colours.data());
    const Box box = camera.boxOf(row);
    const Box inside = box.moved({0, lowered}).clipped(canvas.bounds());
    const std::size_t stride = (colours.size() << 16) / static_cast<std::size_t>(box.size().x);
    for (int y = inside.low.y; y < inside.high.y; ++y) {
      for (int x = inside.low.x; x < inside.high.x; ++x)
        canvas.row(y)[x] = colours[static_cast<std::size_t>(x - box.low.x) * stride >> 16];
    }
  }
}

/// Whether a grain is in a mass. That is drawn cell by cell, so that it shows no cracks.
bool packed(const Grain& grain) {
  return (grain.edges & (grain.edges - 1)) == 0 || (grain.edges & (TopEdge | BottomEdge)) == 0;
}

void paintGrains(Canvas& canvas, const Camera& camera, const Air& air, const Looks& looks) {
  if (air.grains.empty()) return;
  const Rect seen = camera.cellsIn(canvas.bounds()).grown(air.grainSide);
  std::vector<int> lefts;
  for (int column = seen.low.column.value - 1; column <= seen.high.column.value + air.grainSide;
       ++column)
    lefts.push_back(camera.origin().x + camera.pixelsFor(column));
  // A thin stream would vanish from afar if its rocks were as small as cells.
  const int least = air.grains.size() < 3000 ? 2 : 1;
  const auto zoom = static_cast<float>(camera.zoom());
  const auto width = static_cast<unsigned>(canvas.size().x);
  const auto rows = static_cast<unsigned>(canvas.size().y);
  int height = 0;
  Box box;
  for (const Grain& grain : air.grains) {
    if (!seen.contains(grain.cell())) continue;
    if (std::exchange(height, grain.height) != grain.height)
      box = camera.boxOf({grain.cell(), grain.cell().moved(0, air.grainSide - 1)});
    const auto* const left = &lefts[static_cast<std::size_t>(grain.column - seen.low.column.value)];
    Box at{{left[0], box.low.y}, {left[air.grainSide], box.high.y}};
    at.high = glm::max(at.high, at.low + least);
    const bool inAMass = packed(grain);
    if (!inAMass) at = at.moved(glm::vec2(grain.lagAcross, -grain.lagUp) * (zoom / 127));
    const int light = (grain.edges & TopEdge) != 0 ? 16 : 0;
    const MaterialLook& look = looks[grain.contents.material];
    const int brightness = look.brightnessOf(grain.contents.tint) + light;
    const Tone tone = looks.toneOf(grain.contents);
    if (zoom >= detailZoom) {
      paintGrain(canvas, at, canvas.bounds(), look, tone, grain.contents.tint, brightness,
                 inAMass ? grain.edges : TopEdge | BottomEdge);
      continue;
    }
    const Colour colour = tone[brightness];
    // Cells at rest end on whole pixels, so a mass is drawn a little larger, to hide the seam.
    if (inAMass && zoom > 1) {
      at.low.x -= (grain.edges & LeftEdge) == 0 ? 1 : 0;
      at.high.x += (grain.edges & RightEdge) == 0 ? 1 : 0;
    }
    if (at.size() == glm::ivec2(1)) {
      if (static_cast<unsigned>(at.low.x) < width && static_cast<unsigned>(at.low.y) < rows)
        canvas.row(at.low.y)[at.low.x] = colour;
      continue;
    }
    at = at.clipped(canvas.bounds());
    for (int y = at.low.y; y < at.high.y; ++y) {
      for (int x = at.low.x; x < at.high.x; ++x) canvas.row(y)[x] = colour;
    }
  }
}

/// It thickens from the grip at `centre - half` to the head.
void paintClub(Canvas& canvas, glm::vec2 centre, glm::vec2 half, float width, unsigned weight) {
  constexpr std::array<std::pair<float, float>, 4> fromAndWidth{
      {{-1.0F, 1.3F}, {-0.35F, 1.9F}, {0.0F, 2.5F}, {0.35F, 3.1F}}};
  const glm::vec2 head = centre + half * 0.75F;
  for (const auto& [from, part] : fromAndWidth)
    canvas.line(centre + half * from, head, width * part, 0x6E4220, weight);
  const glm::vec2 raised(0, -width / 2);
  canvas.line(centre + raised, head + raised, width, 0xB98048, weight);
  const glm::vec2 band = centre + half * 0.55F;
  const glm::vec2 across = glm::normalize(glm::vec2(half.y, -half.x)) * (1.3F * width);
  canvas.line(band - across, band + across, 0.7F * width, 0xAEB4C8, weight);
}

}  // namespace

float stickLength(const Camera& camera) {
  const auto screen = static_cast<float>(camera.canvas().y);
  return std::clamp(2.2F * static_cast<float>(camera.zoom()), screen / 22,
                    std::max(screen / 10, 4.0F));
}

void paintStick(Canvas& canvas, const Camera& camera, glm::vec2 centre, float angle,
                const Stick::Kind& kind, unsigned weight) {
  const float length = stickLength(camera);
  const float width = std::max(2.0F, length / 9);
  const glm::vec2 half = glm::vec2(std::cos(angle), -std::sin(angle)) * (length / 2);
  if (std::holds_alternative<Stick::Heavy>(kind))
    return paintClub(canvas, centre, half, width, weight);
  const glm::vec2 twig = centre + half * 0.2F;
  canvas.line(twig, twig + half * 0.4F + glm::vec2(half.y, -half.x) * 0.33F, width * 0.7F, 0x9A6636,
              weight);
  canvas.line(centre - half, centre + half, width, 0x8A572C, weight);
  const glm::vec2 raised(0, -width / 5);
  canvas.line(centre - half + raised, centre + half + raised, width / 2, palette::wood, weight);
}

void paintStickHead(Canvas& canvas, const Camera& camera, glm::vec2 tip, const Stick::Kind& kind) {
  const bool bomb = std::holds_alternative<Stick::Bomb>(kind);
  if (!bomb && !std::holds_alternative<Stick::Torch>(kind)) return;
  const float size = stickLength(camera) / 4;
  if (bomb) {
    canvas.line(tip, tip, 2.2F * size, 0xC8CCDC);
    canvas.line(tip, tip, 2.2F * size - 2.5F, 0x23242E);
    tip += glm::vec2(0.5F, -1.3F) * size;
  }

  const float flame = bomb ? size / 2 : size;
  canvas.puff(tip, 3 * flame, 0xFF7A2E, 130);
  canvas.line(tip, tip - glm::vec2(0, flame), 1.2F * flame, 0xFFA030);
  canvas.line(tip, tip - glm::vec2(0, flame / 2), 0.7F * flame, 0xFFF2B8);
}

void paintFalling(Canvas& canvas, const Camera& camera, const Stage& stage) {
  paintGrains(canvas, camera, stage, looksOf(stage.materials()));
  for (const Piece& piece : stage.pieces) {
    if (stage.lifted) paintPiece(canvas, camera, *stage.lifted, piece);
  }
}

void paintTapsAndSticks(Canvas& canvas, const Camera& camera, const Stage& stage) {
  for (const Tap& tap : stage.taps) paintTap(canvas, camera, looksOf(stage.materials()), tap);
  for (const FlyingStick& stick : stage.sticks) {
    const glm::vec2 tip = camera.toPixel(stick.centre);
    const glm::vec2 back(-stick.heading * stickLength(camera) / 2, 0);
    // The head leads as it strikes.
    const float angle = stick.angle + (stick.heading < 0 ? std::numbers::pi_v<float> : 0);
    for (const float trail : {3.0F, 2.0F, 1.0F}) {
      paintStick(canvas, camera, tip + back * (1 + 0.7F * trail),
                 angle + 0.35F * trail * stick.heading, stick.kind,
                 static_cast<unsigned>(70 / trail));
    }
    paintStick(canvas, camera, tip + back, angle, stick.kind);
    paintStickHead(canvas, camera, tip, stick.kind);
  }
}

}  // namespace scree

#include "game/view/airborne.hpp"

#include "game/view/cell_painter.hpp"

namespace scree {
namespace {

void paintPiece(Canvas& canvas, const Camera& camera, const Piece& piece) {
  const CellPainter painter(*piece.cutout, piece.cutout->tints(), piece.offset);
  const auto lowered = static_cast<int>(piece.fallen * camera.zoom());
  const Rect seen = camera.cellsIn({{0, -lowered}, canvas.size() - glm::ivec2(0, lowered)});
  const auto shifted = [](const Rect& rect, glm::ivec2 by) {
    return Rect{rect.low.moved(by.x, by.y), rect.high.moved(by.x, by.y)};
  };
  const int step = std::max(1, static_cast<int>(1 / camera.zoom()));
  std::vector<Colour> colours;
  for (const Span span : *piece.spans) {
    const Rect row = piece.cutout->rectOf(span).clipped(shifted(seen, -piece.offset));
    if (row.empty()) continue;
    if (camera.zoom() >= detailZoom) {
      painter.paintRow(canvas, camera, row, lowered, canvas.bounds());
      continue;
    }
    if ((row.low.height.value - 1) % step != 0) continue;
    colours.resize(static_cast<std::size_t>((row.width() + step - 1) / step));
    painter.shadeRow(row.low, static_cast<int>(colours.size()), step, colours.data());
    const Box box = camera.boxOf(shifted(row, piece.offset));
    const Box inside =
        Box{box.low + glm::ivec2(0, lowered), box.high + glm::ivec2(0, lowered)}.clipped(
            canvas.bounds());
    const std::size_t stride = (colours.size() << 16) / static_cast<std::size_t>(box.size().x);
    for (int y = inside.low.y; y < inside.high.y; ++y) {
      for (int x = inside.low.x; x < inside.high.x; ++x)
        canvas.row(y)[x] = colours[static_cast<std::size_t>(x - box.low.x) * stride >> 16];
    }
  }
}

void paintGrains(Canvas& canvas, const Camera& camera, const std::vector<Grain>& grains) {
  const Textures& all = textures();
  const auto zoom = static_cast<float>(camera.zoom());
  // A thin stream would vanish from afar if its rocks were as small as cells.
  const int side =
      std::max(grains.size() < 3000 ? 2 : 1, static_cast<int>(std::ceil(zoom - 0.01F)));
  const glm::vec2 corner = glm::vec2(camera.origin()) - static_cast<float>(side) / 2 + 0.5F;
  const glm::vec2 size = canvas.size();
  // Rocks that overlap almost wholly are drawn once, which bounds the work by the canvas.
  const int spot = side / 2 + 1;
  const glm::ivec2 spots = (canvas.size() + side) / spot + 1;
  std::vector<bool> taken(side > 2 && !grains.empty() ? static_cast<std::size_t>(spots.x * spots.y)
                                                      : 0);
  constexpr int glint = 14;
  for (const Grain& grain : grains) {
    const glm::vec2 at = corner + grain.centre * glm::vec2(zoom, -zoom) + static_cast<float>(side);
    if (at.x < 1 || at.y < 1 || at.x >= size.x + static_cast<float>(side) ||
        at.y >= size.y + static_cast<float>(side))
      continue;
    const Box box{glm::ivec2(at) - side, glm::ivec2(at)};
    if (side > 2) {
      const int place = box.high.y / spot * spots.x + box.high.x / spot;
      if (taken[static_cast<std::size_t>(place)]) continue;
      taken[static_cast<std::size_t>(place)] = true;
      paintPebble(canvas, box, canvas.bounds(), grain.contents, glint, TopEdge | BottomEdge);
      continue;
    }
    const Colour colour =
        all.toneOf(grain.contents)[Textures::brightnessOf(grain.contents.tint) + glint];
    if (side == 1) {
      canvas.row(box.low.y)[box.low.x] = colour;
    } else {
      canvas.fill(box, colour);
    }
  }
}

}  // namespace

float stickLength(const Camera& camera) {
  const auto screen = static_cast<float>(camera.canvas().y);
  return std::clamp(2.2F * static_cast<float>(camera.zoom()), screen / 22,
                    std::max(screen / 10, 4.0F));
}

void paintStick(Canvas& canvas, const Camera& camera, glm::vec2 centre, float angle,
                unsigned weight) {
  const float length = stickLength(camera);
  const float width = std::max(2.0F, length / 9);
  const glm::vec2 half = glm::vec2(std::cos(angle), -std::sin(angle)) * (length / 2);
  const glm::vec2 twig = centre + half * 0.2F;
  canvas.line(twig, twig + half * 0.4F + glm::vec2(half.y, -half.x) * 0.33F, width * 0.7F, 0x9A6636,
              weight);
  canvas.line(centre - half, centre + half, width, 0x8A572C, weight);
  const glm::vec2 raised(0, -width / 5);
  canvas.line(centre - half + raised, centre + half + raised, width / 2, palette::wood, weight);
}

void paintAirborne(Canvas& canvas, const Camera& camera, const Stage& stage) {
  paintGrains(canvas, camera, stage.grains);
  for (const Piece& piece : stage.pieces) paintPiece(canvas, camera, piece);
  for (const FlyingStick& stick : stage.sticks) {
    const glm::vec2 tip = camera.toPixel(stick.centre);
    const glm::vec2 back(-stick.heading * stickLength(camera) / 2, 0);
    for (const float trail : {3.0F, 2.0F, 1.0F}) {
      paintStick(canvas, camera, tip + back * (1 + 0.7F * trail),
                 stick.angle + 0.35F * trail * stick.heading, static_cast<unsigned>(70 / trail));
    }
    paintStick(canvas, camera, tip + back, stick.angle);
  }
}

}  // namespace scree

#include "game/view/specks.hpp"

#include <glm/geometric.hpp>

#include "game/view/cell_painter.hpp"

namespace scree {
namespace {

/// Shaped specks may cover this many pixels in a frame. Past that they are plain, and then fewer.
constexpr float mostShapedPixels = 400'000;
constexpr float mostPlainPixels = 4'000'000;

Box squareAt(glm::vec2 middle, int side) {
  const glm::ivec2 low = glm::floor(middle + (1 - static_cast<float>(side)) / 2);
  return {low, low + side};
}

void paintThrownGrain(Canvas& canvas, const Box& box, CellContents grain, const Looks& looks,
                      bool shaped) {
  constexpr int light = 16;
  const Tone tone = looks.toneOf(grain);
  const MaterialLook& look = looks[grain.material];
  if (shaped)
    return paintGrain(canvas, box, canvas.bounds(), look, tone, grain.tint,
                      light + look.brightnessOf(grain.tint), TopEdge | BottomEdge);
  canvas.fill(box, tone[look.brightnessOf(grain.tint) + light]);
}

/// `tail` is the way from its head back to its end.
void paintThrownDrop(Canvas& canvas, glm::vec2 head, glm::vec2 tail, int width, Colour colour,
                     bool shaped) {
  if (shaped) {
    canvas.line(head, head + tail, 0.6F * static_cast<float>(width), colour, 130);
    return canvas.line(head, head + tail / 4.0F, static_cast<float>(width), colour, 220);
  }
  const glm::vec2 step = tail * (static_cast<float>(width) / std::max(glm::length(tail), 1.0F));
  for (const unsigned weight : {220U, 140U, 70U}) {
    canvas.fill(squareAt(head, width), colour, weight);
    head += step;
  }
}

}  // namespace

void paintSpecks(Canvas& canvas, const Camera& camera, std::span<const Speck> specks,
                 const Looks& looks) {
  const auto zoom = static_cast<float>(camera.zoom());
  // A few would vanish from afar if they were as small as cells.
  const int side = std::max(static_cast<int>(std::lround(zoom)), specks.size() < 3000 ? 2 : 1);
  const float longest = 8 + 1.5F * zoom;
  const glm::vec2 low =
      camera.toPlace(glm::vec2(-longest, static_cast<float>(canvas.size().y) + longest));
  const glm::vec2 high =
      camera.toPlace(glm::vec2(static_cast<float>(canvas.size().x) + longest, -longest));
  const auto inView = [&](const Speck& speck) {
    return speck.place.x > low.x && speck.place.x < high.x && speck.place.y > low.y &&
           speck.place.y < high.y;
  };
  const auto seen = static_cast<float>(std::ranges::count_if(specks, inView));
  const float pixels = seen * static_cast<float>(side * side);
  const bool shapesGrains = zoom >= detailZoom && pixels < 2 * mostShapedPixels;
  const bool shapesDrops = seen * longest * longest < mostShapedPixels;
  const auto stride = 1 + static_cast<std::size_t>(pixels / mostPlainPixels);
  const glm::vec2 origin = camera.origin();
  for (std::size_t number = 0; number < specks.size(); number += stride) {
    const Speck& speck = specks[number];
    if (!inView(speck)) continue;
    const glm::vec2 head = origin + speck.place * glm::vec2(zoom, -zoom);
    if (!isLiquid(speck.contents.material)) {
      paintThrownGrain(canvas, squareAt(head, side), speck.contents, looks, shapesGrains);
      continue;
    }
    const glm::vec2 way = speck.velocity * glm::vec2(-zoom, zoom) / 32.0F;
    paintThrownDrop(canvas, head, way * (longest / std::max(longest, glm::length(way))),
                    std::max(std::min(side, 2), side * 2 / 3),
                    looks.toneOf(speck.contents.material)[30], shapesDrops);
  }
}

}  // namespace scree

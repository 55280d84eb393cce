#include "game/view/canvas.hpp"

#include <glm/geometric.hpp>

namespace scree {

void Canvas::fill(const Box& box, Colour colour, unsigned weight) {
  const Box inside = box.clipped(bounds());
  for (int y = inside.low.y; y < inside.high.y; ++y) {
    Colour* const pixels = row(y);
    for (int x = inside.low.x; x < inside.high.x; ++x) pixels[x] = mixed(pixels[x], colour, weight);
  }
}

void Canvas::hatch(const Box& box, Colour colour, unsigned weight) {
  const Box inside = box.clipped(bounds());
  for (int y = inside.low.y; y < inside.high.y; ++y) {
    Colour* const pixels = row(y);
    for (int x = inside.low.x; x < inside.high.x; ++x)
      pixels[x] = mixed(pixels[x], colour, ((x + y) & 15) < 3 ? weight : weight / 6);
  }
}

void Canvas::frame(const Box& box, int thickness, Colour colour, unsigned weight) {
  const Box outer = box.grown(thickness);
  fill({outer.low, {outer.high.x, box.low.y}}, colour, weight);
  fill({{outer.low.x, box.high.y}, outer.high}, colour, weight);
  fill({{outer.low.x, box.low.y}, {box.low.x, box.high.y}}, colour, weight);
  fill({{box.high.x, box.low.y}, {outer.high.x, box.high.y}}, colour, weight);
}

template <class Coverage>
void Canvas::cover(glm::vec2 low, glm::vec2 high, Colour colour, unsigned weight,
                   Coverage coverage) {
  const Box inside = Box{glm::floor(low), glm::ceil(high)}.clipped(bounds());
  for (int y = inside.low.y; y < inside.high.y; ++y) {
    Colour* const pixels = row(y);
    for (int x = inside.low.x; x < inside.high.x; ++x) {
      const float part = std::clamp(coverage(glm::vec2(x, y) + 0.5F), 0.0F, 1.0F);
      pixels[x] = mixed(pixels[x], colour,
                        static_cast<unsigned>(static_cast<int>(part * static_cast<float>(weight))));
    }
  }
}

void Canvas::line(glm::vec2 from, glm::vec2 to, float width, Colour colour, unsigned weight) {
  const glm::vec2 along = to - from;
  const glm::vec2 unit = along / std::max(1e-6F, glm::dot(along, along));
  const float reach = width / 2 + 0.5F;
  cover(
      glm::min(from, to) - reach, glm::max(from, to) + reach, colour, weight, [&](glm::vec2 pixel) {
        return reach - glm::distance(pixel, from + along * std::clamp(glm::dot(pixel - from, unit),
                                                                      0.0F, 1.0F));
      });
}

void Canvas::ring(glm::vec2 centre, float radius, float width, Colour colour, unsigned weight) {
  const float reach = width / 2 + 0.5F;
  cover(centre - (radius + reach), centre + (radius + reach), colour, weight,
        [&](glm::vec2 pixel) { return reach - std::abs(glm::distance(pixel, centre) - radius); });
}

void Canvas::puff(glm::vec2 centre, float radius, Colour colour, unsigned weight) {
  const float perArea = 1 / (radius * radius);
  cover(centre - radius, centre + radius, colour, weight, [&](glm::vec2 pixel) {
    const float left = std::max(0.0F, 1 - glm::dot(pixel - centre, pixel - centre) * perArea);
    return left * left;
  });
}

}  // namespace scree

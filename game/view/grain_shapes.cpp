// The shapes of grains. Each function gets a place measured from the middle of a cell, and which of
// the shape's variants is wanted.
#include "game/view/relief.hpp"

namespace scree {
namespace relief {
namespace {

/// `inside` is the distance from the outline, in cells.
Sprite::Texel grainTexel(float light, float inside) {
  return {toLight(light), toCover(inside * Sprite::side)};
}

float angleOf(glm::vec2 out) { return std::atan2(out.y, out.x); }

Sprite::Texel pebbleAt(glm::vec2 out, int variant) {
  const float angle = angleOf(out);
  const float radius = 0.5F + 0.035F * std::sin(3 * angle + 3 * signedSpeckle(variant, 7)) +
                       0.02F * std::sin(5 * angle + 3 * signedSpeckle(variant, 8)) -
                       0.02F * std::cos(4 * angle);
  const float part = glm::length(out) / radius;
  return grainTexel(72 * glm::dot(out, towardsLight) - 30 * part * part * part + 12,
                    (1 - part) * radius);
}

Sprite::Texel pelletAt(glm::vec2 out, int /*variant*/) {
  const float gleam = nearness(glm::distance(out, 0.2F * towardsLight), 0.2F);
  return grainTexel(50 * glm::dot(out, towardsLight) + 110 * gleam, 0.45F - glm::length(out));
}

Sprite::Texel starAt(glm::vec2 out, int variant) {
  const float arm = std::cos(6 * angleOf(out) + static_cast<float>(variant));
  const float far = glm::length(out);
  return grainTexel(24 + far * (40 * arm - 60), (0.42F + 0.13F * arm - far) / 2);
}

Sprite::Texel cubeAt(glm::vec2 out, int variant) {
  const glm::vec2 own = turnedBy(out, 0.4F * signedSpeckle(variant, 7));
  const float inside = 0.41F - std::max(std::abs(own.x), std::abs(own.y));
  const float side = own.x + own.y < 0 ? 70.0F : -42.0F;
  return grainTexel(inside < 0.13F ? side : 10, inside);
}

Sprite::Texel crumbAt(glm::vec2 out, int variant) {
  Sprite::Texel top{0, 0};
  for (int crumb = 0; crumb < 5; ++crumb) {
    const float angle = 1.57F * static_cast<float>(crumb) + static_cast<float>(variant);
    const glm::vec2 from = out - turnedBy({crumb < 4 ? 0.3F : 0.0F, 0}, angle);
    const float radius = 0.2F + 0.06F * signedSpeckle(variant, crumb);
    const Sprite::Texel texel =
        grainTexel(170 * glm::dot(from, towardsLight) + 22 * signedSpeckle(crumb, variant) + 6,
                   radius - glm::length(from));
    if (texel.cover >= top.cover) top = texel;
  }
  return top;
}

Sprite::Texel pipAt(glm::vec2 out, int variant) {
  const float lean = (variant % 2 == 0 ? 0.8F : -0.8F) + 0.3F * signedSpeckle(variant, 7);
  const glm::vec2 own = turnedBy(out, lean);
  // Where two discs overlap, which is pointed at both ends.
  const float inside = 0.78F - glm::length(glm::vec2(own.x, std::abs(own.y) + 0.48F));
  return grainTexel(34 - 70 * own.y - 60 * nearness(own.y, 0.06F), inside);
}

Sprite::Texel sliverAt(glm::vec2 out, int variant) {
  const glm::vec2 own = turnedBy(out, 0.35F * signedSpeckle(variant, 7));
  const int layer = own.y < 0 ? 0 : 1;
  const glm::vec2 from =
      own - glm::vec2(0.1F * signedSpeckle(variant, layer), layer == 0 ? -0.24F : 0.24F);
  return grainTexel(22 - 150 * from.y + 18 * signedSpeckle(layer, variant),
                    0.15F * (1 - glm::length(from / glm::vec2(0.56F, 0.15F))));
}

Sprite::Texel scaleAt(glm::vec2 out, int variant) {
  const float teeth = (angleOf(out) + 4 + static_cast<float>(variant)) * (5 / 6.2831853F);
  const int tooth = static_cast<int>(teeth) % 5;
  const float along = teeth - std::floor(teeth);
  const float radius = 0.3F + along * (0.3F + 0.1F * signedSpeckle(variant, tooth));
  return grainTexel(12 + 46 * signedSpeckle(tooth, variant + 20), radius - glm::length(out));
}

}  // namespace
}  // namespace relief

GrainSprites makeGrainSprites(GrainShape shape) {
  const auto drawn = [](Sprite::Texel (*texelAt)(glm::vec2, int), int crevice, int boldness) {
    GrainSprites made{.crevice = crevice, .boldness = boldness};
    for (int variant = 0; Sprite & sprite : made.variants) {
      sprite = relief::makeSprite([&](glm::vec2 at) { return texelAt(at - 0.5F, variant); });
      ++variant;
    }
    return made;
  };
  switch (shape) {
    case GrainShape::Pellet:
      return drawn(relief::pelletAt, 70, 34);
    case GrainShape::Star:
      return drawn(relief::starAt, 34, 40);
    case GrainShape::Cube:
      return drawn(relief::cubeAt, 76, 44);
    case GrainShape::Crumb:
      return drawn(relief::crumbAt, 56, 44);
    case GrainShape::Pip:
      return drawn(relief::pipAt, 58, 52);
    case GrainShape::Sliver:
      return drawn(relief::sliverAt, 40, 60);
    case GrainShape::Scale:
      return drawn(relief::scaleAt, 66, 44);
    case GrainShape::Pebble:
      break;
  }
  return drawn(relief::pebbleAt, 84, 22);
}

}  // namespace scree

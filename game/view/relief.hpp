// What patterns and sprites are both computed with.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "game/view/textures.hpp"

namespace scree::relief {

inline constexpr glm::vec2 towardsLight(-0.55F, -0.83F);

inline float signedSpeckle(int x, int y) { return static_cast<float>(speckle(x, y) - 128) / 128; }

inline std::int8_t toLight(float light) {
  return static_cast<std::int8_t>(std::clamp(light, -127.0F, 127.0F));
}
inline std::uint8_t toCover(float texelsInside) {
  return static_cast<std::uint8_t>(std::clamp(texelsInside + 0.5F, 0.0F, 1.0F) * 255);
}

/// 1 at no distance, and 0 from `width` on.
inline float nearness(float distance, float width) {
  return std::max(0.0F, 1 - std::abs(distance) / width);
}

inline glm::vec2 turnedBy(glm::vec2 place, float angle) {
  const glm::vec2 turn(std::cos(angle), std::sin(angle));
  return {place.x * turn.x - place.y * turn.y, place.x * turn.y + place.y * turn.x};
}

/// `shade` gets each texel's place, from 0 to 1 each way.
template <class Shade>
Sprite makeSprite(Shade shade) {
  Sprite sprite;
  for (std::size_t y = 0; y < Sprite::side; ++y) {
    for (std::size_t x = 0; x < Sprite::side; ++x)
      sprite.texels[y][x] = shade((glm::vec2(x, y) + 0.5F) / float{Sprite::side});
  }
  return sprite;
}

}  // namespace scree::relief

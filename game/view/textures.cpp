#include "game/view/textures.hpp"

#include "game/view/relief.hpp"

namespace scree {
namespace {

/// `lights` are for the top, right, bottom and left edges. Corners between two edges are cut off.
Sprite makeBevel(std::size_t edges, const std::array<float, 4>& lights, float width,
                 float chamfer) {
  return relief::makeSprite([&](glm::vec2 at) {
    const std::array<float, 4> distances{at.y, 1 - at.x, 1 - at.y, at.x};
    float nearest = 1;
    float light = 0;
    const auto consider = [&](float distance, float edgeLight) {
      if (distance >= nearest) return;
      nearest = distance;
      light = edgeLight;
    };
    for (std::size_t side = 0; side < 4; ++side) {
      const std::size_t next = (side + 1) % 4;
      if ((edges >> side & 1) == 0) continue;
      consider(distances[side], lights[side]);
      if ((edges >> next & 1) != 0)
        consider((distances[side] + distances[next] - chamfer) * 0.707F,
                 (lights[side] + lights[next]) / 2);
    }
    const float strength = nearest > width ? 0 : 1 - 0.6F * std::max(0.0F, nearest) / width;
    return Sprite::Texel{relief::toLight(light * strength),
                         relief::toCover(nearest * Sprite::side + 0.5F)};
  });
}

}  // namespace

Textures::Textures() {
  for (std::size_t edges = 0; edges < crystalBevels.size(); ++edges) {
    crystalBevels[edges] = makeBevel(edges, {105, 34, -42, 72}, 0.26F, 0.26F);
    stoneBevels[edges] = makeBevel(edges, {78, -18, -40, 36}, 0.22F, 0.2F);
  }
}

const Textures& textures() {
  static const Textures made;
  return made;
}

}  // namespace scree

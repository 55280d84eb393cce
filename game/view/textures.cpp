#include "game/view/textures.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace scree {
namespace {

float signedSpeckle(int x, int y) { return static_cast<float>(speckle(x, y) - 128) / 128; }

std::int8_t toLight(float light) {
  return static_cast<std::int8_t>(std::clamp(light, -127.0F, 127.0F));
}
std::uint8_t toCover(float texelsInside) {
  return static_cast<std::uint8_t>(std::clamp(texelsInside + 0.5F, 0.0F, 1.0F) * 255);
}

/// Where a texel lies in the Voronoi cell that holds it.
struct Facet {
  int number = 0;
  glm::vec2 fromCentre{};
  float toEdge = 0;
  /// Points across the nearest edge.
  glm::vec2 outward{};
};

// A browser swaps in optimised code only between calls of a function, so blocks and rows are not
// inlined into one long call.

template <class Shade>
[[gnu::noinline]] void shadeBlock(Pattern& pattern, glm::ivec2 home, glm::ivec2 pitch, int seed,
                                  Shade shade) {
  const glm::ivec2 count = Pattern::side / pitch;
  const glm::vec2 stretch =
      glm::vec2(std::sqrt(static_cast<float>(pitch.x * pitch.y))) / glm::vec2(pitch);
  std::array<glm::vec2, 9> sites{};
  std::array<int, 9> numbers{};
  for (std::size_t near = 0; near < sites.size(); ++near) {
    const glm::ivec2 place = home + glm::ivec2(near % 3, near / 3) - 1;
    const int number = numbers[near] =
        seed + (place.x & (count.x - 1)) + (place.y & (count.y - 1)) * count.x;
    sites[near] = (glm::vec2(place) + 0.5F +
                   0.44F * glm::vec2(signedSpeckle(number, 1), signedSpeckle(number, 2))) *
                  glm::vec2(pitch) * stretch;
  }
  for (int texel = 0; texel < pitch.x * pitch.y; ++texel) {
    const glm::ivec2 at = home * pitch + glm::ivec2(texel % pitch.x, texel / pitch.x);
    const glm::vec2 place = glm::vec2(at) * stretch;
    std::array<std::size_t, 2> nearest{};
    std::array<float, 2> distances{1e9F, 1e9F};
    for (std::size_t near = 0; near < sites.size(); ++near) {
      const float distance = glm::dot(place - sites[near], place - sites[near]);
      if (distance >= distances[1]) continue;
      nearest[1] = near;
      distances[1] = distance;
      if (distance >= distances[0]) continue;
      std::swap(nearest[0], nearest[1]);
      std::swap(distances[0], distances[1]);
    }
    const glm::vec2 across = sites[nearest[1]] - sites[nearest[0]];
    const float apart = glm::length(across);
    const Facet facet{numbers[nearest[0]], place - sites[nearest[0]],
                      (distances[1] - distances[0]) / (2 * apart), across / apart};
    pattern.texels.data()[at.y * Pattern::side + at.x] = toLight(shade(facet, at));
  }
}

template <class Shade>
[[gnu::noinline]] void shadeRow(Pattern& pattern, int y, Shade shade) {
  std::int8_t* const row = pattern.texels.data() + y * Pattern::side;
  for (int x = 0; x < Pattern::side; ++x) row[x] = toLight(shade(x, y));
}

/// `shade(Facet, x, y)` over a lattice of jittered sites, `pitch` texels apart.
template <class Shade>
Pattern voronoi(glm::ivec2 pitch, int seed, Shade shade) {
  Pattern pattern;
  const glm::ivec2 count = Pattern::side / pitch;
  for (int block = 0; block < count.x * count.y; ++block)
    shadeBlock(pattern, {block % count.x, block / count.x}, pitch, seed, shade);
  return pattern;
}

constexpr glm::vec2 towardsLight(-0.55F, -0.83F);

Pattern makeFacets() {
  return voronoi({32, 64}, 0, [](const Facet& facet, glm::ivec2) {
    const glm::vec2 tilt(signedSpeckle(facet.number, 4), signedSpeckle(facet.number, 5));
    const float ridge = std::max(0.0F, 1 - facet.toEdge / 2.2F);
    return 30 * signedSpeckle(facet.number, 3) + 0.6F * glm::dot(facet.fromCentre, tilt) +
           13 * glm::dot(facet.outward, towardsLight) + 22 * ridge;
  });
}

Pattern makeStones() {
  return voronoi({64, 32}, 5000, [](const Facet& facet, glm::ivec2 at) {
    const float crack = std::max(0.0F, 1 - facet.toEdge / 2.6F);
    const float rim = std::max(0.0F, 1 - facet.toEdge / 8);
    return 17 * signedSpeckle(facet.number, 3) - 0.3F * facet.fromCentre.y +
           24 * rim * glm::dot(facet.outward, towardsLight) - 48 * crack +
           5 * signedSpeckle(at.x / 2, at.y / 2);
  });
}

template <class Shade>
Pattern makePattern(Shade shade) {
  Pattern pattern;
  for (int y = 0; y < Pattern::side; ++y) shadeRow(pattern, y, shade);
  return pattern;
}

/// A sine that goes round once in the side of a pattern.
float ripple(int step) {
  static const auto table = [] {
    std::array<float, Pattern::side> sines{};
    for (std::size_t at = 0; at < sines.size(); ++at)
      sines[at] = std::sin(6.2831853F * static_cast<float>(at) / Pattern::side);
    return sines;
  }();
  return table[static_cast<std::size_t>(step & (Pattern::side - 1))];
}

/// Boards, with a grain along them.
float timberAt(int x, int y) {
  const int board = y / 32;
  const int along = x + 4 * speckle(board, 9);
  const int bent =
      64 * y + static_cast<int>(260 * ripple(4 * along) + 110 * ripple(11 * along + 8 * y));
  const bool seam = y % 32 < 4 || along % 256 < 4;
  return 16 * signedSpeckle(board, along / 256 % 4) + 13 * ripple(2 * bent) - (seam ? 52.0F : 0);
}

float swellAt(int x, int y) {
  const int bend = static_cast<int>(150 * ripple(5 * x + 3 * y) + 70 * ripple(13 * x - 4 * y));
  return 24 * ripple(11 * y + bend) + 14 * ripple(19 * y + 7 * x - bend);
}

float bubbleAt(int x, int y) {
  const glm::ivec2 home(x / 32, y / 32);
  const float radius = 4.5F + 3 * signedSpeckle(home.x, home.y);
  const glm::vec2 middle = 16.0F + 7.0F * glm::vec2(signedSpeckle(home.x, home.y + 50),
                                                    signedSpeckle(home.x + 50, home.y));
  const float out = glm::distance(glm::vec2(x % 32, y % 32), middle) - radius;
  return speckle(home.y, home.x + 99) < 110 ? 0 : 70 * std::max(0.0F, 1 - std::abs(out) / 1.4F);
}

template <class Shade>
Sprite makeSprite(Shade shade) {
  Sprite sprite;
  for (std::size_t y = 0; y < Sprite::side; ++y) {
    for (std::size_t x = 0; x < Sprite::side; ++x)
      sprite.texels[y][x] = shade((glm::vec2(x, y) + 0.5F) / float{Sprite::side});
  }
  return sprite;
}

/// `lights` are for the top, right, bottom and left edges. Corners between two edges are cut off.
Sprite makeBevel(std::size_t edges, const std::array<float, 4>& lights, float width,
                 float chamfer) {
  return makeSprite([&](glm::vec2 at) {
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
    return Sprite::Texel{toLight(light * strength), toCover(nearest * Sprite::side + 0.5F)};
  });
}

Sprite makePebble(int number) {
  return makeSprite([&](glm::vec2 at) {
    const glm::vec2 out = at - 0.5F;
    const float angle = std::atan2(out.y, out.x);
    const float radius = 0.5F + 0.035F * std::sin(3 * angle + 3 * signedSpeckle(number, 7)) +
                         0.02F * std::sin(5 * angle + 3 * signedSpeckle(number, 8)) -
                         0.02F * std::cos(4 * angle);
    const float part = glm::length(out) / radius;
    return Sprite::Texel{toLight(72 * glm::dot(out, towardsLight) - 30 * part * part * part + 12),
                         toCover((1 - part) * radius * Sprite::side)};
  });
}

Textures makeTextures() {
  Textures made{makeFacets(),
                makeStones(),
                makePattern(timberAt),
                makePattern([](int x, int y) {
                  return 90 * std::max(0.0F, ripple(8 * (x + y)) * ripple(24 * (x + y)) - 0.35F);
                }),
                makePattern([](int x, int /*y*/) { return x % 16 < 9 ? -125.0F : 34.0F; }),
                makePattern(swellAt),
                makePattern(bubbleAt)};
  for (std::size_t edges = 0; edges < made.crystalBevels.size(); ++edges) {
    made.crystalBevels[edges] = makeBevel(edges, {105, 34, -42, 72}, 0.26F, 0.26F);
    made.stoneBevels[edges] = makeBevel(edges, {78, -18, -40, 36}, 0.22F, 0.2F);
  }
  for (std::size_t grain = 0; grain < tintGrains; ++grain)
    made.pebbles[grain] = makePebble(static_cast<int>(grain));
  return made;
}

}  // namespace

const Textures& textures() {
  static const Textures made = makeTextures();
  return made;
}

}  // namespace scree

// The pattern of each finish. On a solid, 16 texels span a cell.
#include "game/view/relief.hpp"

namespace scree {
namespace relief {
namespace {

constexpr int largeSide = 1024;
constexpr int smallSide = 512;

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
  const glm::ivec2 count = pattern.side / pitch;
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
    pattern.texels.data()[at.y * pattern.side + at.x] = toLight(shade(facet, at));
  }
}

template <class Shade>
[[gnu::noinline]] void shadeRow(Pattern& pattern, int y, Shade shade) {
  std::int8_t* const row = pattern.texels.data() + y * pattern.side;
  for (int x = 0; x < pattern.side; ++x) row[x] = toLight(shade(x, y));
}

/// `shade(Facet, x, y)` over a lattice of jittered sites, `pitch` texels apart.
template <class Shade>
Pattern voronoi(int side, glm::ivec2 pitch, int seed, Shade shade) {
  Pattern pattern(side);
  const glm::ivec2 count = side / pitch;
  for (int block = 0; block < count.x * count.y; ++block)
    shadeBlock(pattern, {block % count.x, block / count.x}, pitch, seed, shade);
  return pattern;
}

Pattern makeFacets() {
  return voronoi(largeSide, {32, 64}, 0, [](const Facet& facet, glm::ivec2) {
    const glm::vec2 tilt(signedSpeckle(facet.number, 4), signedSpeckle(facet.number, 5));
    const float ridge = std::max(0.0F, 1 - facet.toEdge / 2.2F);
    return 30 * signedSpeckle(facet.number, 3) + 0.6F * glm::dot(facet.fromCentre, tilt) +
           13 * glm::dot(facet.outward, towardsLight) + 22 * ridge;
  });
}

Pattern makeStones() {
  return voronoi(largeSide, {64, 32}, 5000, [](const Facet& facet, glm::ivec2 at) {
    const float crack = std::max(0.0F, 1 - facet.toEdge / 2.6F);
    const float rim = std::max(0.0F, 1 - facet.toEdge / 8);
    return 17 * signedSpeckle(facet.number, 3) - 0.3F * facet.fromCentre.y +
           24 * rim * glm::dot(facet.outward, towardsLight) - 48 * crack +
           5 * signedSpeckle(at.x / 2, at.y / 2);
  });
}

template <class Shade>
Pattern byTexel(int side, Shade shade) {
  Pattern pattern(side);
  for (int y = 0; y < side; ++y) shadeRow(pattern, y, shade);
  return pattern;
}

/// A sine that goes round once in the side of a large pattern. In a small one, steps must be even.
float ripple(int step) {
  static const auto table = [] {
    std::array<float, largeSide> sines{};
    for (std::size_t at = 0; at < sines.size(); ++at)
      sines[at] = std::sin(6.2831853F * static_cast<float>(at) / largeSide);
    return sines;
  }();
  return table[static_cast<std::size_t>(step & (largeSide - 1))];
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

float paneAt(int x, int y) {
  return 90 * std::max(0.0F, ripple(8 * (x + y)) * ripple(24 * (x + y)) - 0.35F);
}

float grateAt(int x, int /*y*/) { return x % 16 < 9 ? -125.0F : 34.0F; }

/// Smooth, with long bright cracks, some of which peter out.
float cracksAt(const Facet& facet, glm::ivec2 at) {
  const float open = std::clamp(0.8F + ripple(6 * at.x + 4 * at.y), 0.0F, 1.0F);
  const float lit = glm::dot(facet.outward, towardsLight);
  return 9 * signedSpeckle(facet.number, 3) + 8 * ripple(10 * (at.x + at.y)) +
         open * (130 * nearness(facet.toEdge, 2.4F) + 34 * lit * nearness(facet.toEdge, 11)) - 6;
}

/// A frond in each facet: a spine, with barbs that slant away from it.
float feathersAt(const Facet& facet, glm::ivec2 /*at*/) {
  const glm::vec2 own = turnedBy(facet.fromCentre, 3 * signedSpeckle(facet.number, 3));
  const float barb = ripple(static_cast<int>(100 * (own.x - std::abs(own.y))));
  return std::max(70 * nearness(own.y, 3) - 20, 38 * barb - 14) - 14 * nearness(facet.toEdge, 5);
}

/// Cushions, whose blades fan out from their feet.
float tuftsAt(const Facet& facet, glm::ivec2 /*at*/) {
  const float fan = std::atan2(facet.fromCentre.x, 18 - facet.fromCentre.y);
  return 14 * signedSpeckle(facet.number, 3) - 2.2F * facet.fromCentre.y + 26 * std::sin(15 * fan) -
         36 * nearness(facet.toEdge, 3) + 6;
}

float lumpsAt(const Facet& facet, glm::ivec2 /*at*/) {
  const glm::vec2 fromGlint = glm::abs(facet.fromCentre - 5.0F * towardsLight);
  const float glint = speckle(facet.number, 6) < 130
                          ? nearness(std::sqrt(fromGlint.x) + std::sqrt(fromGlint.y), 3.6F)
                          : 0;
  const float slope = facet.toEdge < 7 ? 30 * glm::dot(facet.outward, towardsLight) : 4;
  return 10 * signedSpeckle(facet.number, 3) + slope - 90 * nearness(facet.toEdge, 2.4F) +
         330 * glint;
}

/// Square plates, with rivets along their seams.
float platesAt(int x, int y) {
  const glm::ivec2 within(x % 64, y % 64);
  const int fromSeam = std::min(within.x, within.y);
  if (fromSeam < 4) return -78;
  const glm::ivec2 post = (within - 4) / 20;
  const glm::vec2 fromRivet = glm::vec2((within - 4) % 20) - 9.5F;
  const float far = glm::length(fromRivet);
  if (post.x != 1 && post.y != 1 && far < 5.5F)
    return far > 4 ? -44 : 46 + 13 * glm::dot(fromRivet, towardsLight);
  return (fromSeam < 7 ? 34.0F : 0) + 9 * signedSpeckle(x / 64, y / 64) +
         0.3F * static_cast<float>(64 - within.x - within.y) + 3 * signedSpeckle(x / 32, y);
}

/// Chips of dark and light stone in a flat ground.
float aggregateAt(const Facet& facet, glm::ivec2 at) {
  const int kind = speckle(facet.number, 3);
  const bool chip = kind < 120 && facet.toEdge > 1.2F;
  return (chip ? (kind < 70 ? -52.0F : 44.0F) : 0) + 7 * signedSpeckle(at.x / 2, at.y / 2);
}

/// Rough, and pitted where gas has escaped. A pit's far side catches the light.
float pumiceAt(const Facet& facet, glm::ivec2 at) {
  const float radius = 2.4F + 2.6F * signedSpeckle(facet.number, 4);
  const float out = glm::length(facet.fromCentre) - radius;
  const float lip = -5 * glm::dot(facet.fromCentre, towardsLight) * nearness(out, 2);
  return (out < 0 ? -100 : 1.4F * lip) + 11 * signedSpeckle(facet.number, 3) +
         6 * signedSpeckle(at.x / 2, at.y / 2) + 6;
}

/// Small bright diamonds, on a faint swell.
float glitterAt(int x, int y) {
  const glm::ivec2 home(x / 16, y / 16);
  const glm::vec2 middle = 8.0F + 4.0F * glm::vec2(signedSpeckle(home.x, home.y + 50),
                                                   signedSpeckle(home.x + 50, home.y));
  const glm::vec2 out = glm::abs(glm::vec2(x % 16, y % 16) - middle);
  const float spark = speckle(home.y, home.x + 99) < 100 ? 0 : nearness(out.x + out.y, 3.6F);
  return 190 * spark + 5 * ripple(24 * y + 4 * x) - 4;
}

/// Soft swirls, with a wet gleam on their crests.
float sludgeAt(int x, int y) {
  const int bend = static_cast<int>(210 * ripple(14 * x + 8 * y) + 120 * ripple(22 * x - 18 * y));
  const float swell = ripple(34 * y + bend) * ripple(20 * x - 6 * y + bend / 2);
  return 26 * swell + 56 * nearness(swell - 1, 0.16F) - 4;
}

/// Grit, in the arcs that a trowel leaves.
float slurryAt(const Facet& facet, glm::ivec2 at) {
  const float fromPivot = glm::length(facet.fromCentre - glm::vec2(0, 26));
  return 11 * ripple(static_cast<int>(110 * fromPivot)) + 22 * signedSpeckle(at.x / 2, at.y / 2);
}

/// Bands that darken slowly and end sharply, as a horizon does in a curved mirror.
float mirrorAt(int x, int y) {
  const float bent = static_cast<float>(y + 64) + 5 * ripple(8 * x + 4 * y) + 2 * ripple(18 * x);
  const float part = bent / 64 - std::floor(bent / 64);
  return 40 - 85 * part * std::min(1.0F, 10 * (1 - part));
}

/// Upright threads that waver.
float wispsAt(int x, int y) {
  const int bend = static_cast<int>(230 * ripple(20 * y + 6 * x) + 120 * ripple(8 * y - 14 * x));
  return 26 * ripple(72 * x + bend) * (0.75F + 0.25F * ripple(6 * y + 10 * x));
}

}  // namespace
}  // namespace relief

Pattern makePattern(Finish finish) {
  using namespace relief;
  switch (finish) {
    case Finish::Masonry:
      return makeStones();
    case Finish::Pane:
      return byTexel(smallSide, paneAt);
    case Finish::Grate:
      return byTexel(smallSide, grateAt);
    case Finish::Timber:
      return byTexel(largeSide, timberAt);
    case Finish::Cracks:
      return voronoi(smallSide, {64, 128}, 100, cracksAt);
    case Finish::Feathers:
      return voronoi(smallSide, {64, 64}, 200, feathersAt);
    case Finish::Tufts:
      return voronoi(smallSide, {32, 32}, 300, tuftsAt);
    case Finish::Lumps:
      return voronoi(smallSide, {32, 32}, 600, lumpsAt);
    case Finish::Plates:
      return byTexel(smallSide, platesAt);
    case Finish::Aggregate:
      return voronoi(smallSide, {8, 8}, 900, aggregateAt);
    case Finish::Pumice:
      return voronoi(smallSide, {16, 16}, 6000, pumiceAt);
    case Finish::Ripples:
    case Finish::Slick:
    case Finish::Crust:
      return byTexel(largeSide, swellAt);
    case Finish::Bubbles:
      return byTexel(largeSide, bubbleAt);
    case Finish::Glitter:
      return byTexel(smallSide, glitterAt);
    case Finish::Sludge:
      return byTexel(smallSide, sludgeAt);
    case Finish::Slurry:
      return voronoi(smallSide, {32, 32}, 8000, slurryAt);
    case Finish::Mirror:
      return byTexel(smallSide, mirrorAt);
    case Finish::Wisps:
      return byTexel(smallSide, wispsAt);
    case Finish::Crystal:
      break;
  }
  return makeFacets();
}

}  // namespace scree

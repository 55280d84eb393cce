#include "game/view/backdrop.hpp"

#include "game/view/textures.hpp"

namespace scree {
namespace {

double smoothNoise(double x, int seed) {
  const double whole = std::floor(x);
  const double part = glm::smoothstep(0.0, 1.0, x - whole);
  const auto at = [&](double lattice) {
    return speckle(static_cast<int>(std::fmod(lattice, 1e6)), seed) / 255.0;
  };
  return at(whole) + (at(whole + 1) - at(whole)) * part;
}

/// How far rock reaches in from the top or the bottom, as a part of the canvas's height.
double reachAt(double x, int seed) {
  const double spikes = x * 9 + smoothNoise(x * 5, seed + 1);
  const double point = 1 - std::abs(2 * glm::fract(spikes) - 1);
  const double chance = smoothNoise(std::floor(spikes), seed + 2);
  const double length = chance * chance * chance;
  return 0.13 * smoothNoise(x * 1.7, seed) + 0.025 * smoothNoise(x * 21, seed + 3) +
         0.3 * length * point * point;
}

struct Ridge {
  double scale;
  double parallax;
  double inset;
  Colour colour;
  unsigned weight;
};

constexpr std::array<Ridge, 3> ridges{{
    {1.5, 0.04, 0.2, 0x171F3C, 120},
    {1.0, 0.09, 0.1, 0x10152B, 150},
    {0.6, 0.16, 0.0, 0x0A0C1A, 175},
}};

}  // namespace

void paintHaze(Canvas& cave) {
  const glm::vec2 size = cave.size();
  std::vector<float> shafts;
  for (int x = 0; x < cave.size().x + cave.size().y; ++x) {
    shafts.push_back(static_cast<float>(std::pow(smoothNoise(x * 7.0 / size.y, 77), 3)));
  }
  for (int y = 0; y < cave.size().y; ++y) {
    const float down = static_cast<float>(y) / size.y;
    const float* const shaft = shafts.data() + (cave.size().y - y) * 2 / 5;
    for (int x = 0; x < cave.size().x; ++x) {
      const float across = static_cast<float>(x) / size.x - 0.5F;
      const float glow =
          std::max(0.0F, 1 - 2.2F * across * across - 2.6F * (down - 0.52F) * (down - 0.52F));
      cave.row(y)[x] =
          mixed(0x12142A, 0x2A3A62, weightOf(glow * glow * 0.8F + 0.2F * shaft[x] * (1 - down)));
    }
  }
}

void paintCave(Canvas& cave, const Camera& camera, int coarseness) {
  const double height = cave.size().y;
  const Box world = camera.boxOf(camera.world().bounds());
  const double shift = (camera.canvas().x - world.low.x - world.high.x) / 2.0 / camera.canvas().y;
  const int width = cave.size().x;
  // In 128ths of a pixel.
  std::vector<int> edges(2 * static_cast<std::size_t>(width));
  int* const roofs = edges.data();
  int* const floors = roofs + width;
  int seed = 0;
  for (const Ridge layer : ridges) {
    seed += 10;
    for (int x = 0; x < width; ++x) {
      const double place = (x / height + shift * layer.parallax) * layer.scale + 100;
      roofs[x] = static_cast<int>((layer.inset + reachAt(place, seed)) * height * 128);
      floors[x] =
          static_cast<int>((0.96 - layer.inset - 0.8 * reachAt(place, seed + 5)) * height * 128);
    }
    const int lowestRoof = *std::max_element(roofs, roofs + width) / 128 + 1;
    const int highestFloor = *std::min_element(floors, floors + width) / 128 - 1;
    for (int y = 0; y < cave.size().y; ++y) {
      if (y > lowestRoof && y < highestFloor) continue;
      Colour* const pixels = cave.row(y);
      for (int x = 0; x < width; ++x) {
        const int inside = std::max(roofs[x] - 128 * y, 128 * y - floors[x]) + 128;
        if (inside <= 0) continue;
        pixels[x] = mixed(pixels[x], layer.colour,
                          static_cast<unsigned>(std::min(inside, 256)) * layer.weight >> 8);
      }
    }
  }
  // What lies outside the world is dimmed, which shows where its edges are.
  const Box lit{(world.low + coarseness / 2) / coarseness,
                (world.high + coarseness / 2) / coarseness};
  const int outside = std::max(cave.size().x, cave.size().y);
  cave.frame(lit.clipped(cave.bounds()), outside, 0x06070F, 105);
}

void paintGround(Canvas& canvas, const Camera& camera, const Box& box) {
  const glm::ivec2 origin = camera.origin();
  const Pattern& stones = textures().patternOf(Finish::Masonry);
  // The ground is the same in every world.
  const Tone tone = looksOf(builtInMaterials()).toneOf(Cell::Wall);
  const int depthScale = camera.canvas().y / 10 + 1;
  for (int y = std::max(box.low.y, origin.y); y < box.high.y; ++y) {
    const int depth = y - origin.y;
    const int brightness = depth < 2 ? 30 : -44 - std::min(80, 62 * depth / depthScale);
    Colour* const pixels = canvas.row(y);
    for (int x = box.low.x; x < box.high.x; ++x)
      pixels[x] = tone[brightness + stones.at(x - origin.x, 2 * depth) / 2];
  }
}

}  // namespace scree

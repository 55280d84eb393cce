#include "engine/world/terrain.hpp"

#include "engine/world/random.hpp"

namespace scree {
namespace {

/// Smooth noise from 0 to 255, with features about `scale` cells across.
int noise(std::uint64_t seed, int x, int y, int scale) {
  const auto corner = [&](int right, int up) {
    const auto place = static_cast<std::uint64_t>((x / scale + right) * 65'537LL + y / scale + up);
    return static_cast<int>(scramble(seed * 0x10000'0001U + place) >> 56);
  };
  const auto blend = [&](int from, int to, int at) {
    const int t = at % scale * 256 / scale;
    return from + (to - from) * (t * t * (768 - 2 * t) >> 16) / 256;
  };
  return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y);
}

/// A mineral cone that hangs from `root` by a thin neck.
void hangStalactite(Grid& grid, Point root, int length, Random& random) {
  const int neck = std::max(2, length / 6);
  const int widest = std::max(2, length / random.between(4, 6));
  grid.fill(Rect{root.moved(0, -neck), root}, Cell::Mineral);
  for (int row = 1; row <= length; ++row) {
    const int half = std::min(2 * row, widest * (length - row) / length + random.between(0, 1));
    grid.fill(Rect{root.moved(-half, -neck - row), root.moved(half, -neck - row)}, Cell::Mineral);
  }
}

void carveCaves(Grid& grid, std::uint64_t seed, Effort& effort) {
  const int width = grid.width();
  const int height = grid.height();
  const int scale = std::clamp(std::min(width, height) / 5, 3, 160);
  const auto relief = [&](std::uint64_t layer, int x) {
    return (3 * noise(seed + layer, x, 0, scale) + noise(seed + layer, x, 99, scale / 3)) * height /
           8192;
  };
  const auto roofAt = [&](int x) { return height - relief(1, x) / 2; };
  for (int x = 1; x <= width; ++x) {
    const int spike = std::max(0, noise(seed + 3, x, 0, scale / 3) - 150) * height / 600;
    grid.fill(rectAt(x, 1, x, relief(2, x) + spike), Cell::Mineral);
    grid.fill(rectAt(x, 1, x, relief(2, x)), Cell::Wall);
    grid.fill(rectAt(x, roofAt(x), x, height), Cell::Wall);
    effort.spend(height / 4);
  }
  Random random(seed);
  for (int x = scale; x < width - scale / 2; x += random.between(scale, scale * 3 / 2)) {
    const int length = std::min(5 * scale, random.between(height / 5, height * 2 / 5));
    hangStalactite(grid, pointAt(x, roofAt(x) - 1), length, random);
    const int shelf = random.between(height / 5, height / 3);
    if (!random.chance(1, 3)) continue;
    grid.fill(rectAt(x, shelf - scale / 16, x + scale / 2, shelf), Cell::Wall);
    grid.fill(rectAt(x + scale / 8, shelf + 1, x + scale * 3 / 8, shelf + scale / 8), Cell::Rock);
  }
}

/// Storeys of rocks in mineral trays, each on one thin pillar.
void raiseTowers(Grid& grid, std::uint64_t seed, Effort& effort) {
  Random random(seed);
  const int unit = std::clamp(std::min(grid.width(), grid.height()) / 12, 4, 64);
  for (int x = 2 * unit; x <= grid.width() - unit; x += random.between(3 * unit, 4 * unit)) {
    effort.spend(grid.height());
    const int top = random.between(grid.height() / 2, grid.height() * 9 / 10);
    for (int base = 1; base + 2 * unit < top; base += 2 * unit) {
      const int half = random.between(unit * 2 / 3, unit * 4 / 3);
      const int deck = base + random.between(unit * 2 / 3, unit);
      const int rim = deck + unit * 2 / 3;
      const int thickness = std::max(1, unit / 5);
      grid.fill(rectAt(x - half, deck, x + half, rim), Cell::Mineral);
      if (random.chance(2, 3)) {
        grid.fill(rectAt(x - half + thickness, deck + thickness, x + half - thickness, rim),
                  Cell::Rock);
      }
      grid.fill(rectAt(x, base, x, base + unit + unit - 1), Cell::Mineral);
    }
  }
}

void setPegs(Grid& grid, std::uint64_t seed) {
  Random random(seed);
  const int gap =
      std::clamp(std::min(grid.width(), grid.height()) / 12, 4, 40) + random.between(0, 3);
  const int binTop = grid.height() / 5;
  for (int y = binTop + gap, row = 0; y < grid.height() - gap; y += gap, ++row) {
    for (int x = gap / 2 + row % 2 * gap / 2; x <= grid.width(); x += gap) {
      grid.fill(rectAt(x - gap / 8, y, x + gap / 8, y),
                random.chance(1, 12) ? Cell::Empty : Cell::Wall);
    }
  }
  for (int x = gap; x < grid.width(); x += gap) grid.fill(rectAt(x, 1, x, binTop), Cell::Wall);
}

}  // namespace

Grid generate(Terrain terrain, Size size, std::uint64_t seed) {
  return detail::generate(terrain, size, seed, {});
}

Grid detail::generate(Terrain terrain, Size size, std::uint64_t seed, const Pulse& pulse) {
  Grid grid(size);
  Effort effort(pulse);
  if (terrain == Terrain::Caves) carveCaves(grid, seed, effort);
  if (terrain == Terrain::Towers) raiseTowers(grid, seed, effort);
  if (terrain == Terrain::Pegs) setPegs(grid, seed);
  return grid;
}

}  // namespace scree

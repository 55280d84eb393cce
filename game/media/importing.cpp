#include "game/media/importing.hpp"

#include <glm/ext/vector_int3_sized.hpp>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "game/view/looks.hpp"

namespace scree {
namespace {

/// Squared, and wide enough for a JPEG's ripples and a scanned page's shading.
constexpr int alikeWithin = 56 * 56;

int distanceBetween(Colour a, Colour b) {
  const glm::ivec3 apart = channelsOf(a) - channelsOf(b);
  return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
}

constexpr bool isTransparent(Colour pixel) { return pixel >> 24 < 128; }

/// The distance to the nearest colour of the legend, and its material. A tie goes to the earlier.
std::pair<int, Cell> nearestInLegend(Colour pixel) {
  if (isTransparent(pixel)) return {0, Cell::Empty};
  std::pair<int, Cell> nearest(std::numeric_limits<int>::max(), Cell::Empty);
  for (const MaterialLook& look : looks) {
    for (const Colour swatch : look.swatches) {
      if (swatch != 0) nearest = std::min(nearest, {distanceBetween(swatch, pixel), look.cell});
    }
  }
  return nearest;
}

bool isDrawnInTheLegend(const Canvas& picture) {
  constexpr std::size_t mostColours = 16;
  std::set<Colour> colours;
  Colour last = 0;
  for (const Colour pixel : picture.pixels()) {
    if (pixel != std::exchange(last, pixel) && !isTransparent(pixel)) colours.insert(pixel);
    if (colours.size() > mostColours) return false;
  }
  return std::ranges::all_of(
             colours, [](Colour one) { return nearestInLegend(one).first < 2 * alikeWithin; }) &&
         std::ranges::any_of(colours,
                             [](Colour one) { return nearestInLegend(one).second != Cell::Empty; });
}

struct Ground {
  /// Transparent, if most of the edge is.
  Colour colour = 0;
  /// Whether it lies along most of the edge, and not over all the picture.
  bool plain = false;

  bool holds(Colour pixel) const {
    return isTransparent(pixel) ||
           (!isTransparent(colour) && distanceBetween(pixel, colour) < alikeWithin);
  }
};

Ground groundOf(const Canvas& picture) {
  const glm::ivec2 last = picture.size() - 1;
  std::vector<Colour> edge;
  for (int x = 0; x <= last.x; ++x)
    edge.insert(edge.end(), {picture.row(0)[x], picture.row(last.y)[x]});
  for (int y = 1; y < last.y; ++y)
    edge.insert(edge.end(), {picture.row(y)[0], picture.row(y)[last.x]});
  std::map<Colour, int> counts;
  int most = 0;
  Ground ground;
  for (const Colour pixel : edge) {
    const int count = ++counts[isTransparent(pixel) ? 0 : opaque | (pixel & 0xE0E0E0)];
    if (count > most) ground.colour = pixel;
    most = std::max(most, count);
  }
  const auto isGround = [&](Colour pixel) { return ground.holds(pixel); };
  ground.plain = 5 * std::ranges::count_if(edge, isGround) >= 3 * std::ssize(edge) &&
                 !std::ranges::all_of(picture.pixels(), isGround);
  return ground;
}

/// The mean of all but the ground; none if that is less than one pixel in `oneIn`.
Dye dyeOfPatch(const Canvas& picture, const Box& patch, const Ground& ground, Count oneIn) {
  glm::i64vec3 sum{};
  Count inked = 0;
  for (int y = patch.low.y; y < patch.high.y; ++y) {
    for (const Colour pixel :
         std::span(picture.row(y) + patch.low.x, picture.row(y) + patch.high.x)) {
      if (ground.holds(pixel)) continue;
      sum += glm::i64vec3(channelsOf(pixel));
      ++inked;
    }
  }
  if (inked == 0 || oneIn * inked < Count{patch.size().x} * patch.size().y) return Dye::None;
  sum /= inked;
  return dyeOf(static_cast<Colour>(sum.x << 16 | sum.y << 8 | sum.z));
}

Size sizeInCells(const Canvas& picture, int width) {
  const Count across = picture.size().x;
  return checkedSize(width,
                     std::max<Count>(1, (Count{picture.size().y} * width + across / 2) / across));
}

}  // namespace

bool hasPlainGround(const Canvas& picture) { return groundOf(picture).plain; }

ImportChoice suggestionFor(const Canvas& picture) {
  if (isDrawnInTheLegend(picture)) return legendFor(picture);
  constexpr glm::ivec2 playable{512, 300};
  const glm::ivec2 size = picture.size();
  const Ground ground = groundOf(picture);
  const bool drawing = ground.plain;
  // Black ink could hardly be seen against the night.
  const bool inked =
      drawing && distanceBetween(rgbOf(dyeOfPatch(picture, picture.bounds(), ground, 1'000'000)),
                                 0) < 3 * alikeWithin;
  return {drawing ? Cell::Mineral : Cell::Rock,
          std::max(1, std::min({size.x, playable.x, playable.y * size.x / size.y})), drawing, true,
          !inked};
}

Size worldSizeFor(const Canvas& picture, const ImportChoice& choice) {
  const Size size = sizeInCells(picture, choice.width);
  if (!choice.roomAround) return size;
  return checkedSize(size.width + size.height * 5 / 4 + 2, size.height + size.height / 10 + 1);
}

Grid worldOf(const Canvas& picture, const ImportChoice& choice, const Pulse& pulse) {
  const Size size = sizeInCells(picture, choice.width);
  Grid grid(worldSizeFor(picture, choice));
  const int margin = (grid.width() - size.width) / 2;
  const Ground ground = choice.emptyBackground ? groundOf(picture) : Ground{};
  const auto cornerOf = [&](int x, int y) {
    return glm::ivec2(x * picture.size().x / size.width, y * picture.size().y / size.height);
  };
  for (int y = 0; y < size.height; ++y) {
    if (pulse) pulse();
    for (int x = 0; x < size.width; ++x) {
      const Box patch{cornerOf(x, y), glm::max(cornerOf(x + 1, y + 1), cornerOf(x, y) + 1)};
      const Index at = grid.indexOf(pointAt(margin + x + 1, size.height - y));
      if (choice.material) {
        // A fifth of its pixels is enough to fill a cell, so that thin lines last.
        const Dye dye = dyeOfPatch(picture, patch, ground, 5);
        if (dye != Dye::None)
          grid.put(at, {*choice.material, {}, choice.keepsColours ? dye : Dye::None});
        continue;
      }
      const glm::ivec2 middle = (patch.low + patch.high) / 2;
      const Colour pixel = picture.row(middle.y)[middle.x];
      if (!ground.holds(pixel)) grid.set(at, nearestInLegend(pixel).second);
    }
  }
  return grid;
}

}  // namespace scree

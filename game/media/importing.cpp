#include "game/media/importing.hpp"

#include <limits>
#include <map>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

#include "game/media/patches.hpp"
#include "game/view/looks.hpp"

namespace scree {
namespace {

/// The squared distance within which two colours count as one. It allows for a JPEG's ripples and a
/// scanned page's shading.
constexpr int alikeWithin = 56 * 56;

int distanceBetween(Colour a, Colour b) {
  const glm::ivec3 apart = channelsOf(a) - channelsOf(b);
  return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
}

/// How far it is from a grey, up to 255.
int chromaOf(Colour colour) {
  const glm::ivec3 parts = channelsOf(colour);
  return std::max({parts.x, parts.y, parts.z}) - std::min({parts.x, parts.y, parts.z});
}

struct LegendMatch {
  int distance = std::numeric_limits<int>::max();
  Cell cell = Cell::Empty;
  Colour swatch = 0;
};

/// A tie goes to the earlier material.
LegendMatch nearestInLegend(Colour pixel) {
  if (isTransparent(pixel)) return {0};
  LegendMatch nearest;
  for (const MaterialLook& look : looksOf(builtInMaterials()).all()) {
    for (const Colour swatch : look.swatches) {
      const int distance = distanceBetween(swatch, pixel);
      if (swatch != 0 && std::tie(distance, look.cell) < std::tie(nearest.distance, nearest.cell))
        nearest = {distance, look.cell, swatch};
    }
  }
  return nearest;
}

/// None if a colour is not the legend's, or is a second shade of one: a map has no use for those.
std::set<Cell> materialsByTheLegend(const Canvas& picture) {
  std::map<Colour, Colour> shades;
  std::set<Cell> drawn;
  Colour last = 0;
  for (const Colour pixel : picture.pixels()) {
    if (pixel == std::exchange(last, pixel) || isTransparent(pixel)) continue;
    const LegendMatch match = nearestInLegend(pixel);
    // Most muted colours are near a grey, and do not mean a wall.
    const bool muted = match.cell == Cell::Wall && chromaOf(pixel) > 32;
    if (muted || match.distance >= 2 * alikeWithin ||
        shades.try_emplace(match.swatch, pixel).first->second != pixel)
      return {};
    if (match.cell != Cell::Empty) drawn.insert(match.cell);
  }
  return drawn;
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

/// The pixels that are left empty.
class Background {
 public:
  Background(const Canvas& picture, Ground ground, bool enclosedToo, const Pulse& pulse)
      : picture_(picture), ground_(ground) {
    if (enclosedToo || isTransparent(ground.colour)) return;
    // It spreads from the edges.
    const glm::ivec2 size = picture_.size();
    reached_.resize(picture_.pixels().size());
    const auto isOpen = [&](int x, int y) {
      return x >= 0 && y >= 0 && x < size.x && y < size.y && !reached_[numberOf({x, y})] &&
             ground_.holds(picture_.row(y)[x]);
    };
    // Stretches of rows, which lie beside what has been reached.
    std::queue<Box> ahead;
    for (int y = 0; y < size.y; ++y) {
      ahead.push({{0, y}, {y == 0 || y == size.y - 1 ? size.x : 1, y + 1}});
      ahead.push({{size.x - 1, y}, {size.x, y + 1}});
    }
    for (int done = 0; !ahead.empty(); ahead.pop()) {
      if (pulse && ++done % 64 == 0) pulse();
      const Box stretch = ahead.front();
      const int y = stretch.low.y;
      for (int x = stretch.low.x; x < stretch.high.x; ++x) {
        if (!isOpen(x, y)) continue;
        int first = x;
        while (isOpen(first - 1, y)) reached_[numberOf({--first, y})] = true;
        for (; isOpen(x, y); ++x) reached_[numberOf({x, y})] = true;
        for (const int next : {y - 1, y + 1}) ahead.push({{first, next}, {x, next + 1}});
      }
    }
  }

  bool holds(glm::ivec2 at) const {
    const Colour pixel = picture_.row(at.y)[at.x];
    return reached_.empty() ? ground_.holds(pixel) : isTransparent(pixel) || reached_[numberOf(at)];
  }

 private:
  std::size_t numberOf(glm::ivec2 at) const {
    return static_cast<std::size_t>(Count{at.y} * picture_.size().x + at.x);
  }

  const Canvas& picture_;
  Ground ground_;
  /// Empty if the colour alone decides.
  std::vector<bool> reached_;
};

/// What is drawn on a plain ground, in pixels.
struct Figure {
  Count inked = 0;
  /// Of the ground's colour, but cut off from the edges.
  Count enclosed = 0;
  bool inBlackInk = false;
};

Figure figureOn(const Ground& ground, const Canvas& picture) {
  constexpr int greyWithin = 64;
  const Background outside(picture, ground, false, {});
  Figure figure;
  glm::i64vec3 sum{};
  Count coloured = 0;
  for (int y = 0; y < picture.size().y; ++y) {
    for (int x = 0; x < picture.size().x; ++x) {
      if (ground.holds(picture.row(y)[x])) {
        if (!outside.holds({x, y})) ++figure.enclosed;
        continue;
      }
      const Colour ink = picture.row(y)[x];
      ++figure.inked;
      sum += glm::i64vec3(channelsOf(ink));
      if (chromaOf(ink) > greyWithin) ++coloured;
    }
  }
  figure.inBlackInk = 20 * coloured < figure.inked &&
                      distanceBetween(meanOf(sum, figure.inked), 0) < 3 * alikeWithin;
  return figure;
}

Size sizeInCells(const Canvas& picture, int width) {
  const Count across = picture.size().x;
  return checkedSize(width,
                     std::max<Count>(1, (Count{picture.size().y} * width + across / 2) / across));
}

}  // namespace

bool hasPlainGround(const Canvas& picture) { return groundOf(picture).plain; }

ImportChoice suggestionFor(const Canvas& picture) {
  const Ground ground = groundOf(picture);
  const bool drawing = ground.plain;
  const Figure figure = drawing ? figureOn(ground, picture) : Figure{};
  // A sprite may use the legend's colours by chance, if it has only one colour, or one and eyes.
  const std::set<Cell> mapped = materialsByTheLegend(picture);
  if (mapped.contains(Cell::Wall) || (mapped.size() > 1 && figure.enclosed == 0))
    return legendFor(picture);
  constexpr glm::ivec2 playable{512, 300};
  const glm::ivec2 size = picture.size();
  return {.material = drawing ? Cell::Mineral : Cell::Rock,
          .width = std::max(1, std::min({size.x, playable.x, playable.y * size.x / size.y})),
          .emptyBackground = drawing,
          .roomAround = true,
          // Black ink could hardly be seen against the night.
          .keepsColours = !figure.inBlackInk,
          .emptyEnclosed = figure.inBlackInk || figure.enclosed > figure.inked};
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
  const Background background(picture, choice.emptyBackground ? groundOf(picture) : Ground{},
                              choice.emptyEnclosed, pulse);
  const auto isBackground = [&](glm::ivec2 pixel) { return background.holds(pixel); };
  for (int y = 0; y < size.height; ++y) {
    if (pulse) pulse();
    for (int x = 0; x < size.width; ++x) {
      const Box patch = patchOf(picture, {x, y}, {size.width, size.height});
      const Index at = grid.indexOf(pointAt(margin + x + 1, size.height - y));
      if (choice.material) {
        const Dye dye = dyeOfPatch(picture, patch, isBackground);
        if (dye != Dye::None)
          grid.put(at, {*choice.material, {}, choice.keepsColours ? dye : Dye::None});
        continue;
      }
      const glm::ivec2 middle = (patch.low + patch.high) / 2;
      if (!background.holds(middle))
        grid.set(at, nearestInLegend(picture.row(middle.y)[middle.x]).cell);
    }
  }
  return grid;
}

}  // namespace scree

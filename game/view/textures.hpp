// The patterns and shapes that materials are drawn with, computed once.
#pragma once

#include <array>
#include <vector>

#include "game/playback/stage/stage.hpp"
#include "game/view/looks.hpp"

namespace scree {

/// A number from 0 to 255 that looks random, for each pair of integers.
constexpr int speckle(int x, int y) {
  const unsigned bits =
      static_cast<unsigned>(x) * 0x9E3779B1U + static_cast<unsigned>(y) * 0x85EBCA6BU;
  return static_cast<int>((bits ^ bits >> 15) * 0x2C1B3C6DU >> 24);
}

/// A square of brightness offsets that repeats without a seam.
struct Pattern {
  static constexpr int side = 1024;
  std::vector<std::int8_t> texels = std::vector<std::int8_t>(std::size_t{side} * side);

  const std::int8_t* row(int y) const {
    return texels.data() + std::ptrdiff_t{y & (side - 1)} * side;
  }
  int at(int x, int y) const { return row(y)[x & (side - 1)]; }
};

/// The shape of one cell, top row first.
struct Sprite {
  static constexpr int side = 32;
  struct Texel {
    std::int8_t light = 0;
    std::uint8_t cover = 255;
  };
  std::array<std::array<Texel, side>, side> texels{};
};

struct Textures {
  Pattern facets;
  Pattern stones;
  Pattern timber;
  Pattern panes;
  Pattern grates;
  Pattern swell;
  Pattern bubbles;
  /// By the cell's edges.
  std::array<Sprite, 16> crystalBevels{};
  std::array<Sprite, 16> stoneBevels{};
  std::array<Sprite, tintGrains> pebbles{};

  const Pattern& patternOf(Finish finish) const {
    return finish == Finish::Masonry  ? stones
           : finish == Finish::Timber ? timber
           : finish == Finish::Pane   ? panes
           : finish == Finish::Grate  ? grates
                                      : facets;
  }
  const Sprite& pebbleOf(Tint tint) const {
    return pebbles[static_cast<std::size_t>(tint) % tintGrains];
  }
  static constexpr int brightnessOf(Tint tint) {
    return static_cast<int>(tint) % tintGrains * 6 - 21;
  }
};

const Textures& textures();

}  // namespace scree

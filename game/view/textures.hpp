// The patterns and shapes that materials are drawn with, each computed when it is first drawn.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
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
  /// A power of two.
  int side;
  std::vector<std::int8_t> texels;

  explicit Pattern(int withSide)
      : side(withSide), texels(static_cast<std::size_t>(side) * static_cast<std::size_t>(side)) {}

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

struct GrainSprites {
  std::array<Sprite, tintGrains> variants{};
  /// How much darker the gaps between grains are.
  int crevice = 0;
  /// How much of its relief a grain gains with each pixel of its size, out of 256.
  int boldness = 0;

  const Sprite& of(Tint tint) const {
    return variants[static_cast<std::size_t>(tint) % tintGrains];
  }
};

Pattern makePattern(Finish finish);
GrainSprites makeGrainSprites(GrainShape shape);

/// Any thread may ask for any of them.
class Textures {
 public:
  Textures();

  const Pattern& patternOf(Finish finish) const {
    return patterns_[static_cast<std::size_t>(finish)].get(makePattern, finish);
  }
  const GrainSprites& spritesOf(GrainShape shape) const {
    return grains_[static_cast<std::size_t>(shape)].get(makeGrainSprites, shape);
  }

  /// By the cell's edges.
  std::array<Sprite, 16> crystalBevels{};
  std::array<Sprite, 16> stoneBevels{};

 private:
  /// Unlike std::call_once, it costs only a load once it is made, so each cell may ask.
  template <class Made, class Kind>
  class OnDemand {
   public:
    const Made& get(Made (*make)(Kind), Kind kind) {
      if (!ready_.load(std::memory_order_acquire)) [[unlikely]]
        makeOnce(make, kind);
      return *made_;
    }

   private:
    [[gnu::noinline]] void makeOnce(Made (*make)(Kind), Kind kind) {
      const std::scoped_lock lock(mutex_);
      if (!made_) made_ = std::make_unique<Made>(make(kind));
      ready_.store(true, std::memory_order_release);
    }

    std::atomic<bool> ready_ = false;
    std::mutex mutex_;
    std::unique_ptr<Made> made_;
  };

  mutable std::array<OnDemand<Pattern, Finish>, finishCount> patterns_;
  mutable std::array<OnDemand<GrainSprites, GrainShape>, grainShapeCount> grains_;
};

const Textures& textures();

}  // namespace scree

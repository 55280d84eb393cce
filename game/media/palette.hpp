// A few colours to stand for many.
#pragma once

#include <vector>

#include "game/view/colour.hpp"

namespace scree {

/// How often each colour occurs, in bins of six bits a channel.
class ColourCounts {
 public:
  static constexpr std::size_t binCount = 1 << 18;

  static std::size_t binOf(Colour colour) {
    return (colour >> 6 & 0x3F000) | (colour >> 4 & 0xFC0) | (colour >> 2 & 0x3F);
  }
  void add(Colour colour) { ++counts_[binOf(colour)]; }
  float operator[](std::size_t bin) const { return counts_[bin]; }

 private:
  std::vector<float> counts_ = std::vector<float>(binCount);
};

class ReducedPalette {
 public:
  /// With up to `most` colours, which is at most 256.
  ReducedPalette(const ColourCounts& counts, std::size_t most);

  const std::vector<Colour>& colours() const { return colours_; }
  /// For a colour that was counted.
  std::uint8_t entryOf(Colour colour) const { return entryOfBin_[ColourCounts::binOf(colour)]; }

 private:
  std::vector<Colour> colours_;
  std::vector<std::uint8_t> entryOfBin_ = std::vector<std::uint8_t>(ColourCounts::binCount);
};

}  // namespace scree

// Seeded numbers that are the same on every platform, as <random>'s distributions are not.
#pragma once

#include <cstdint>

namespace scree {

/// One step of SplitMix64: a one-to-one mix of all 64 bits.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  /// From `low` to `high`, both included.
  constexpr int between(int low, int high) {
    const auto range = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return low + static_cast<int>((scramble(state_++) >> 32) * range >> 32);
  }
  constexpr bool chance(int in, int outOf) { return between(1, outOf) <= in; }

 private:
  std::uint64_t state_;
};

}  // namespace scree

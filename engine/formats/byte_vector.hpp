// Sixteen bytes at a time, in the compiler's portable vector type.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace scree {

inline constexpr int vectorBytes = 16;
using ByteVector [[gnu::vector_size(vectorBytes)]] = signed char;

inline ByteVector everyByte(int value) {
  ByteVector bytes;
  std::memset(&bytes, value, sizeof bytes);
  return bytes;
}

inline ByteVector loadBytes(const void* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

inline void storeBytes(void* to, ByteVector bytes) { std::memcpy(to, &bytes, sizeof bytes); }

inline bool anyByte(ByteVector bytes) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
  return (halves[0] | halves[1]) != 0;
}

/// Writes `convert(ByteVector)` of `length` bytes, touching no byte beyond them on either side.
/// A short row is padded with `padding` for the conversion.
template <class Convert>
void convertBytes(const void* from, void* to, int length, char padding, Convert convert) {
  if (length < vectorBytes) {
    ByteVector bytes = everyByte(padding);
    std::memcpy(&bytes, from, static_cast<std::size_t>(length));
    bytes = convert(bytes);
    std::memcpy(to, &bytes, static_cast<std::size_t>(length));
    return;
  }
  const auto convertAt = [&](int at) {
    storeBytes(static_cast<char*>(to) + at,
               convert(loadBytes(static_cast<const char*>(from) + at)));
  };
  for (int at = 0; at < length - vectorBytes; at += vectorBytes) convertAt(at);
  convertAt(length - vectorBytes);
}

}  // namespace scree

// Sixteen bytes at a time, in the compiler's portable vector type.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace scree {

inline constexpr int vectorBytes = 16;
using ByteVector [[gnu::vector_size(vectorBytes)]] = signed char;
using WordVector [[gnu::vector_size(vectorBytes)]] = std::uint64_t;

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
  const auto halves = std::bit_cast<WordVector>(bytes);
  return (halves[0] | halves[1]) != 0;
}

/// One bit for each byte of a comparison's result, the first byte lowest.
inline std::uint64_t bitsOf(ByteVector matches) {
  const auto halves = std::bit_cast<WordVector>(matches & 1);
  const auto gathered = [](std::uint64_t half) { return half * 0x0102040810204080U >> 56; };
  return gathered(halves[0]) | gathered(halves[1]) << 8;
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

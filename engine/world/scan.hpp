// Scans along a Grid's rows, eight or more cells at a time. Each takes a `kind`: a Cell, or a
// MaterialClass for any material of it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "engine/world/byte_vector.hpp"
#include "engine/world/cell.hpp"
#include "engine/world/coordinates.hpp"

namespace scree {

static_assert(std::endian::native == std::endian::little,
              "scans take the first cell from the low byte");

inline constexpr Index wordCells = 8;

inline std::uint64_t wordAt(const Cell* cells) {
  std::uint64_t word = 0;
  std::memcpy(&word, cells, sizeof word);
  return word;
}

constexpr std::uint64_t wordOf(Cell cell) {
  return static_cast<std::uint64_t>(cell) * 0x0101010101010101U;
}

/// Has a zero byte for each of the eight cells that is of the kind.
inline std::uint64_t differences(const Cell* cells, Cell kind) {
  return wordAt(cells) ^ wordOf(kind);
}
inline std::uint64_t differences(const Cell* cells, MaterialClass kind) {
  return differences(cells, cellOf(kind, 0)) & wordOf(Cell{classMask});
}

/// The first index of `span` that is not of the kind, or the span's end.
template <class Kind>
inline Index skipRight(const Cell* cells, Span span, Kind kind) {
  const auto fourAreAlike = [&](Index at) {
    const auto differing = [&](int vector) {
      return loadBytes(cells + at + vector * vectorBytes) ^ static_cast<signed char>(kind);
    };
    const ByteVector any = differing(0) | differing(1) | differing(2) | differing(3);
    return !anyByte(std::is_same_v<Kind, Cell> ? any : any & classMask);
  };
  if (span.begin >= span.end) return span.end;
  // Most runs end in their first word.
  Index at = span.begin;
  std::uint64_t bits = differences(cells + at, kind);
  if (bits == 0) {
    at += wordCells;
    while (at + 4 * vectorBytes <= span.end && fourAreAlike(at)) at += 4 * vectorBytes;
    while (at < span.end && (bits = differences(cells + at, kind)) == 0) at += wordCells;
    if (bits == 0) return span.end;
  }
  return std::min(span.end, at + std::countr_zero(bits) / 8);
}

/// The nearest index at or before `from` that is not of the kind. The outside ends the scan.
template <class Kind>
inline Index skipLeft(const Cell* cells, Index from, Kind kind) {
  for (;; from -= wordCells) {
    if (const std::uint64_t bits = differences(cells + from - (wordCells - 1), kind))
      return from - std::countl_zero(bits) / 8;
  }
}

/// The first index of `span` that is of the kind, or the span's end.
inline Index findRight(const Cell* cells, Span span, Cell kind) {
  if (span.begin >= span.end) return span.end;
  if (cells[span.begin] == kind) return span.begin;
  const void* found = std::memchr(cells + span.begin, static_cast<int>(kind),
                                  static_cast<std::size_t>(span.length()));
  return found == nullptr ? span.end : static_cast<Index>(static_cast<const Cell*>(found) - cells);
}
[[gnu::always_inline]] inline Index findRight(const Cell* cells, Span span, MaterialClass kind) {
  const auto bits = static_cast<signed char>(kind);
  const auto load = [&](Index at, int vector) {
    return loadBytes(cells + at + vector * vectorBytes);
  };
  // Most long stretches have no cell with the class's bits set, which is the quicker test.
  const auto nextFourLackIt = [&](Index at) {
    const ByteVector all = load(at, 1) | load(at, 2) | load(at, 3) | load(at, 4);
    return !anyByte((all & bits) == bits) ||
           !anyByte(((load(at, 1) & classMask) == bits) | ((load(at, 2) & classMask) == bits) |
                    ((load(at, 3) & classMask) == bits) | ((load(at, 4) & classMask) == bits));
  };
  for (Index at = span.begin; at < span.end; at += vectorBytes) {
    const auto found = std::bit_cast<WordVector>((load(at, 0) & classMask) == bits);
    if (found[0] != 0) return std::min(span.end, at + std::countr_zero(found[0]) / 8);
    if (found[1] != 0) return std::min(span.end, at + wordCells + std::countr_zero(found[1]) / 8);
    while (at + 4 * vectorBytes < span.end && nextFourLackIt(at)) at += 4 * vectorBytes;
  }
  return span.end;
}

inline Count countIn(const Cell* cells, Span span, Cell kind) {
  // A block's count fits in a byte, so the compiler can count sixteen cells at a time.
  constexpr Index block = 240;
  Count total = 0;
  for (Index at = span.begin; at < span.end;) {
    std::uint8_t sum = 0;
    for (const Index end = std::min(span.end, at + block); at < end; ++at)
      sum = static_cast<std::uint8_t>(sum + (cells[at] == kind ? 1 : 0));
    total += sum;
  }
  return total;
}

/// The longest run of the kind that holds `index`, which is inside the world and of that kind.
template <class Kind>
inline Span runAround(const Cell* cells, Index index, Kind kind) {
  constexpr Index untilTheOutside = 1 << 16;
  return {skipLeft(cells, index, kind) + 1,
          skipRight(cells, {index, index + untilTheOutside}, kind)};
}
inline Span runAround(const Cell* cells, Index index) {
  return runAround(cells, index, cells[index]);
}

/// Calls `visit(Span)` with each run of the kind, cut to `span`.
template <class Kind, class Visit>
void forEachRun(const Cell* cells, Span span, Kind kind, Visit visit) {
  for (Index at = findRight(cells, span, kind); at < span.end;) {
    const Index end = skipRight(cells, {at, span.end}, kind);
    visit(Span{at, end});
    at = findRight(cells, {end, span.end}, kind);
  }
}

}  // namespace scree

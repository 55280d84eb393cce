// Scans along a Grid's rows, eight or more cells at a time. Each takes a `kind`: a Cell, or a
// MaterialClass for any material of it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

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
Index skipRight(const Cell* cells, Span span, Kind kind) {
  const auto differing = [&](Index at) { return differences(cells + at, kind); };
  for (Index at = span.begin; at < span.end; at += wordCells) {
    if (const std::uint64_t bits = differing(at))
      return std::min(span.end, at + std::countr_zero(bits) / 8);
    while (at + 4 * wordCells < span.end &&
           (differing(at + wordCells) | differing(at + 2 * wordCells) |
            differing(at + 3 * wordCells) | differing(at + 4 * wordCells)) == 0) {
      at += 4 * wordCells;
    }
  }
  return span.end;
}

/// The nearest index at or before `from` that is not of the kind. The outside ends the scan.
template <class Kind>
Index skipLeft(const Cell* cells, Index from, Kind kind) {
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
inline Index findRight(const Cell* cells, Span span, MaterialClass kind) {
  const auto matches = [&](Index at) {
    return (loadBytes(cells + at) & classMask) == static_cast<signed char>(kind);
  };
  constexpr Index block = 4 * vectorBytes;
  for (Index at = span.begin; at < span.end;) {
    for (const Index end = std::min(span.end, at + block); at < end; at += wordCells) {
      // A difference of classes is too small to carry into the next byte.
      const std::uint64_t zeros =
          ~(differences(cells + at, kind) + wordOf(Cell{0x7F})) & wordOf(Cell{0x80});
      if (zeros != 0) return std::min(span.end, at + std::countr_zero(zeros) / 8);
    }
    while (at + block <= span.end &&
           !anyByte(matches(at) | matches(at + vectorBytes) | matches(at + 2 * vectorBytes) |
                    matches(at + 3 * vectorBytes))) {
      at += block;
    }
  }
  return span.end;
}

inline Count countIn(const Cell* cells, Span span, Cell kind) {
  // A sum that fits a byte is kept sixteen at a time.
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
Span runAround(const Cell* cells, Index index, Kind kind) {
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

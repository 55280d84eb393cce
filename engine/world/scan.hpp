// Scans along a Grid's rows, eight or more cells at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/world/cell.hpp"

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

/// The first index of `span` that does not hold `cell`, or the span's end.
inline Index skipRight(const Cell* cells, Span span, Cell cell) {
  const auto differing = [&](Index at) { return wordAt(cells + at) ^ wordOf(cell); };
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

/// The nearest index at or before `from` that does not hold `cell`. The outside ends the scan.
inline Index skipLeft(const Cell* cells, Index from, Cell cell) {
  for (;; from -= wordCells) {
    if (const std::uint64_t bits = wordAt(cells + from - (wordCells - 1)) ^ wordOf(cell)) {
      return from - std::countl_zero(bits) / 8;
    }
  }
}

/// The first index of `span` that holds `cell`, or the span's end.
inline Index findRight(const Cell* cells, Span span, Cell cell) {
  if (span.begin >= span.end) return span.end;
  if (cells[span.begin] == cell) return span.begin;
  const void* found = std::memchr(cells + span.begin, static_cast<int>(cell),
                                  static_cast<std::size_t>(span.length()));
  return found == nullptr ? span.end : static_cast<Index>(static_cast<const Cell*>(found) - cells);
}

/// The longest run of equal cells that holds `index`, which is inside the world.
inline Span runAround(const Cell* cells, Index index) {
  constexpr Index untilTheOutside = 1 << 16;
  return {skipLeft(cells, index, cells[index]) + 1,
          skipRight(cells, {index, index + untilTheOutside}, cells[index])};
}

/// Calls `visit(Span)` with each run of `cell`, cut to `span`.
template <class Visit>
void forEachRun(const Cell* cells, Span span, Cell cell, Visit visit) {
  for (Index at = findRight(cells, span, cell); at < span.end;) {
    const Index end = skipRight(cells, {at, span.end}, cell);
    visit(Span{at, end});
    at = findRight(cells, {end, span.end}, cell);
  }
}

}  // namespace scree

// The rows of the world as one liquid sees them, sixteen cells at a time.
#pragma once

#include <array>

#include "engine/world/material.hpp"
#include "engine/world/move.hpp"
#include "engine/world/scan.hpp"

namespace scree::detail {

/// No cell of the world has this index.
inline constexpr Index nowhere = 0;

constexpr bool holds(Span span, Index at) { return at >= span.begin && at < span.end; }
constexpr Span commonPart(Span a, Span b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}
constexpr Span spanAt(Index at) { return {at, at + 1}; }
/// In the order in which the rules search for room.
constexpr std::array<Index, 4> sidesOf(Index at, Index pitch) {
  return {at + pitch, at - 1, at + 1, at - pitch};
}

/// The first cell of `span`, going towards `side`, that passes `test(ByteVector)`; or nowhere.
template <class Test>
Index firstTowards(const Cell* cells, Span span, Side side, Test test) {
  if (side == Side::Right) {
    for (Index at = span.begin; at < span.end; at += vectorBytes) {
      const auto found = std::bit_cast<WordVector>(test(loadBytes(cells + at)));
      if ((found[0] | found[1]) == 0) continue;
      at += (found[0] != 0 ? std::countr_zero(found[0]) : 64 + std::countr_zero(found[1])) / 8;
      return at < span.end ? at : nowhere;
    }
    return nowhere;
  }
  for (Index at = span.end - 1; at >= span.begin; at -= vectorBytes) {
    const auto found = std::bit_cast<WordVector>(test(loadBytes(cells + at - (vectorBytes - 1))));
    if ((found[0] | found[1]) == 0) continue;
    at -= (found[1] != 0 ? std::countl_zero(found[1]) : 64 + std::countl_zero(found[0])) / 8;
    return at >= span.begin ? at : nowhere;
  }
  return nowhere;
}

inline ByteVector areOpen(ByteVector cells) { return (cells & classMask) == 0; }
inline ByteVector are(ByteVector cells, Cell cell) {
  return cells == static_cast<signed char>(cell);
}
/// Matches the materials that have the trait.
template <Trait Wanted>
ByteVector haveTrait(ByteVector cells) {
  ByteVector found{};
  for (const Material& row : materialsWith<Wanted>) found |= are(cells, row.cell);
  return found;
}
inline bool holdsLiquid(const Cell* cells, Span span) {
  const auto liquid = [](ByteVector some) { return areOpen(some) & (some != 0); };
  return firstTowards(cells, span, Side::Right, liquid) != nowhere;
}

class Sight {
 public:
  Sight(const Grid& grid, Cell liquid)
      : cells_(grid.cells()), pitch_(grid.pitch()), liquid_(liquid) {}

  Cell liquid() const { return liquid_; }
  bool open(Index at) const { return isOpenTo(liquid_, cells_[at]); }
  bool free(Index at) const { return isFreeFor(liquid_, cells_[at]); }
  bool wet(Index at) const { return cells_[at] == liquid_; }
  bool drains(Index at) const { return swallows(cells_[at - pitch_]); }

  Index firstOpen(Span span, Side side) const {
    return firstTowards(cells_, span, side, [this](ByteVector some) { return opens(some); });
  }
  Index firstFree(Span span, Side side) const {
    return firstTowards(cells_, span, side, [this](ByteVector some) {
      return areOpen(some) & (some < static_cast<signed char>(liquid_));
    });
  }
  /// The first cell that is open or a drain, and so no ground to run along.
  Index firstGap(Span span, Side side) const {
    return firstTowards(cells_, span, side, [this](ByteVector some) {
      return opens(some) | haveTrait<Trait::Swallows>(some);
    });
  }
  Index firstOnDrain(Span span) const {
    const Index drain =
        firstTowards(cells_, span.shifted(-pitch_), Side::Right, haveTrait<Trait::Swallows>);
    return drain == nowhere ? nowhere : drain + pitch_;
  }
  bool anyWet(Span span) const { return findRight(cells_, span, liquid_) < span.end; }

  /// The open cells on both sides of an open one.
  Span runAround(Index at) const {
    const auto closed = [this](ByteVector some) { return ~opens(some); };
    return {firstTowards(cells_, {at - pitch_, at}, Side::Left, closed) + 1,
            firstTowards(cells_, {at, at + pitch_}, Side::Right, closed)};
  }

 private:
  ByteVector opens(ByteVector some) const {
    return areOpen(some) & (some <= static_cast<signed char>(liquid_));
  }

  const Cell* cells_;
  Index pitch_;
  Cell liquid_;
};

}  // namespace scree::detail

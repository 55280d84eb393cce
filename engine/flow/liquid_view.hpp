// The rows of the world as one liquid sees them, sixteen cells at a time.
#pragma once

#include <array>
#include <concepts>
#include <vector>

#include "engine/rules/parts.hpp"
#include "engine/world/scan.hpp"

namespace scree::detail {

/// No cell of the world has this index.
inline constexpr Index nowhere = 0;

constexpr bool holds(Span span, Index at) { return at >= span.begin && at < span.end; }
constexpr Span commonPart(Span a, Span b) {
  return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
}
constexpr Span spanAt(Index at) { return {at, at + 1}; }
/// Adds a span, or widens the last one to hold it.
inline void addSpan(std::vector<Span>& spans, Span span) {
  if (spans.empty() || span.begin > spans.back().end || span.end < spans.back().begin)
    return spans.push_back(span);
  spans.back() = {std::min(spans.back().begin, span.begin), std::max(spans.back().end, span.end)};
}
/// In the order in which the rules search for room.
constexpr std::array<Index, 4> sidesOf(Index at, Index pitch) {
  return {at + pitch, at - 1, at + 1, at - pitch};
}

/// The first cell of `span`, going towards `side`, that passes; or nowhere. `test` is given the
/// first of sixteen cells, and returns a ByteVector.
template <std::invocable<const Cell*> Test>
Index firstTowards(const Cell* cells, Span span, Side side, Test test) {
  if (side == Side::Right) {
    for (Index at = span.begin; at < span.end; at += vectorBytes) {
      const auto found = std::bit_cast<WordVector>(test(cells + at));
      if ((found[0] | found[1]) == 0) continue;
      at += (found[0] != 0 ? std::countr_zero(found[0]) : 64 + std::countr_zero(found[1])) / 8;
      return at < span.end ? at : nowhere;
    }
    return nowhere;
  }
  for (Index at = span.end - 1; at >= span.begin; at -= vectorBytes) {
    const auto found = std::bit_cast<WordVector>(test(cells + at - (vectorBytes - 1)));
    if ((found[0] | found[1]) == 0) continue;
    at -= (found[1] != 0 ? std::countl_zero(found[1]) : 64 + std::countl_zero(found[0])) / 8;
    return at >= span.begin ? at : nowhere;
  }
  return nowhere;
}

template <std::invocable<ByteVector> Test>
Index firstTowards(const Cell* cells, Span span, Side side, Test test) {
  return firstTowards(cells, span, side, [&](const Cell* first) { return test(loadBytes(first)); });
}

inline ByteVector areOpen(ByteVector cells) { return (cells & classMask) == 0; }
inline Index firstTowards(const Cell* cells, Span span, Side side, const CellSet& wanted) {
  return wanted.withTest([&](auto test) { return firstTowards(cells, span, side, test); });
}
/// Whether every cell of `span` is a solid, and none is a drain.
inline bool isGround(const Grid& grid, Span span) {
  const CellSet& drains = grid.materials().drains();
  const auto gap = [&](ByteVector some) { return areOpen(some) | drains.among(some); };
  return firstTowards(grid.cells(), span, Side::Right, gap) == nowhere;
}
inline bool holdsLiquid(const Cell* cells, Span span) {
  const auto liquid = [](ByteVector some) { return areOpen(some) & (some != 0); };
  return firstTowards(cells, span, Side::Right, liquid) != nowhere;
}

class LiquidView {
 public:
  LiquidView(const Grid& grid, Cell liquid) : LiquidView(grid, liquid, grid.materials().stock()) {}
  /// It follows `stock`, which must have the liquid, as that grows.
  LiquidView(const Grid& grid, Cell liquid, const Stock& stock)
      : materials_(grid.materials()),
        cells_(grid.cells()),
        pitch_(grid.pitch()),
        liquid_(liquid),
        rank_(materials_.rankOf(liquid)),
        lights_(materials_[liquid].lights),
        partners_(stock.ofRank(rank_).partners),
        misordered_(stock.ofRank(rank_).misordered) {}

  /// The view in which all liquids are one, and only an empty cell is free.
  static LiquidView ofAll(const Grid& grid) {
    LiquidView view(grid, grid.materials().liquids().front());
    view.freeBelow_ = 1;
    return view;
  }

  Cell liquid() const { return liquid_; }
  bool open(Index at) const { return materials_.rankOf(cells_[at]) <= rank_; }
  bool free(Index at) const { return materials_.rankOf(cells_[at]) < freeBelow_; }
  bool wet(Index at) const { return cells_[at] == liquid_; }
  bool drains(Index at) const { return materials_.drains().has(cells_[at - pitch_]); }

  Index firstOpen(Span span, Side side) const {
    return firstTowards(cells_, span, side, [this](ByteVector some) { return opens(some); });
  }
  bool allOpen(Span span) const {
    return firstTowards(cells_, span, Side::Right,
                        [this](ByteVector some) { return ~opens(some); }) == nowhere;
  }
  /// All ones for each of the cells that is open, or free.
  ByteVector opens(ByteVector some) const {
    return byWeight(some, some <= static_cast<signed char>(liquid_));
  }
  ByteVector frees(ByteVector some) const {
    return freeBelow_ == 1 ? some == 0 : byWeight(some, some < static_cast<signed char>(liquid_));
  }

  /// The open cells on both sides of an open one.
  Span runAround(Index at) const {
    const auto closed = [this](ByteVector some) { return ~opens(some); };
    return {firstTowards(cells_, {at - pitch_, at}, Side::Left, closed) + 1,
            firstTowards(cells_, {at, at + pitch_}, Side::Right, closed)};
  }

  /// Whether both are free, both hold the liquid, or both are closed.
  bool areAlike(Cell one, Cell other) const {
    return (materials_.rankOf(one) <=> rank_) == (materials_.rankOf(other) <=> rank_);
  }
  /// Whether a cell of it could decide if a drop nearby reacts.
  bool bearsOnReacting(Cell cell) const {
    return partners_.has(cell) || (lights_ && materials_[cell].wets);
  }
  /// The first free cell with something in or beside it that a drop may react with.
  Index firstNearPartner(Span span, Side side) const {
    return firstTowards(cells_, span, side, [this](const Cell* first) {
      ByteVector near{};
      for (const Index step : {0, -1, 1, -pitch_, pitch_})
        near |= partners_.among(loadBytes(first + step));
      return near & frees(loadBytes(first));
    });
  }
  bool isPartner(Index at) const { return partners_.has(cells_[at]); }
  /// Whether the cell, or one beside it, holds something that the liquid may react with.
  bool isNearAPartner(Index at) const {
    bool near = false;
    for (const Index step : {0, -1, 1, -pitch_, pitch_}) near |= isPartner(at + step);
    return near;
  }

 private:
  /// Turns a comparison of material numbers into one of weights. A lighter liquid mostly has a
  /// lower number, and `misordered_` holds the exceptions.
  ByteVector byWeight(ByteVector some, ByteVector lowerNumbers) const {
    const ByteVector lighter = areOpen(some) & lowerNumbers;
    if (misordered_.empty()) [[likely]]
      return lighter;
    return lighter ^ misordered_.among(some);
  }

  const MaterialTable& materials_;
  const Cell* cells_;
  Index pitch_;
  Cell liquid_;
  int rank_;
  int freeBelow_ = rank_;
  bool lights_;
  const CellSet& partners_;
  const CellSet& misordered_;
};

}  // namespace scree::detail

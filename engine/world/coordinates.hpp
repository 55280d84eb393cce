// Places in the world, and how large a world may be.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace scree {

/// A position along one axis, counted from 1. Positions on different axes do not mix.
template <class Axis>
struct Coordinate {
  int value = 1;

  constexpr Coordinate() = default;
  constexpr explicit Coordinate(int position) : value(position) {}

  constexpr auto operator<=>(const Coordinate&) const = default;
  constexpr Coordinate operator+(int cells) const { return Coordinate(value + cells); }
  constexpr Coordinate operator-(int cells) const { return Coordinate(value - cells); }
  constexpr int operator-(Coordinate other) const { return value - other.value; }
  constexpr Coordinate& operator++() {
    ++value;
    return *this;
  }
};

using Column = Coordinate<struct FromTheLeft>;
using Height = Coordinate<struct FromTheFloor>;

/// A number of rocks, cells or moves.
using Count = std::int64_t;

struct Point {
  Column column;
  Height height;

  constexpr bool operator==(const Point&) const = default;
  constexpr Point moved(int right, int up) const { return {column + right, height + up}; }
};

constexpr Point pointAt(int column, int height) { return {Column(column), Height(height)}; }

/// The cells from `low` (bottom left) to `high` (top right), both included.
struct Rect {
  Point low;
  Point high;

  static constexpr Rect between(Point a, Point b) {
    return {{std::min(a.column, b.column), std::min(a.height, b.height)},
            {std::max(a.column, b.column), std::max(a.height, b.height)}};
  }

  constexpr bool operator==(const Rect&) const = default;
  constexpr int width() const { return high.column - low.column + 1; }
  constexpr int height() const { return high.height - low.height + 1; }
  constexpr bool empty() const { return width() <= 0 || height() <= 0; }
  constexpr bool contains(Point point) const {
    return point.column >= low.column && point.column <= high.column &&
           point.height >= low.height && point.height <= high.height;
  }
  constexpr Rect grown(int cells) const {
    return {low.moved(-cells, -cells), high.moved(cells, cells)};
  }
  constexpr Rect moved(int right, int up) const {
    return {low.moved(right, up), high.moved(right, up)};
  }
  constexpr Rect joined(const Rect& other) const {
    return {between(low, other.low).low, between(high, other.high).high};
  }
  constexpr Rect clipped(const Rect& other) const {
    return {between(low, other.low).high, between(high, other.high).low};
  }
};

constexpr Rect rectAt(int left, int bottom, int right, int top) {
  return {pointAt(left, bottom), pointAt(right, top)};
}

struct Size {
  int width = 1;
  int height = 1;

  constexpr bool operator==(const Size&) const = default;
  constexpr Count cells() const { return Count{width} * height; }
  constexpr Rect bounds() const { return rectAt(1, 1, width, height); }
};

inline constexpr Count maxSide = 32'768;
inline constexpr Count maxCells = 67'108'864;
inline constexpr Count maxCount = 1'000'000'000;

/// The size of a world. Throws InputError, naming the limit, if there can be no such world.
Size checkedSize(Count width, Count height);

}  // namespace scree

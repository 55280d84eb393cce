// Places and speeds between cells. The cell in column c and at height h covers c to c + 1 across,
// and h to h + 1 up.
//
// Results must be the same on every platform. So the engine uses only + - * / and square roots,
// which IEEE 754 defines to the last bit, and is compiled without fused multiply-adds.
#pragma once

#include <cmath>

#include "engine/world/coordinates.hpp"

namespace scree {

struct Vec {
  double x = 0;
  double y = 0;

  constexpr bool operator==(const Vec&) const = default;
  constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  constexpr Vec operator-() const { return {-x, -y}; }
  constexpr Vec operator*(double times) const { return {x * times, y * times}; }
  constexpr Vec& operator+=(Vec other) { return *this = *this + other; }
  constexpr Vec& operator-=(Vec other) { return *this = *this - other; }

  constexpr double dot(Vec other) const { return x * other.x + y * other.y; }
  constexpr double cross(Vec other) const { return x * other.y - y * other.x; }
  /// A quarter turn anticlockwise.
  constexpr Vec left() const { return {-y, x}; }
  /// `turn` is the cosine and sine of an angle.
  constexpr Vec turned(Vec turn) const { return *this * turn.x + left() * turn.y; }
  constexpr Vec turnedBack(Vec turn) const { return turned({turn.x, -turn.y}); }
  double length() const { return std::sqrt(dot(*this)); }
  Vec unit() const { return *this * (1 / length()); }
};

/// Quicker than std::floor, for numbers that fit an int.
constexpr int floorOf(double number) {
  const int whole = static_cast<int>(number);
  return whole - (number < whole ? 1 : 0);
}
constexpr Point cellAt(Vec place) { return pointAt(floorOf(place.x), floorOf(place.y)); }
constexpr Vec middleOf(Point cell) { return {cell.column.value + 0.5, cell.height.value + 0.5}; }

/// Where a piece is. A point of it is named by the place that it had before the piece moved.
struct Pose {
  /// The piece's centre of mass, by that name; and where it is now.
  Vec centre;
  Vec place;
  Vec turn{1, 0};

  constexpr Vec toWorld(Vec own) const { return place + (own - centre).turned(turn); }
  constexpr Vec toOwn(Vec world) const { return centre + (world - place).turnedBack(turn); }
};

}  // namespace scree

// Everything that can be done to a world.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "engine/world/shape.hpp"

namespace scree {

enum class Side : std::uint8_t { Left, Right };

struct Stick {
  Side side = Side::Left;
  Height height;
  bool operator==(const Stick&) const = default;
};

/// `count` rocks that appear at `height`, in the columns from `first` to `last` by turns, beginning
/// at `start`. The moves `rock`, `drop`, `rain` and `pour` are all of this kind.
struct Pour {
  Column first;
  Column last;
  Column start;
  Height height;
  Count count = 1;
  /// Any grain.
  Cell material = Cell::Rock;

  static Pour at(Point spout, Count count = 1) {
    return {spout.column, spout.column, spout.column, spout.height, count};
  }
  static Pour across(Column first, Column last, Height height, Count count) {
    return {first, last, first, height, count};
  }

  bool operator==(const Pour&) const = default;
  int width() const { return last - first + 1; }
  /// Where rock number `rock`, from 0, appears.
  Point source(Count rock) const {
    return {first + static_cast<int>((start - first + rock) % width()), height};
  }
  /// The rocks numbered from `begin` up to, but without, `end`.
  Pour slice(Count begin, Count end) const {
    return {first, last, source(begin).column, height, end - begin, material};
  }
};

/// Shapes painted in order, after which the world settles once.
struct Paint {
  std::vector<Shape> shapes;
  bool operator==(const Paint&) const = default;
};

using Move = std::variant<Stick, Pour, Paint>;

/// The rocks of a pour, the shapes of a paint, or 1.
Count partsOf(const Move& move);

/// Throws InputError, with the cause, unless `move` can be played in a world of this size.
void validate(const Move& move, Size size);

}  // namespace scree

// What a puzzle asks for, and what it allows.
#pragma once

#include <optional>
#include <vector>

#include "engine/world/move.hpp"

namespace scree {

enum class GoalKind : std::uint8_t { Rock, Mineral, Clear, Keep };

struct Goal {
  GoalKind kind = GoalKind::Clear;
  /// They may overlap; each cell counts once.
  std::vector<Rect> cells;
  /// How many of the cells must comply, if not all.
  std::optional<Count> count;
  bool operator==(const Goal&) const = default;
};

/// Where sticks may come from. `Alternate` begins on the left.
enum class Sides : std::uint8_t { Both, Left, Right, Alternate, None };

inline constexpr int maxActions = 1000;

/// An *action* is a stick, or one pour of `pour` rocks.
struct Budget {
  int actions = maxActions;
  std::optional<int> par;
  Sides sides = Sides::Both;
  /// 0 forbids pouring.
  Count pour = 0;
  /// Where a pour may start. If none is named, the top of any column.
  std::vector<Point> spouts;
  /// If not, aiming shows only the cell that would be hit.
  bool preview = true;
  bool operator==(const Budget&) const = default;
};

struct Puzzle {
  std::vector<Goal> goals;
  Budget budget;
  /// Empty until the author has recorded one.
  std::vector<Move> solution;
  bool operator==(const Puzzle&) const = default;
};

}  // namespace scree

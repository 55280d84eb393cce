// What a puzzle asks for, and what it allows.
#pragma once

#include <optional>
#include <vector>

#include "engine/world/material.hpp"
#include "engine/world/move.hpp"

namespace scree {

enum class GoalKind : std::uint8_t { Rock, Mineral, Clear, Keep };

struct Goal {
  GoalKind kind = GoalKind::Clear;
  /// They may overlap; each cell counts once.
  std::vector<Rect> cells;
  /// How many of the cells must comply, if not all.
  std::optional<Count> count;
  /// Another material for the cells to hold, in place of rock or mineral.
  std::optional<Cell> material{};
  bool operator==(const Goal&) const = default;
};

/// What a goal wants in its cells. A `keep` goal wants whatever they began with.
inline Cell wantedBy(const Goal& goal) {
  if (goal.kind == GoalKind::Rock) return goal.material.value_or(Cell::Rock);
  return goal.kind == GoalKind::Mineral ? goal.material.value_or(Cell::Mineral) : Cell::Empty;
}

namespace detail {

/// One of each, with no cells yet: for each grain and rigid material, to clear, and to keep.
inline std::vector<Goal> everyKindOfGoal() {
  std::vector<Goal> goals;
  for (const GoalKind kind : {GoalKind::Rock, GoalKind::Mineral}) {
    const Goal plain{kind, {}, {}};
    goals.push_back(plain);
    for (const Material& material : materials) {
      if (material.cell != wantedBy(plain) && classOf(material.cell) == classOf(wantedBy(plain)))
        goals.push_back({kind, {}, {}, material.cell});
    }
  }
  goals.insert(goals.end(), {{GoalKind::Clear, {}, {}}, {GoalKind::Keep, {}, {}}});
  return goals;
}

}  // namespace detail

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

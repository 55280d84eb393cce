// What a puzzle asks for, and what it allows.
#pragma once

#include <algorithm>
#include <array>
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
  /// Another grain or a liquid in place of rock, or another rigid material in place of mineral.
  std::optional<Cell> material{};
  /// If set, only cells of this colour comply.
  Dye colour = Dye::None;
  bool operator==(const Goal&) const = default;
};

/// What a goal wants in its cells. A `keep` goal wants whatever they began with.
inline Cell wantedBy(const Goal& goal) {
  if (goal.kind == GoalKind::Rock) return goal.material.value_or(Cell::Rock);
  return goal.kind == GoalKind::Mineral ? goal.material.value_or(Cell::Mineral) : Cell::Empty;
}

namespace detail {

/// One of each, with no cells yet: for each material that can move, to clear, and to keep.
inline std::vector<Goal> everyKindOfGoal(const MaterialTable& materials) {
  std::vector<Goal> goals;
  const auto add = [&](const Goal& plain, auto isOfItsKind) {
    goals.push_back(plain);
    for (const Material& material : materials.rows()) {
      if (material.cell != wantedBy(plain) && isOfItsKind(material.cell))
        goals.push_back({plain.kind, {}, {}, material.cell});
    }
  };
  add({GoalKind::Rock, {}, {}}, canBePoured);
  add({GoalKind::Mineral, {}, {}}, isRigid);
  goals.insert(goals.end(), {{GoalKind::Clear, {}, {}}, {GoalKind::Keep, {}, {}}});
  return goals;
}

}  // namespace detail

/// Where sticks may come from. `Alternate` begins on the left.
enum class Sides : std::uint8_t { Both, Left, Right, Alternate, None };

inline constexpr int maxActions = 1000;
inline constexpr int maxInk = 1'000'000;

/// What a drawing can be made with: wall, glass, and the empty cell, which digs.
inline constexpr std::array<Cell, 3> pens{Cell::Wall, Cell::Glass, Cell::Empty};

/// An *action* is a stick of any kind, or one pour of `pour` grains or drops. In a puzzle with
/// `ink` the one action is a drawing, of up to `actions` strokes, and `par` is an amount of ink.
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
  /// What a pour is of.
  Cell material = defaultGrain;
  /// How many of the actions may be plain sticks, torches and bombs.
  int sticks = maxActions;
  int torches = 0;
  int bombs = 0;
  /// The radius of a bomb.
  int blast = 5;
  /// How many of the actions may be heavy sticks, and their size.
  int heavies = 0;
  int bite = 5;
  /// How many cells a drawing may change.
  int ink = 0;
  /// Where it may change them. If none is named, anywhere.
  std::vector<Rect> regions{};
  /// For each of `pens`, whether it may be used.
  std::array<bool, pens.size()> hasPen{true, true, true};

  bool allowsPen(Cell pen) const {
    const auto place = static_cast<std::size_t>(std::ranges::find(pens, pen) - pens.begin());
    return place < pens.size() && hasPen[place];
  }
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

// What a drawing costs, and whether a puzzle's budget allows it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/world/puzzle.hpp"

namespace scree {

struct Inking {
  /// The cells that it changes, in order, with what each becomes. Each takes one unit of ink.
  std::map<Index, Cell> cells;
  std::optional<std::string> objection;

  Count ink() const { return std::ssize(cells); }
};

/// `board` is the world that it is drawn on. Its points must lie in that world.
Inking inkingOf(const Paint& drawing, const Grid& board, const Budget& budget);

}  // namespace scree

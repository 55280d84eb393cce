// What a drawing costs, and whether a puzzle's budget allows it.
#pragma once

#include <optional>
#include <string>

#include "engine/world/puzzle.hpp"

namespace scree {

struct Inking {
  /// The cells that it changes, each of which takes one unit of ink. They are sorted.
  std::vector<Span> cells;
  Count ink = 0;
  std::optional<std::string> objection;
};

/// `board` is the world that it is drawn on. Its points must lie in that world.
Inking inkingOf(const Paint& drawing, const Grid& board, const Budget& budget);

}  // namespace scree

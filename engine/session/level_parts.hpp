// A level split into parts that never change, so that undo entries and other threads can share
// them without copying.
#pragma once

#include "engine/session/tiles.hpp"
#include "engine/world/level.hpp"

namespace scree::detail {

/// A level's grid, before anything has moved.
struct StartingWorld {
  Size size;
  std::shared_ptr<const MaterialTable> materials;
  Tiles tiles;
  Alphabet alphabet = Alphabet::Level;
};

/// The parts of a level other than its grid and its moves.
struct LevelText {
  std::string title;
  std::string description;
  std::optional<Puzzle> puzzle;
  bool operator==(const LevelText&) const = default;
};

using SharedMoves = std::shared_ptr<const std::vector<Move>>;

struct LevelParts {
  std::shared_ptr<const StartingWorld> world;
  std::shared_ptr<const LevelText> text;
  /// The level's own moves.
  SharedMoves opening;

  /// Whether both hold the very same parts.
  bool operator==(const LevelParts&) const = default;

  /// The level, but with a grid of one cell.
  Level withoutGrid() const {
    return {text->title, text->description, Grid(Size{}, *world->materials), *opening, text->puzzle,
            {},          world->alphabet};
  }
  Level assemble(const Pulse& pulse) const {
    Level level = withoutGrid();
    level.grid = gridFrom(world->size, *world->materials, world->tiles, pulse);
    return level;
  }
};

/// `moves` up to `position`, the last of them cut short if need be.
std::vector<Move> movesUpTo(const std::vector<Move>& moves, Position position);

}  // namespace scree::detail

// Worlds for tests: drawn as text, or made from a seed.
#pragma once

#include <ostream>

#include "engine/scree.hpp"
#include "engine/world/random.hpp"

namespace scree {

/// Rows, top first, separated by spaces or line ends.
Grid gridOf(std::string rows);
/// Moves, separated by commas or line ends.
std::vector<Move> movesOf(std::string moves, const Grid& grid);
Level levelOf(const std::string& rows, const std::string& moves = "");

/// Mostly small, and one time in `largeOneIn` wider and taller than a tile.
Size randomSize(Random& random, int largeOneIn = 8);
Grid randomGrid(Random& random, Size size);
/// Six cells in ten are rock and one is mineral, as a dithered picture gives. It is slow to settle.
Grid speckledGrid(Size size);
Cell randomMaterial(Random& random);
Point randomPoint(Random& random, Size size);
Shape randomShape(Random& random, Size size);
Pour randomPour(Random& random, Size size);
Taps randomTaps(Random& random, Size size);
Block randomBlock(Random& random, Size size);
Move randomMove(Random& random, Size size);
Level randomLevel(Random& random, Size size);
Level randomLevel(Random& random);

/// Whether the cells, their dyes and the tints of all grains are equal.
bool sameWithTints(const Grid& a, const Grid& b);

std::ostream& operator<<(std::ostream& out, const Grid& grid);
std::ostream& operator<<(std::ostream& out, const Level& level);
std::ostream& operator<<(std::ostream& out, const Position& position);

}  // namespace scree

// Worlds for tests: drawn as text, or made from a seed.
#pragma once

#include <ostream>

#include "engine/scree.hpp"
#include "engine/world/random.hpp"

namespace scree {

/// Format 3 with the straight fall, for tests that are about that.
inline const MaterialTable& weightless() { return builtInMaterials(newestRules, Pieces::Fall); }

/// Rows, top first, separated by spaces or line ends.
Grid gridOf(std::string rows, const MaterialTable& materials = builtInMaterials());
/// Moves, separated by commas or line ends.
std::vector<Move> movesOf(std::string moves, const Grid& grid);
Level levelOf(const std::string& rows, const std::string& moves = "");
Count countIn(const Grid& grid, const Rect& rect, Cell material);

/// What random worlds and moves are made of.
struct Palette {
  std::vector<Cell> cells;
  /// Whether there are torches, bombs, fires and blasts.
  bool fire = false;
  std::shared_ptr<const MaterialTable> table = builtInMaterials().shared();

  /// Whether it has anything that dry() has not.
  bool mixes() const;
  /// The empty cell and the solids, less those that can make anything vanish.
  static const Palette& dry();
  /// The materials of format 1, with anything from one to all of the others.
  static Palette mixed(Random& random);
  /// As mixed(), from a table of made-up materials.
  static Palette madeUp(Random& random);
  /// Some of the table's materials, and most of those that it adds.
  static Palette from(const MaterialTable& table, Random& random);
  static Palette mixedOrMadeUp(Random& random) {
    return random.chance(1, 2) ? mixed(random) : madeUp(random);
  }
};

/// Mostly small, and one time in `largeOneIn` wider and taller than a tile.
Size randomSize(Random& random, int largeOneIn = 8);
Grid randomGrid(Random& random, Size size, const Palette& palette = Palette::dry());
/// Six cells in ten are rock and one is mineral, as a dithered picture gives. It is slow to settle.
Grid speckledGrid(Size size);
Cell randomMaterial(Random& random, const Palette& palette = Palette::dry());
Point randomPoint(Random& random, Size size);
AnyShape randomShape(Random& random, Size size, const Palette& palette = Palette::dry());
Pour randomPour(Random& random, Size size, const Palette& palette = Palette::dry());
Taps randomTaps(Random& random, Size size, const Palette& palette = Palette::dry());
Block randomBlock(Random& random, Size size, const Palette& palette = Palette::dry());
Move randomMove(Random& random, Size size, const Palette& palette = Palette::dry());
Level randomLevel(Random& random, Size size, const Palette& palette = Palette::dry());
Level randomLevel(Random& random);
/// With liquids, drains and fire, and small enough for the plain rules.
Level randomMixedLevel(Random& random, const std::optional<Palette>& palette = {});
/// Gives most of its pours, taps and shapes of solids a list of dyes, of any length and with gaps.
Level withListedDyes(Random& random, Level level);

/// Whether the cells, their dyes and the tints of all grains are equal.
bool sameWithTints(const Grid& a, const Grid& b);
bool sameWithDyes(const Grid& a, const Grid& b);

std::ostream& operator<<(std::ostream& out, const Grid& grid);
std::ostream& operator<<(std::ostream& out, const Level& level);
std::ostream& operator<<(std::ostream& out, const Position& position);

}  // namespace scree

// The numbers of the rules of weight. docs/weight.md states them, and a change to any changes
// results.
#pragma once

#include "engine/world/grid.hpp"
#include "engine/world/tumble_record.hpp"

namespace scree::weight {

inline constexpr double gravity = TumbleRecord::gravity;
inline constexpr double frameTime = 1.0 / TumbleRecord::framesASecond;

/// A smaller piece, and a larger one, only falls straight.
inline constexpr Count leastCells = 5;
inline constexpr Count mostCells = 131'072;
inline constexpr int longestSide = 1024;
/// A collapse of more pieces, or of more runs of rigid cells, falls straight.
inline constexpr std::size_t mostPieces = 128;
inline constexpr std::size_t mostRuns = 16'384;

/// Past this many pieces on the move, no more break.
inline constexpr std::size_t mostShards = 300;

/// A step costs a settling one for each corner that is tried against the ground or another piece,
/// and these for each moving piece and each contact. A piece that is knocked over brings work of
/// its own, so that a run of dominoes never stops half way.
inline constexpr Count costOfAPiece = 16;
inline constexpr Count costOfAContact = 24;
inline constexpr Count broughtByAKnock = 200'000;

/// Of the blasts in one tumble. Those that come later, in the grid's order, throw nothing.
inline constexpr std::size_t mostBlasts = 256;
inline constexpr Count mostThrown = 100'000;
inline constexpr int widestThrow = 128;

/// A larger cluster never floats.
inline constexpr std::size_t mostRunsAfloat = 1024;
inline constexpr int longestSideAfloat = 512;
/// At every so many rises from one place, the world is compared with what it was at the others.
inline constexpr int risesBetweenLooks = 16;

constexpr bool mayTumble(Count cells, const Rect& bounds) {
  return cells <= mostCells && bounds.width() <= longestSide && bounds.height() <= longestSide;
}

/// The fall, in rows, that breaks what is brittle. Onto grains it is `cushion` times as long.
inline int breakingFall(const Grid& grid) { return std::max(24, grid.height() / 12); }
inline constexpr int cushion = 3;

inline bool isBrittle(const Grid& grid, Cell material) {
  return grid.materials()[material].rubble != Cell::Empty;
}

}  // namespace scree::weight

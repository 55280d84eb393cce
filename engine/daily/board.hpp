// The dry rules of format 2, on rows of bits. The generator tries some 200,000 actions for one
// date, and this plays each in well under a microsecond.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/world/move.hpp"

namespace scree::daily {

/// Bit C of row H stands for the cell at column C and height H.
using Row = std::uint32_t;
inline constexpr unsigned mostRows = 26;
using Rows = std::array<Row, mostRows + 2>;
inline constexpr unsigned mostPieces = 8;

/// All that can change.
struct Board {
  static constexpr std::uint8_t broken = 31;

  Rows rigid{};
  Rows rock{};
  /// How many rows each piece has fallen, or `broken`.
  std::array<std::uint8_t, mostPieces> drops{};

  std::uint64_t hash() const;
};

/// A mineral without its threads, where it first hangs.
struct Piece {
  Rows cells{};
  /// The height of its lowest cells.
  unsigned foot = 0;
  std::string name;
  std::uint32_t colour = 0;
};

struct Scene {
  Size size;
  /// Walls and glass.
  Rows fixed{};
  Rows glass{};
  /// Only scenery, since solids and sticks pass through it.
  Rows water{};
  Board start;
  /// The rigid cells of `start` that are in no piece.
  Rows threads{};
  std::vector<Piece> pieces;
  /// Places where rocks may be wanted, or forbidden.
  std::vector<Rect> bins;
  /// A stick for each window and a pour for each spout. No other action can change anything.
  std::vector<Move> actions;
};

enum class Effect : std::uint8_t {
  None,
  /// A cell broke, and little came of it.
  Slight,
  /// A whole piece fell two rows or more, or a rock moved.
  Telling
};

/// Plays one of the scene's actions on a settled board, and settles it.
Effect play(const Scene& scene, const Move& action, Board& board);

/// The columns from `first` to `last`.
constexpr Row columns(int first, int last) { return (Row{2} << last) - (Row{1} << first); }
constexpr Row widened(Row row) { return row | row << 1 | row >> 1; }
constexpr unsigned rowAt(int height) { return static_cast<unsigned>(height); }
/// The cell of `row` that a stick from `side` meets first, if any.
Row firstFrom(Side side, Row row);
/// Adds a rectangle from height `low` to `high` for each unbroken run of `row`.
void addRuns(Row row, int low, int high, std::vector<Rect>& rects);

}  // namespace scree::daily

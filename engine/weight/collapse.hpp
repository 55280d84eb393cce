// The pieces of a collapse that has been planned as if liquids were air: where liquid stops them,
// and how they would land.
#pragma once

#include "engine/weight/spans.hpp"
#include "engine/world/motion.hpp"

namespace scree::weight {

struct Landing {
  /// -1 or 1 if its weight is left or right of all that it lands on.
  int tips = 0;
  bool breaks = false;
  /// Whether it lands on something that stood in balance, and does not with its weight.
  bool overturns = false;
  /// The edge that it tips over, or where it strikes.
  Vec at{};
  /// A cell that it lands on.
  Index on = 0;

  bool upsets() const { return tips != 0 || breaks || overturns; }
};

class Collapse {
 public:
  struct Piece {
    Spans cells;
    int drop = 0;
    /// The drop after which a liquid that bears it would be under it, if that is known.
    int toLiquid = -1;
    /// Whether liquid has shortened its fall, or that of a piece under it.
    bool stopped = false;
  };
  /// Rigid cells or riders, and the number of their piece.
  struct Part {
    Span cells;
    std::size_t piece = 0;
  };

  /// `falling` is sorted, and each of its rigid spans is a whole run.
  Collapse(const Grid& grid, std::span<const FallingSpan> falling, Effort& effort);

  /// Stops each piece on the first liquid that can bear it. Returns the pieces that now fall less
  /// far, as they lie afterwards. Those that do not fall at all are no longer part of the collapse.
  std::vector<Spans> stopOnLiquids();

  const std::vector<Piece>& pieces() const { return pieces_; }
  /// Sorted, and with the riders.
  const std::vector<Part>& parts();
  /// Null if nothing that falls is there.
  const Part* partAt(Index at) { return partIn(parts(), at); }
  std::vector<FallingSpan> fallingSpans();

  /// Whether its pieces are few and small enough to take part in a tumble, if so many `more` are
  /// allowed.
  bool isSmall(std::size_t more) const;
  /// Falls of less than `leastFall` upset nothing.
  Landing landingOf(std::size_t piece, int leastFall);

 private:
  static const Part* partIn(const std::vector<Part>& parts, Index at);
  int rowsToLiquid(const Piece& piece) const;
  void holdUpOthers();
  bool overturns(const Load& piece, Index support);
  std::optional<Cell> supportAt(Index at, std::size_t piece);

  const Grid& grid_;
  Effort& effort_;
  std::vector<Piece> pieces_;
  /// Both are empty until they are asked for.
  std::vector<Part> parts_;
  std::vector<Part> landed_;
};

}  // namespace scree::weight

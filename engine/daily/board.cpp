#include "engine/daily/board.hpp"

#include <bit>

#include "engine/world/random.hpp"

namespace scree::daily {
namespace {

/// Takes out of `cells` all that are joined by their sides to `seeds`, which it uses up.
void takeJoined(Rows& cells, Rows& seeds, unsigned top) {
  for (unsigned y = top; y > 0;) {
    Row run = seeds[y] & cells[y];
    seeds[y] = 0;
    if (run == 0) {
      --y;
      continue;
    }
    for (Row last = 0; run != last; run = widened(run) & cells[y]) last = run;
    cells[y] &= ~run;
    seeds[y - 1] |= run;
    seeds[y + 1] |= run;
    y = (run & cells[y + 1]) != 0 ? y + 1 : y - 1;
  }
}

class Settling {
 public:
  Settling(const Scene& scene, Board& board)
      : scene_(scene),
        board_(board),
        top_(rowAt(scene.size.height)),
        inside_(columns(1, scene.size.width)) {}

  Row solid(unsigned y) const { return scene_.fixed[y] | board_.rigid[y] | board_.rock[y]; }

  /// Puts a rock where it comes to rest from the empty `cell` of row `y`. The floor is a wall.
  void roll(Row cell, unsigned y) {
    for (;; --y) {
      const Row below = solid(y - 1);
      if ((cell & below) == 0) continue;
      const Row ways = inside_ & ~(below | solid(y));
      if ((cell & sheds(y - 1)) == 0 || (widened(cell) & ways) == 0) break;
      cell = (cell >> 1 & ways) != 0 ? cell >> 1 : cell << 1;
    }
    board_.rock[y] |= cell;
  }

  bool avalanche() {
    bool moved = false;
    for (unsigned y = 2; y <= top_; ++y) {
      while (board_.rock[y] != 0) {
        const Row ways = inside_ & ~(solid(y) | solid(y - 1));
        const Row free = board_.rock[y] & (~solid(y - 1) | (sheds(y - 1) & widened(ways)));
        if (free == 0) break;
        board_.rock[y] ^= firstFrom(Side::Left, free);
        roll(firstFrom(Side::Left, free), y);
        moved = true;
      }
    }
    return moved;
  }

  void collapse() {
    Rows loose = board_.rigid;
    Rows seeds{};
    for (unsigned y = 1; y <= top_; ++y)
      seeds[y] = widened(scene_.fixed[y]) | scene_.fixed[y - 1] | scene_.fixed[y + 1];
    takeJoined(loose, seeds, top_);
    Rows riders = board_.rock;
    for (unsigned top = top_;; --top) {
      top = takeOutStopped(loose, riders, top);
      if (top == 0) return;
      for (unsigned piece = 0; piece < scene_.pieces.size(); ++piece) {
        const Piece& shape = scene_.pieces[piece];
        std::uint8_t& drop = board_.drops[piece];
        if (drop != Board::broken && (loose[shape.foot - drop] & shape.cells[shape.foot]) != 0)
          ++drop;
      }
      for (unsigned y = 1; y <= top; ++y) {
        board_.rigid[y] = (board_.rigid[y] & ~loose[y]) | loose[y + 1];
        board_.rock[y] = (board_.rock[y] & ~riders[y]) | riders[y + 1];
        loose[y] = loose[y + 1];
        riders[y] = riders[y + 1];
      }
    }
  }

 private:
  Row sheds(unsigned y) const { return board_.rock[y] | scene_.glass[y]; }

  /// Leaves what can go down one more row, and returns the height of its top, or 0.
  unsigned takeOutStopped(Rows& loose, Rows& riders, unsigned top) const {
    for (;;) {
      while (top > 0 && (loose[top] | riders[top]) == 0) --top;
      Rows landed{};
      Row any = 0;
      for (unsigned y = 1; y <= top; ++y) {
        const Row falling = loose[y - 1] | riders[y - 1];
        riders[y] &= falling;
        landed[y] = loose[y] & solid(y - 1) & ~falling;
        any |= landed[y];
      }
      if (any == 0) break;
      takeJoined(loose, landed, top);
    }
    while (top > 0 && (loose[top] | riders[top]) == 0) --top;
    return top;
  }

  const Scene& scene_;
  Board& board_;
  unsigned top_;
  Row inside_;
};

}  // namespace

std::uint64_t Board::hash() const {
  std::uint64_t sum = 0;
  for (const std::uint8_t drop : drops) sum = sum << 8 | drop;
  sum = scramble(sum);
  for (unsigned y = 1; y <= mostRows; ++y)
    sum += scramble((std::uint64_t{rigid[y]} << 32 | rock[y]) + y * 0xD6E8FEB86659FD93U);
  return sum;
}

Row firstFrom(Side side, Row row) {
  return side == Side::Left ? row & (~row + 1) : std::bit_floor(row);
}

void addRuns(Row row, int low, int high, std::vector<Rect>& rects) {
  while (row != 0) {
    const int first = std::countr_zero(row);
    const int last = first + std::countr_one(row >> first) - 1;
    rects.push_back(rectAt(first, low, last, high));
    row &= ~columns(first, last);
  }
}

Effect play(const Scene& scene, const Move& action, Board& board) {
  Settling settling(scene, board);
  if (const auto* const pour = std::get_if<Pour>(&action)) {
    const Row spout = Row{1} << pour->first.value;
    const unsigned y = rowAt(pour->height.value);
    Count poured = 0;
    for (; poured < pour->count && (settling.solid(y) & spout) == 0; ++poured)
      settling.roll(spout, y);
    return poured > 0 ? Effect::Telling : Effect::None;
  }
  const Stick& stick = std::get<Stick>(action);
  const unsigned y = rowAt(stick.height.value);
  const Row struck = firstFrom(stick.side, settling.solid(y)) & board.rigid[y];
  if (struck == 0) return Effect::None;
  board.rigid[y] ^= struck;
  for (unsigned piece = 0; piece < scene.pieces.size(); ++piece) {
    const unsigned from = y + board.drops[piece];
    if (from <= mostRows && (scene.pieces[piece].cells[from] & struck) != 0)
      board.drops[piece] = Board::broken;
  }
  const Board before = board;
  do {
    settling.collapse();
  } while (settling.avalanche());
  for (unsigned piece = 0; piece < mostPieces; ++piece)
    if (board.drops[piece] >= before.drops[piece] + 2) return Effect::Telling;
  return board.rock == before.rock ? Effect::Slight : Effect::Telling;
}

}  // namespace scree::daily

// The last stretch of a path: over the surface of a pile, by a bit scan.
//
// Under a wide pour each layer of the pile buries every path that ran over it, so a stack is best
// ended where the rock lands. From there this class takes over. A column's *floor* is the empty
// cell on top of its pile. A *link* is a bit that says that a rock on that floor slides on to the
// next column's floor. A link is true until the floor that it leads to fills, so a chain of links
// is true if its last floor is empty.
#pragma once

#include <vector>

#include "engine/skip/bit_row.hpp"
#include "engine/world/grid.hpp"

namespace scree {

class Surface {
 public:
  static constexpr int shortestLevel = 8;
  static constexpr int longestLevel = 512;

  explicit Surface(const Grid& grid);

  /// Notes that a rock at `top` falls straight down to `floor`.
  void addShaft(Point floor, Height top);

  /// Whether a rock at `point` falls straight to its column's floor, unless that has filled.
  bool catches(Point point) const {
    const Shaft& shaft = shafts_[numberOf(point.column)];
    return shaft.floor <= point.height.value && point.height.value <= shaft.top;
  }
  /// As catches(), for an empty cell that may be just above all that is known of the column.
  bool reachUpTo(Point point) {
    Shaft& shaft = shafts_[numberOf(point.column)];
    if (shaft.top + 1 == point.height.value) ++shaft.top;
    return catches(point);
  }

  /// Where a rock on the floor of `column` stops; the caller must put it there. 0 if the rock
  /// leaves the surface.
  Index take(Column column);

  /// Whether landOnTheLevel() is worth a try.
  bool looksLevel(Column column) const {
    const Shaft* const shafts = &shafts_[numberOf(column)];
    return ((shafts[0].floor ^ shafts[1].floor) |
            (shafts[0].floor ^ shafts[shortestLevel / 2].floor) |
            (shafts[0].floor ^ shafts[shortestLevel].floor)) == 0;
  }
  /// Deals with up to `most` rocks, from `source` rightwards, that fall on a level stretch where
  /// none can slide. Returns the cells that the caller must fill.
  Span landOnTheLevel(Point source, int most);

  /// Must follow any change in `zone` other than a rock placed where it stops.
  void forget(const Rect& zone);
  void forgetAll();

  std::size_t bytes() const;

 private:
  /// Longer drops are left to the stacks.
  static constexpr int longestDrop = 8;
  static constexpr std::size_t shortestLayer = 16;
  static constexpr int lookAhead = 64;
  /// A column has only one floor, so two piles, one above the other, would keep moving it. Each
  /// rock earns one credit, and moving a floor costs this many. With too few, the stacks are used.
  static constexpr Count creditForAFloor = 4;

  struct Shaft {
    /// 0 if unknown.
    int floor = 0;
    /// The cells from the floor up to here were empty.
    int top = -1;
    /// Up to this height, this column and the two beside it hold no obstacle. So the three floors
    /// alone say whether a rock stops here, and which links it makes.
    int plainUpTo = 0;
    bool listed = false;
  };

  /// The latest long chain of links: the bits from `first` up to the clear one at `end`. Rocks fill
  /// a slope from its foot, one column after another, so the next rock's place needs no scan.
  struct Layer {
    std::size_t first = 0;
    std::size_t end = 0;

    bool holds(std::size_t bit) const { return bit - first < end - first; }
  };

  static std::size_t numberOf(Column column) { return static_cast<std::size_t>(column.value); }
  static bool areFarApart(std::size_t a, std::size_t b) {
    return a + shortestLayer - b > 2 * shortestLayer;
  }
  /// Left links are kept from right to left, so that both kinds of chain run the same way.
  std::size_t mirrored(std::size_t x) const { return lastColumn_ + 1 - x; }
  Index indexOf(std::size_t x, int height) const { return height * pitch_ + static_cast<Index>(x); }

  std::size_t chainEnd(std::size_t x) const;
  bool isPlain(std::size_t x) const {
    return shafts_[x].floor < shafts_[x].plainUpTo && isOpen(cells_[indexOf(x, shafts_[x].floor)]);
  }
  Index extend(Layer& layer, BitRow& links, std::size_t x, std::ptrdiff_t downhill);
  void raise(std::size_t x, bool makeLinks);
  void noteLayer(std::size_t start, std::size_t x);
  Index takeWithCare(std::size_t start);
  std::size_t mendChain(std::size_t start);
  bool link(std::size_t from, std::size_t to);
  int plainBeside(std::size_t side, int from, int wanted);
  int clearUpTo(std::size_t x, int wanted);
  void setShaft(std::size_t x, int floor, int top);
  void dropShaft(std::size_t x) { setShaft(x, Shaft{}.floor, Shaft{}.top); }

  const MaterialTable& materials_;
  const Cell* cells_;
  Index pitch_;
  std::size_t lastColumn_;
  std::vector<Shaft> shafts_;
  BitRow leftLinks_;
  BitRow rightLinks_;
  Layer leftLayer_;
  Layer rightLayer_;
  std::vector<std::uint32_t> usedColumns_;
  Count credit_ = 0;
};

[[gnu::always_inline]] inline std::size_t Surface::chainEnd(std::size_t x) const {
  // A left link comes before a right one. There is no branch, since it could not be predicted.
  const std::size_t left = leftLinks_.runFrom(mirrored(x));
  const std::size_t right = rightLinks_.runFrom(x);
  return x - left + (right & -static_cast<std::size_t>(left == 0));
}

/// Moves a floor up past the rock that fills it. The rock stopped, so it had no links of its own.
[[gnu::always_inline]] inline void Surface::raise(std::size_t x, bool makeLinks) {
  const int floor = shafts_[x].floor++;
  const int left = shafts_[x - 1].floor - floor;
  const int right = shafts_[x + 1].floor - floor;
  leftLinks_.clearAndSetNext(mirrored(x + 1), right == 1, makeLinks && left == 0);
  rightLinks_.clearAndSetNext(x - 1, left == 1, makeLinks && right == 0);
  if (leftLayer_.end == mirrored(x)) leftLayer_ = {};
  if (rightLayer_.end == x) rightLayer_ = {};
  ++credit_;
}

/// Adds a rock to the end of a layer, at `x`, if the slope there is even. Otherwise returns 0.
[[gnu::always_inline]] inline Index Surface::extend(Layer& layer, BitRow& links, std::size_t x,
                                                    std::ptrdiff_t downhill) {
  Shaft* const shaft = &shafts_[x];
  const int floor = shaft->floor;
  if (shaft[downhill].floor != floor || shaft[-downhill].floor != floor + 1 || !isPlain(x))
    return 0;
  const Index rest = indexOf(x, floor);
  shaft->floor = floor + 1;
  links.clearAndSetNext(--layer.end, true, true);
  ++credit_;
  return rest;
}

[[gnu::always_inline]] inline Index Surface::take(Column column) {
  const std::size_t start = numberOf(column);
  if (leftLayer_.holds(mirrored(start))) {
    if (const Index rest = extend(leftLayer_, leftLinks_, mirrored(leftLayer_.end), -1))
      return rest;
  } else if (rightLayer_.holds(start)) {
    if (const Index rest = extend(rightLayer_, rightLinks_, rightLayer_.end, 1)) return rest;
  }
  const std::size_t x = chainEnd(start);
  if (!isPlain(x)) [[unlikely]]
    return takeWithCare(start);
  const Index rest = indexOf(x, shafts_[x].floor);
  raise(x, true);
  if (areFarApart(start, x)) noteLayer(start, x);
  return rest;
}

}  // namespace scree

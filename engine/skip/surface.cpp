#include "engine/skip/surface.hpp"

#include <algorithm>

#include "engine/skip/step.hpp"
#include "engine/world/scan.hpp"

namespace scree {

Surface::Surface(const Grid& grid)
    : materials_(grid.materials()),
      cells_(grid.cells()),
      pitch_(grid.pitch()),
      lastColumn_(static_cast<std::size_t>(grid.width())),
      shafts_(lastColumn_ + shortestLevel + 2),
      leftLinks_(lastColumn_ + 2),
      rightLinks_(lastColumn_ + 2) {}

void Surface::addShaft(Point floor, Height top) {
  const std::size_t x = numberOf(floor.column);
  if (shafts_[x].floor == floor.height.value) {
    shafts_[x].top = std::max(shafts_[x].top, top.value);
  } else {
    setShaft(x, floor.height.value, top.value);
  }
}

void Surface::setShaft(std::size_t x, int floor, int top) {
  if (!shafts_[x].listed) usedColumns_.push_back(static_cast<std::uint32_t>(x));
  shafts_[x] = {.floor = floor, .top = top, .listed = true};
  shafts_[x - 1].plainUpTo = shafts_[x + 1].plainUpTo = 0;
  // The next column's right link is true only as long as its left link hides it.
  if (leftLinks_[mirrored(x + 1)]) rightLinks_.clear(x + 1);
  leftLinks_.clear(mirrored(x + 1));
  leftLinks_.clear(mirrored(x));
  rightLinks_.clear(x);
  rightLinks_.clear(x - 1);
  leftLayer_ = rightLayer_ = {};
}

/// Remembers the chain along which a rock has just slid a long way, from `start` to `x`.
void Surface::noteLayer(std::size_t start, std::size_t x) {
  const bool leftward = x < start;
  const BitRow& links = leftward ? leftLinks_ : rightLinks_;
  const std::size_t end = (leftward ? mirrored(x) : x) - 1;
  if (links[end]) return;
  const std::size_t first = links.runBefore(end);
  if (leftward) {
    leftLayer_ = {first, end};
  } else if (first < end) {
    // A peak has both links, and the left one comes first.
    rightLayer_ = {leftLinks_[mirrored(first)] ? first + 1 : first, end};
  }
}

/// As take(), but reads the cells themselves. Then raises `plainUpTo`, so the next rocks need not.
Index Surface::takeWithCare(std::size_t start) {
  const std::size_t x = mendChain(start);
  if (x == 0) return 0;
  Shaft& shaft = shafts_[x];
  const int floor = shaft.floor;
  shaft.top = std::max(shaft.top, floor);
  shaft.plainUpTo = clearUpTo(x, floor + lookAhead);
  for (const std::size_t side : {x - 1, x + 1})
    shaft.plainUpTo = std::min(shaft.plainUpTo, plainBeside(side, floor, shaft.plainUpTo));
  raise(x, floor < shaft.plainUpTo);
  if (areFarApart(start, x)) noteLayer(start, x);
  return indexOf(x, floor);
}

/// The height up to which the column `side` holds no surprise, from `from` on: it is full below its
/// floor and empty above, or else solid all the way.
int Surface::plainBeside(std::size_t side, int from, int wanted) {
  const int floor = shafts_[side].floor;
  const int last = std::min(wanted, from + lookAhead);
  if (side == 0 || side > lastColumn_) return wanted;
  for (int height = from; height <= last; ++height) {
    if (height == floor) return clearUpTo(side, from + lookAhead);
    // A rock above the column's floor may still roll away in an avalanche, so it counts as open.
    const Cell cell = cells_[indexOf(side, height)];
    if (isOpen(cell) || (isGrain(cell) && height > floor)) return height - 1;
  }
  return last;
}

/// The top of a shaft, after trying to raise it to `wanted`.
int Surface::clearUpTo(std::size_t x, int wanted) {
  int top = shafts_[x].top;
  while (top < wanted && isOpen(cells_[indexOf(x, top + 1)])) ++top;
  return shafts_[x].top = top;
}

/// Makes the chain from `start` lead to where a rock stops, and returns that column, or else 0.
std::size_t Surface::mendChain(std::size_t start) {
  for (std::size_t x = chainEnd(start);;) {
    const Index floor = indexOf(x, shafts_[x].floor);
    if (!isOpen(cells_[floor])) {
      // A rock that went by the stacks alone has filled this floor. Finding the new one is free.
      dropShaft(x);
      if (x == start) return 0;
      x = chainEnd(start);
      continue;
    }
    const Index stride = stepFrom(cells_, pitch_, floor, materials_);
    if (stride == 0) return x;
    const bool leftward = stride > pitch_;
    const bool turnsBack = leftward ? x > start : x < start;
    if (turnsBack || !link(x, leftward ? x - 1 : x + 1)) return 0;
    x = chainEnd(x);
  }
}

bool Surface::link(std::size_t from, std::size_t to) {
  const int top = shafts_[from].floor;
  int floor = top - 1;
  for (; isOpen(cells_[indexOf(to, floor - 1)]); --floor) {
    if (top - floor == longestDrop) return false;
  }
  if (materials_.drains().has(cells_[indexOf(to, floor - 1)])) return false;
  if (shafts_[to].floor != floor) {
    const bool inUse = shafts_[to].floor != 0 && isOpen(cells_[indexOf(to, shafts_[to].floor)]);
    if (inUse && credit_ < creditForAFloor) return false;
    if (inUse) credit_ -= creditForAFloor;
    setShaft(to, floor, top);
  }
  if (to < from) {
    leftLinks_.set(mirrored(from));
  } else {
    rightLinks_.set(from);
  }
  return true;
}

Span Surface::landOnTheLevel(Point source, int most) {
  const std::size_t first = numberOf(source.column);
  Shaft* const shafts = &shafts_[first];
  const int floor = shafts[0].floor;
  const int height = source.height.value;
  if (floor == 0 || floor > height) return {};
  const Index begin = indexOf(first, floor);
  if (isOpen(cells_[begin - 1]) && isOpen(cells_[begin - pitch_ - 1])) return {};
  const Index sources = indexOf(first, height);
  // At most `longestLevel` at a time, so that the scans never run far past the level stretch.
  most =
      skipRight(cells_, {begin, begin + std::min(most, longestLevel)}, MaterialClass::Open) - begin;
  most = skipRight(cells_, {sources, sources + most}, MaterialClass::Open) - sources;
  int count = 0;
  for (; count < most && shafts[count + 1].floor == floor && shafts[count].top + 1 >= height;
       ++count) {
    shafts[count].floor = floor + 1;
    shafts[count].top = std::max(shafts[count].top, height);
  }
  if (count == 0) return {};
  // A level stretch has no links inside it. takeWithCare() will find any at its two ends.
  if (shafts[-1].floor == floor + 1) rightLinks_.clear(first - 1);
  leftLayer_ = rightLayer_ = {};
  shafts[0].plainUpTo = shafts[count - 1].plainUpTo = 0;
  return {begin, begin + count};
}

void Surface::forget(const Rect& zone) {
  if (usedColumns_.empty()) return;
  for (std::size_t x = numberOf(zone.low.column); x <= numberOf(zone.high.column); ++x) {
    const Shaft shaft = shafts_[x];
    if (shaft.floor != 0 && shaft.floor <= zone.high.height.value &&
        std::max(shaft.top, shaft.floor + longestDrop) >= zone.low.height.value) {
      dropShaft(x);
    }
  }
}

void Surface::forgetAll() {
  for (const std::uint32_t x : usedColumns_) {
    shafts_[x] = {};
    leftLinks_.clear(mirrored(x));
    rightLinks_.clear(x);
  }
  usedColumns_.clear();
  leftLayer_ = rightLayer_ = {};
}

std::size_t Surface::bytes() const {
  return shafts_.size() * sizeof(Shaft) + leftLinks_.bytes() + rightLinks_.bytes() +
         usedColumns_.capacity() * sizeof(std::uint32_t);
}

}  // namespace scree

// A coarse map of where paths have been. A change far from all of them needs no stack checked.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/world/coordinates.hpp"

namespace scree {

class Trodden {
 public:
  /// A slide must be marked at least this often.
  static constexpr int patchSide = 16;

  explicit Trodden(Size size)
      : bounds_(size.bounds()),
        patchesUp_(size.height / patchSide + 1),
        patches_(static_cast<std::size_t>(patchOf(bounds_.high)) + 1) {}

  void mark(Point point) { *(patches_.begin() + patchOf(point)) = 1; }
  void markFall(Point from, Point to) {
    std::fill(patches_.begin() + patchOf(to), patches_.begin() + patchOf(from) + 1, 1);
  }

  bool near(const Rect& zone) const {
    const Rect area = zone.grown(patchSide).clipped(bounds_);
    const int tall = patchOf({area.low.column, area.high.height}) - patchOf(area.low) + 1;
    for (int lowest = patchOf(area.low); lowest <= patchOf(area.high); lowest += patchesUp_) {
      const auto first = patches_.begin() + lowest;
      if (std::find(first, first + tall, 1) != first + tall) return true;
    }
    return false;
  }

  std::size_t bytes() const { return patches_.size(); }

 private:
  int patchOf(Point point) const {
    return point.column.value / patchSide * patchesUp_ + point.height.value / patchSide;
  }

  Rect bounds_;
  int patchesUp_;
  std::vector<std::uint8_t> patches_;
};

}  // namespace scree

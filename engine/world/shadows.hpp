// The cells that a blast reaches, an eighth of its circle at a time.
//
// At step s from the middle, a line of slope m passes the cells m × s across, rounded both ways. So
// a fixed cell j across at step s shields all slopes strictly between (j ± 1) / s.
#pragma once

#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree::detail {

class Shadows {
 public:
  Shadows(const Grid& grid, Point middle, int radius)
      : grid_(grid), middle_(middle), radius_(radius) {}

  /// Calls `reach(Point)` with each cell that is not shielded, some of them twice.
  template <class Reach>
  void cast(Effort& effort, Reach reach) {
    if (isFixed(grid_[middle_])) return;
    reach(middle_);
    for (int eighth = 0; eighth < 8; ++eighth) {
      upright_ = (eighth & 1) != 0;
      across_ = (eighth & 2) != 0 ? -1 : 1;
      up_ = (eighth & 4) != 0 ? -1 : 1;
      castEighth(effort, reach);
    }
  }

 private:
  struct Slope {
    Count rise;
    Count run;
    bool operator<=(const Slope& other) const { return rise * other.run <= other.rise * run; }
    int below(int step) const { return static_cast<int>(rise * step / run); }
    int above(int step) const { return static_cast<int>((rise * step + run - 1) / run); }
  };
  /// The slopes from `low` to `high`, both included, that nothing has shielded yet.
  struct Beam {
    Slope low;
    Slope high;
  };

  Point cellAt(int step, int aside) const {
    return middle_.moved(across_ * (upright_ ? aside : step), up_ * (upright_ ? step : aside));
  }
  bool fixedAt(int step, int aside) const { return isFixed(grid_[cellAt(step, aside)]); }

  template <class Reach>
  void castEighth(Effort& effort, Reach reach) {
    const int columns =
        across_ < 0 ? middle_.column.value - 1 : grid_.width() - middle_.column.value;
    const int rows = up_ < 0 ? middle_.height.value - 1 : grid_.height() - middle_.height.value;
    const int steps = std::min(radius_, upright_ ? rows : columns);
    const int room = upright_ ? columns : rows;
    bool diagonalOpen = true;
    int round = radius_;
    beams_.assign(1, {{0, 1}, {1, 1}});
    for (int step = 1; step <= steps && !beams_.empty(); ++step) {
      while (Count{step} * step + Count{round} * round > Count{radius_} * radius_) --round;
      if (step <= room && fixedAt(step, step - 1) && fixedAt(step - 1, step)) diagonalOpen = false;
      const int widest = std::min({room, round, diagonalOpen ? step : step - 1});
      narrowed_.clear();
      for (const Beam& beam : beams_) {
        const int first = beam.low.above(step);
        const int last = std::min(beam.high.below(step), widest);
        for (int aside = first; aside <= last; ++aside) reach(cellAt(step, aside));
        narrow(beam, step, std::min(room, round));
        effort.spend(1 + std::max(last - first, 0) / 2);
      }
      beams_.swap(narrowed_);
    }
  }

  /// Adds to `narrowed_` the parts of `beam` that the fixed cells at `step` do not shield.
  void narrow(Beam beam, int step, int widest) {
    const int last = std::min(beam.high.above(step), widest);
    for (int aside = beam.low.below(step); aside <= last; ++aside) {
      if (!fixedAt(step, aside)) continue;
      if (const Slope end{aside - 1, step}; beam.low <= end) narrowed_.push_back({beam.low, end});
      beam.low = {aside + 1, step};
    }
    if (beam.low <= beam.high) narrowed_.push_back(beam);
  }

  const Grid& grid_;
  Point middle_;
  int radius_;
  bool upright_ = false;
  int across_ = 1;
  int up_ = 1;
  std::vector<Beam> beams_;
  std::vector<Beam> narrowed_;
};

}  // namespace scree::detail

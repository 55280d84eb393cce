#include "engine/skip/rising_harbour.hpp"

#include <cstring>
#include <numeric>

#include "engine/world/scan.hpp"

namespace scree::detail {
namespace {

/// More than a floater looks, down into its pool or up from it.
constexpr int depth = 10;
constexpr int headroom = 4;

bool areAlike(const Grid& one, Height row, const Grid& other, Height otherRow) {
  return std::memcmp(one.cells() + one.indexOf({Column(1), row}),
                     other.cells() + other.indexOf({Column(1), otherRow}),
                     static_cast<std::size_t>(one.width())) == 0;
}

}  // namespace

std::optional<RisingHarbour> RisingHarbour::at(const Grid& grid, const Rect& floaters,
                                               const Pour& pour) {
  const Height lowest = floaters.low.height - depth;
  const Height highest = floaters.high.height + headroom;
  if (lowest < Height(2) || highest >= pour.height) return std::nullopt;
  const auto holdsOnly = [&](Height height, Cell filling) {
    const Span row = grid.rowOf(grid.bounds(), height);
    return std::all_of(grid.cells() + row.begin, grid.cells() + row.end, [&](Cell cell) {
      return cell == filling || cell == Cell::Empty ||
             (isFixed(cell) && !grid.materials()[cell].swallows);
    });
  };
  const Count inARow = countIn(grid.cells(), grid.rowOf(grid.bounds(), lowest), pour.material);
  if (inARow == 0 || !holdsOnly(lowest, pour.material) || !holdsOnly(highest, Cell::Empty) ||
      !areAlike(grid, lowest, grid, lowest - 1))
    return std::nullopt;

  RisingHarbour harbour;
  harbour.lowest_ = lowest;
  harbour.period_ = std::lcm(inARow, 2 * Count{pour.width()});
  harbour.rise_ = static_cast<int>(harbour.period_ / inARow);
  harbour.ceiling_ = highest;
  while (harbour.ceiling_ + 1 < pour.height && areAlike(grid, highest, grid, harbour.ceiling_ + 1))
    ++harbour.ceiling_;
  if (harbour.ceiling_ - highest < 2 * harbour.rise_) return std::nullopt;
  harbour.band_ = Grid({grid.width(), highest - lowest + 1}, grid.materials());
  for (Height row(1); row <= harbour.band_.top(); ++row)
    harbour.band_.copy(grid, grid.rowOf(grid.bounds(), lowest + (row.value - 1)),
                       harbour.band_.indexOf({Column(1), row}));
  return harbour;
}

Count RisingHarbour::repeat(Grid& grid, Count mostPeriods) const {
  const Height highest = lowest_ + (band_.height() - 1 + rise_);
  for (Height height = lowest_; height <= highest; ++height) {
    if (!areAlike(grid, height, band_, Height(std::max(1, height - lowest_ + 1 - rise_)))) return 0;
  }
  const Count periods = std::min<Count>(mostPeriods, (ceiling_ - highest) / rise_);
  const int rows = static_cast<int>(periods) * rise_;
  for (Height height = highest + rows; rows > 0 && height > lowest_; height = height - 1) {
    grid.copy(grid, grid.rowOf(grid.bounds(), std::max(lowest_, height - rows)),
              grid.indexOf({Column(1), height}));
  }
  return periods;
}

Rect RisingHarbour::changedBy(Count periods) const {
  return {{Column(1), lowest_},
          {Column(band_.width()),
           lowest_ + (band_.height() - 1 + static_cast<int>(periods + 1) * rise_)}};
}

}  // namespace scree::detail

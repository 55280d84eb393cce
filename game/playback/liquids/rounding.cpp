// Turning volumes of liquid into whole cells, for a catch.
#include <cmath>

#include "game/playback/liquids/liquid_state.hpp"

namespace scree {
namespace {

/// Hands out whole cells. What finds no room is carried on to the next place.
class Raster {
 public:
  Raster(Size size, const Region& region, std::span<const Cell> kinds,
         const LiquidState::Solids& solidAt)
      : size_(size),
        region_(region),
        kinds_(kinds),
        solidAt_(solidAt),
        used_(static_cast<std::size_t>(size.cells())) {}

  void add(std::size_t liquid, float volume) { left_[liquid] += volume; }
  bool hasLeft(std::size_t liquid) const { return left_[liquid] >= 0.5; }
  bool taken(Point cell) const { return solidAt_(cell) != Cell::Empty || !region_.has(cell); }
  /// Returns the row after the last that it has filled.
  int fill(std::size_t liquid, int column, int row, int end) {
    for (; row < end && hasLeft(liquid); ++row) {
      const std::size_t cell = numberOfCell(column, row);
      if (used_[cell] != Cell::Empty || taken(pointAt(column, row + 1))) continue;
      used_[cell] = kinds_[liquid];
      left_[liquid] -= 1;
    }
    return row;
  }

  /// Puts what is left of a liquid in the free cells nearest to those `reached`. It may find its
  /// way out of what `stops` it, but never in.
  void spill(std::size_t liquid, std::vector<Point> reached, bool (*stops)(Cell)) {
    std::vector<bool> seen(used_.size());
    for (std::size_t next = 0; next < reached.size() && hasLeft(liquid); ++next) {
      const Point cell = reached[next];
      fill(liquid, cell.column.value, cell.height.value - 1, cell.height.value);
      for (const Point side :
           {cell.moved(0, 1), cell.moved(-1, 0), cell.moved(1, 0), cell.moved(0, -1)}) {
        if (!size_.bounds().contains(side)) continue;
        const std::size_t number = numberOfCell(side.column.value, side.height.value - 1);
        if (seen[number] || (stops(solidAt_(side)) && !stops(solidAt_(cell)))) continue;
        seen[number] = true;
        reached.push_back(side);
      }
    }
  }

  std::vector<Block::Run> runs() const {
    Block block;
    auto cell = used_.begin();
    for (int height = 1; height <= size_.height; ++height) {
      for (int column = 1; column <= size_.width; ++column, ++cell) {
        if (*cell != Cell::Empty) block.append(pointAt(column, height), {*cell});
      }
    }
    return std::move(block.runs);
  }

 private:
  std::size_t numberOfCell(int column, int row) const {
    return static_cast<std::size_t>(Count{row} * size_.width + column - 1);
  }

  Size size_;
  const Region& region_;
  std::span<const Cell> kinds_;
  const LiquidState::Solids& solidAt_;
  std::vector<Cell> used_;
  std::array<double, mostLiquids> left_{};
};

/// The segments that are wet, by pools. Rounding carries over from each segment to the next, and so
/// a pool keeps its volume to the nearest cell.
std::vector<std::vector<LiquidSegment>> poolsIn(LiquidState state, const Region& region) {
  std::vector<std::vector<LiquidSegment>> pools;
  const auto take = [&](LiquidSegment& segment) {
    if (segment.wet() && region.has(segment.floorCell())) pools.back().push_back(segment);
    segment.volume = {};
  };
  forEachPool(state, isUnderwater, [&](std::span<const PoolMember> pool) {
    pools.emplace_back();
    for (const PoolMember& member : pool) take(*member.segment);
  });
  for (LiquidColumn& column : state.columns) {
    for (LiquidSegment& segment : column.segments) {
      if (!segment.wet()) continue;
      pools.emplace_back();
      take(segment);
    }
  }
  for (std::vector<LiquidSegment>& pool : pools) {
    const auto isAsTheEngines = [&](const LiquidSegment& segment) {
      for (const std::size_t liquid : state.inUse) {
        if (std::abs(segment.excessOf(liquid)) > 0.02F) return false;
      }
      return true;
    };
    // One that has not been disturbed keeps its very cells.
    if (!std::ranges::all_of(pool, isAsTheEngines)) continue;
    for (LiquidSegment& segment : pool) segment.volume = segment.targetCells;
  }
  return pools;
}

void putDown(const Drop& drop, Size size, Raster& raster) {
  raster.add(drop.liquid, drop.volume);
  const int row = std::clamp(static_cast<int>(drop.height), 0, size.height - 1);
  // It keeps to its own column, as far as there is room.
  const int rows = static_cast<int>(std::ceil(drop.volume + drop.speed / 30)) + 1;
  for (int aside = 0; aside < (drop.slug ? 1 : 2 * rows + 1); ++aside) {
    const int column = drop.column + (aside % 2 == 0 ? aside / 2 : -1 - aside / 2);
    if (column < 1 || column > size.width || raster.taken(pointAt(column, row + 1))) break;
    int end = row;
    while (end < std::min(row + rows, size.height) && !raster.taken(pointAt(column, end + 1)))
      ++end;
    raster.fill(drop.liquid, column, row, end);
  }
}

}  // namespace

std::vector<Block::Run> LiquidState::asCells(Size size, const Region& region,
                                             const Solids& solidAt) const {
  Raster raster(size, region, kinds, solidAt);
  // A cell of each drop of each liquid, and the top of it in each segment.
  std::vector<std::vector<Point>> places(kinds.size());
  const auto inTheWorld = [&](int column, float height) {
    return pointAt(column, std::clamp(static_cast<int>(std::ceil(height)), 1, size.height));
  };
  for (const std::vector<LiquidSegment>& pool : poolsIn(*this, region)) {
    for (const std::size_t liquid : inUse) {
      for (const LiquidSegment& segment : pool) {
        if (segment.volume[liquid] <= 0) continue;
        raster.add(liquid, segment.volume[liquid]);
        places[liquid].push_back(inTheWorld(segment.column, segment.topOf(liquid)));
        // Only a little more than it holds, lest what is carried stand here as a needle.
        const int end = static_cast<int>(std::ceil(segment.surface())) + 1;
        raster.fill(liquid, segment.column, segment.low, std::min(end, segment.high));
      }
      for (int extra = 2; extra < 4 * size.height && raster.hasLeft(liquid); extra *= 2) {
        for (const LiquidSegment& segment : pool)
          raster.fill(liquid, segment.column, segment.low,
                      std::min(segment.high, static_cast<int>(segment.surface()) + extra));
      }
    }
  }
  for (const Drop& drop : drops) {
    if (!region.has(inTheWorld(drop.column, drop.height + 0.5F))) continue;
    putDown(drop, size, raster);
    places[drop.liquid].push_back(inTheWorld(drop.column, drop.height + 0.5F));
  }
  // Solids may have taken the room that it had: a wall that is drawn, or rocks that sink.
  for (const std::size_t liquid : inUse) {
    for (const auto stops : {isSolid, isFixed}) {
      if (raster.hasLeft(liquid)) raster.spill(liquid, places[liquid], stops);
    }
  }
  return raster.runs();
}

}  // namespace scree

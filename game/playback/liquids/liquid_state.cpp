#include "game/playback/liquids/liquid_state.hpp"

#include <cmath>
#include <tuple>

namespace scree {
namespace {

/// Hands out whole cells. What finds no room is carried on to the next place.
class Raster {
 public:
  Raster(Size size, std::span<const Cell> kinds, const LiquidState::Solids& solidAt)
      : size_(size),
        kinds_(kinds),
        solidAt_(solidAt),
        used_(static_cast<std::size_t>(size.cells())) {}

  void add(std::size_t liquid, float volume) { left_[liquid] += volume; }
  bool hasLeft(std::size_t liquid) const { return left_[liquid] >= 0.5; }
  bool taken(Point cell) const { return solidAt_(cell) != Cell::Empty; }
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
  std::span<const Cell> kinds_;
  const LiquidState::Solids& solidAt_;
  std::vector<Cell> used_;
  std::array<double, mostLiquids> left_{};
};

/// In order of their surfaces' heights. Rounding carries over from each to the next, and so what is
/// left over from one pool lands in no other.
std::vector<std::pair<int, const LiquidSegment*>> wetSegments(const LiquidState& state) {
  std::vector<std::pair<int, const LiquidSegment*>> wet;
  for (std::size_t column = 1; column < state.columns.size(); ++column) {
    for (const LiquidSegment& segment : state.columns[column].segments) {
      if (segment.surface() > static_cast<float>(segment.low)) wet.emplace_back(column, &segment);
    }
  }
  std::ranges::sort(wet, {}, [](const auto& entry) {
    return std::tuple(static_cast<int>(entry.second->surface()), entry.first, entry.second->low);
  });
  return wet;
}

/// A cell of each drop of that liquid, and the top of it in each segment.
std::vector<Point> whereItIs(const LiquidState& state, std::size_t liquid, Size size) {
  std::vector<Point> cells;
  const auto add = [&](int column, float height) {
    cells.push_back(pointAt(std::clamp(column, 1, size.width),
                            std::clamp(static_cast<int>(std::ceil(height)), 1, size.height)));
  };
  for (const Drop& drop : state.drops) {
    if (drop.liquid == liquid) add(drop.column(), drop.place.y + 0.5F);
  }
  for (const auto& [column, segment] : wetSegments(state)) {
    if (segment->volume[liquid] > 0) add(column, segment->topOf(liquid));
  }
  return cells;
}

}  // namespace

std::size_t LiquidState::bytes() const {
  std::size_t total = drops.size() * sizeof(Drop);
  for (const LiquidColumn& column : columns)
    total += sizeof column + column.segments.size() * sizeof(LiquidSegment) +
             column.gaps.size() * sizeof(Gap);
  return total;
}

std::vector<Block::Run> LiquidState::asCells(Size size, const Solids& solidAt) const {
  Raster raster(size, kinds, solidAt);
  const std::vector<std::pair<int, const LiquidSegment*>> wet = wetSegments(*this);
  for (const auto& [column, segment] : wet) {
    for (std::size_t liquid = 0; liquid < kinds.size(); ++liquid) {
      if (segment->volume[liquid] <= 0) continue;
      raster.add(liquid, segment->volume[liquid]);
      // Only a little more than it holds, lest what is carried stand here as a needle.
      const int end = static_cast<int>(std::ceil(segment->surface())) + 1;
      raster.fill(liquid, column, segment->low, std::min(end, segment->high));
    }
  }
  for (const Drop& drop : drops) {
    raster.add(drop.liquid, drop.volume);
    const int row = std::clamp(static_cast<int>(drop.place.y), 0, size.height - 1);
    const int side = static_cast<int>(std::ceil(drop.slug ? drop.volume : std::sqrt(drop.volume)));
    for (int aside = 0; aside < (drop.slug ? 1 : 2 * side + 1); ++aside) {
      const int column = drop.column() + (aside % 2 == 0 ? aside / 2 : -1 - aside / 2);
      if (column < 1 || column > size.width || raster.taken(pointAt(column, row + 1))) break;
      int end = row;
      while (end < std::min(row + side + 1, size.height) && !raster.taken(pointAt(column, end + 1)))
        ++end;
      raster.fill(drop.liquid, column, row, end);
    }
  }
  for (int extra = 2; extra < 4 * size.height; extra *= 2) {
    for (std::size_t liquid = 0; liquid < kinds.size(); ++liquid) {
      for (auto entry = wet.rbegin(); entry != wet.rend() && raster.hasLeft(liquid); ++entry) {
        const auto [column, segment] = *entry;
        raster.fill(liquid, column, segment->low,
                    std::min(segment->high, static_cast<int>(segment->surface()) + extra));
      }
    }
  }
  // Solids may have taken the room that it had: a wall that is drawn, or rocks that sink.
  for (std::size_t liquid = 0; liquid < kinds.size(); ++liquid) {
    for (const auto stops : {isSolid, isFixed}) {
      if (raster.hasLeft(liquid)) raster.spill(liquid, whereItIs(*this, liquid, size), stops);
    }
  }
  return raster.runs();
}

void LiquidState::show(Air& air) const {
  constexpr float thinnest = 0.02F;
  for (std::size_t column = 1; column < columns.size(); ++column) {
    for (const LiquidSegment& segment : columns[column].segments) {
      for (std::size_t liquid = 0; liquid < kinds.size(); ++liquid) {
        const float low = segment.floorOf(liquid);
        const float high = segment.topOf(liquid);
        if (high - low > thinnest)
          air.layers.push_back({static_cast<int>(column), low, high, kinds[liquid], segment.foam});
      }
    }
  }
  for (const Drop& drop : drops) {
    if (drop.slug) {
      air.layers.push_back(
          {drop.column(), drop.place.y, drop.place.y + drop.volume, kinds[drop.liquid], 0, true});
    } else {
      air.spray.push_back({drop.place, drop.velocity, drop.volume, kinds[drop.liquid]});
    }
  }
  std::ranges::sort(air.layers, {},
                    [](const Layer& layer) { return std::pair(layer.column, layer.low); });
}

}  // namespace scree

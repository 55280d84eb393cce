// What steers the liquids: the flux that is due at each gap, and the pools of the result.
#include <numeric>

#include "engine/session/tiles.hpp"
#include "game/playback/liquids/liquids.hpp"

namespace scree {
namespace {

constexpr float negligible = 1e-3F;

int overlapOf(const Crossing& crossing, const Gap& gap) {
  return std::min(crossing.high, gap.high) - std::max(crossing.low, gap.low);
}

}  // namespace

/// Takes what has gone through each gap off its crossings, lowest first. What has gone beyond
/// them must come back, by a crossing of its own.
void Liquids::foldCrossings(LiquidColumn& column) {
  for (std::size_t number = 0; number < column.gaps.size(); ++number) {
    Gap& gap = column.gaps[number];
    for (const std::size_t liquid : gap.upright ? LiquidSet() : state_.inUse) {
      const auto isOwn = [&](const Crossing& one) {
        return one.gap == static_cast<int>(number) && one.liquid == liquid;
      };
      float passed = -std::as_const(gap).due[liquid];
      for (const Crossing& crossing : column.crossings)
        passed += isOwn(crossing) ? crossing.volume : 0;
      for (Crossing& crossing : column.crossings) {
        if (!isOwn(crossing)) continue;
        const float part =
            std::clamp(passed, std::min(crossing.volume, 0.0F), std::max(crossing.volume, 0.0F));
        crossing.volume -= part;
        passed -= part;
      }
      if (std::abs(passed) > negligible)
        column.crossings.push_back(
            {gap.low, gap.low + 1, -passed, static_cast<std::uint8_t>(liquid)});
    }
    gap.due = {};
  }
  std::erase_if(column.crossings,
                [](const Crossing& crossing) { return std::abs(crossing.volume) <= negligible; });
}

/// A crossing that solids have closed waits if those are to go, and else takes the nearest gap.
void Liquids::placeCrossings(int column) {
  LiquidColumn& own = columnAt(column);
  if (!own.crossings.empty()) state_.leastDue.reset();
  for (Crossing& crossing : own.crossings) {
    const auto gap = std::ranges::max_element(own.gaps, {}, [&](const Gap& one) {
      return one.upright ? -maxSide : overlapOf(crossing, one);
    });
    const auto isToOpen = [&](int side) {
      return picture_.isToChange(picture_.grid.indexOf(pointAt(side, crossing.high)));
    };
    const bool waits =
        gap == own.gaps.end() || gap->upright ||
        (overlapOf(crossing, *gap) <= 0 && (isToOpen(column) || isToOpen(column + 1)));
    crossing.gap = waits ? -1 : static_cast<int>(gap - own.gaps.begin());
    if (!waits) gap->due[crossing.liquid] += crossing.volume;
  }
}

void Liquids::addCrossings(int column, std::span<const Crossing> crossings) {
  if (!outOfGrid()) return;
  LiquidColumn& own = columnAt(column);
  foldCrossings(own);
  for (const Crossing& added : crossings) {
    state_.inUse.add(added.liquid);
    const auto same = std::ranges::find_if(own.crossings, [&](const Crossing& one) {
      return one.liquid == added.liquid && one.low == added.low && one.high == added.high;
    });
    if (same == own.crossings.end()) {
      own.crossings.push_back(added);
    } else {
      same->volume += added.volume;
    }
  }
  placeCrossings(column);
  state_.moving = true;
}

/// Whether much less is due outside the pools than ever before. Liquid that only goes to and fro,
/// or trickles, does not count.
bool Liquids::meetsDues() {
  double due = 0;
  for (const LiquidColumn& column : state_.columns) {
    for (const Gap& gap : column.gaps) {
      for (const std::size_t liquid : gap.upright ? LiquidSet() : state_.inUse)
        due += gap.pooled[liquid] ? 0 : std::abs(gap.due[liquid]);
    }
  }
  const bool less = state_.leastDue && due < 0.96 * *state_.leastDue - 0.15;
  if (less || !state_.leastDue) state_.leastDue = due;
  return less;
}

bool Liquids::isDueAt(Point cell) const {
  if (!outOfGrid()) return false;
  for (const int column : {cell.column.value - 1, cell.column.value}) {
    const LiquidColumn& own = state_.columns[static_cast<std::size_t>(column)];
    for (const Crossing& crossing : own.crossings) {
      if (cell.height.value <= crossing.low || cell.height.value > crossing.high) continue;
      if (crossing.gap < 0) return std::abs(crossing.volume) > 0.3F;
      const Gap& gap = own.gaps[static_cast<std::size_t>(crossing.gap)];
      if (!gap.pooled[crossing.liquid] && gap.due[crossing.liquid] * crossing.volume > 0.1F)
        return true;
    }
  }
  return false;
}

bool Liquids::pressesOn(int column, const Crossing& crossing) const {
  constexpr float cliff = 0.8F;
  const float height = static_cast<float>(crossing.high) - 0.5F;
  const LiquidSegment* const source = segmentAt(column + (crossing.volume > 0 ? 0 : 1), height);
  const LiquidSegment* const sink = segmentAt(column + (crossing.volume > 0 ? 1 : 0), height);
  return source != nullptr && sink != nullptr && source->volume[crossing.liquid] > 0.5F &&
         source->topOf(crossing.liquid) >
             std::max(source->floorOf(crossing.liquid) - 1, sink->topOf(crossing.liquid)) + cliff;
}

void Liquids::release() {
  if (!outOfGrid()) return;
  followSolids();
  forEachSegment(
      [&](LiquidSegment& segment) { segment.free = picture_.freeAt(segment.floorCell()); });
  for (int column = 1; column < picture_.grid.width(); ++column) {
    LiquidColumn& own = columnAt(column);
    if (picture_.reached.in(Column(column)).empty()) continue;
    foldCrossings(own);
    std::erase_if(own.crossings, [&](const Crossing& crossing) {
      if (crossing.gap < 0) return picture_.freeAt(pointAt(column, crossing.high));
      const Gap& gap = own.gaps[static_cast<std::size_t>(crossing.gap)];
      return own.segments[gap.from].free && columnAt(column + 1).segments[gap.to].free;
    });
    placeCrossings(column);
  }
}

void Liquids::readResult() {
  std::vector<bool> changed(state_.columns.size());
  bits_->result.forEachChanged(picture_.result, [&](const Rect& tile) {
    const bool wet = readLiquids(bits_->targets, picture_.result, tile, changed);
    picture_.effort.spend(wet ? Tile::area / 4 : Tile::area / 32);
  });
  for (std::size_t liquid = 0; liquid < bits_->targets.size(); ++liquid) {
    if (bits_->targets[liquid].used() || (!hardening_.empty() && hardening_[liquid].used()))
      state_.inUse.add(liquid);
  }
  for (std::size_t column = 1; column < changed.size(); ++column) {
    if (changed[column]) countTargets(static_cast<int>(column));
  }
}

void Liquids::expectToHarden(Point cell, Cell liquid, bool expected) {
  if (hardening_.empty())
    hardening_.assign(picture_.materials.liquids().size(), ColumnBits(picture_.grid.size()));
  hardening_[numberOf(liquid)].setOne(cell.column.value, cell.height.value - 1, expected);
  if (!outOfGrid()) return;
  admit(liquid);
  countTargets(cell.column.value);
}

void Liquids::expectNoneToHarden() {
  if (std::exchange(hardening_, {}).empty() || !outOfGrid()) return;
  for (int column = 1; column <= picture_.grid.width(); ++column) countTargets(column);
}

bool Liquids::isStillFilling(Point cell) const {
  const LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y);
  return segment != nullptr &&
         segment->surface() < static_cast<float>(segment->low + segment->hardening) - 0.8F;
}

void Liquids::noteHardened(Point cell, Cell liquid) {
  expectToHarden(cell, liquid, false);
  if (LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y))
    ++segment->hardened;
}

void Liquids::countTargets(int column) {
  targetsStale_ = true;
  for (LiquidSegment& segment : columnAt(column).segments) {
    segment.hardening = 0;
    for (const std::size_t liquid : state_.inUse) {
      const auto cellsIn = [&](const std::vector<ColumnBits>& bits) {
        return bits.empty() ? 0 : bits[liquid].count(column, segment.low, segment.high);
      };
      const int hardening = cellsIn(hardening_);
      segment.hardening += hardening;
      segment.targetCells[liquid] = static_cast<float>(
          std::min(cellsIn(bits_->targets) + hardening, segment.high - segment.low));
    }
  }
}

void Liquids::levelTargets() {
  if (!std::exchange(targetsStale_, false)) return;
  std::vector<Stack> stacks;
  std::vector<LiquidSegment*> wet;
  forEachSegment([&](LiquidSegment& segment) {
    segment.target = {};
    Stack stack{segment.column, segment.low, segment.high, segment.targetCells};
    if (!stack.wet()) return;
    stacks.push_back(std::move(stack));
    wet.push_back(&segment);
  });
  state_.leastDue.reset();
  scree::levelTopRows(stacks, picture_.result);
  for (std::size_t stack = 0; stack < stacks.size(); ++stack)
    wet[stack]->target = std::move(stacks[stack].volume);

  for (int column = 1; column < picture_.grid.width(); ++column) {
    for (Gap& gap : columnAt(column).gaps) {
      const LiquidSegment& from = columnAt(column).segments[gap.from];
      const LiquidSegment& to = columnAt(column + (gap.upright ? 0 : 1)).segments[gap.to];
      gap.pooled.reset();
      // The liquid itself, or the heavier one that it floats on, must be on both sides at one
      // height.
      bool joined = gap.upright;
      for (const std::size_t liquid : state_.inUse) {
        if (from.target[liquid] <= 0 || to.target[liquid] <= 0) continue;
        joined = joined || bits_->targets[liquid].meetsNext(column, gap.low, gap.high) ||
                 (!hardening_.empty() && hardening_[liquid].meetsNext(column, gap.low, gap.high));
        gap.pooled[liquid] = joined;
      }
    }
  }
  picture_.effort.spend(std::ssize(stacks) + picture_.grid.width());
}

/// The engine's flux starts from whole cells. So what levelling moves through a gap is due back.
void Liquids::levelTopRows(const Grid& cells,
                           const std::function<bool(const LiquidSegment&)>& taken) {
  const auto joins = [&](const Gap& gap, const LiquidSegment& one, const LiquidSegment& other) {
    return taken(one) && taken(other) && isUnderwater(gap, one, other);
  };
  forEachPool(state_, joins, [&](std::span<const PoolMember> pool) {
    std::vector<std::size_t> order(pool.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t member) {
      return std::pair(pool[member].segment->column, pool[member].segment->low);
    });
    std::vector<Stack> stacks;
    stacks.reserve(pool.size());
    for (const std::size_t member : order) stacks.push_back(*pool[member].segment);
    scree::levelTopRows(stacks, cells);
    for (const std::size_t liquid : state_.inUse) {
      std::vector<float> gains(pool.size());
      for (std::size_t stack = 0; stack < stacks.size(); ++stack) {
        const float level = std::as_const(stacks[stack]).volume[liquid];
        gains[order[stack]] =
            level - std::exchange(pool[order[stack]].segment->volume[liquid], level);
      }
      noteFlux(pool, std::move(gains), liquid);
    }
  });
}

}  // namespace scree

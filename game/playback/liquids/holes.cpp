#include "game/playback/liquids/holes.hpp"

#include <algorithm>

namespace scree {
namespace {

/// Calls `use(Gap&, const LiquidSegment&)` for each gap on one side of a segment, and what it leads
/// to.
template <class Use>
void forEachGapTo(LiquidState& state, const LiquidSegment& segment, int side, Use use) {
  const auto columnAt = [&](int column) -> LiquidColumn& {
    return state.columns[static_cast<std::size_t>(column)];
  };
  const auto own = &segment - columnAt(segment.column).segments.data();
  for (Gap& gap : columnAt(segment.column + std::min(side, 0)).gaps) {
    if (!gap.upright && (side > 0 ? gap.from : gap.to) == own)
      use(gap, columnAt(segment.column + side).segments[side > 0 ? gap.to : gap.from]);
  }
}

/// Calls `within(const LiquidSegment&)` for the other segments over a hole, and then
/// `beside(const Gap&, const LiquidSegment&)` for those beyond its end, on one side.
template <class Within, class Beside>
void crossHole(LiquidState& state, const LiquidSegment& segment, int side, Within within,
               Beside beside) {
  for (const LiquidSegment* next = &segment; next != nullptr;) {
    forEachGapTo(state, *std::exchange(next, nullptr), side,
                 [&](const Gap& gap, const LiquidSegment& other) {
                   if (!shareAHole(segment, other)) return beside(gap, other);
                   next = &other;
                   within(other);
                 });
  }
}

}  // namespace

float dueDownHole(LiquidState& state, const LiquidSegment& segment, std::size_t liquid) {
  float due = segment.excessOf(liquid);
  float columns = 1;
  for (const int side : {-1, 1}) {
    crossHole(
        state, segment, side,
        [&](const LiquidSegment& other) {
          due += other.excessOf(liquid);
          ++columns;
        },
        [&](const Gap& gap, const LiquidSegment&) {
          due -= static_cast<float>(side) * gap.due[liquid];
        });
  }
  return due / columns;
}

float levelBesideHole(LiquidState& state, const LiquidSegment& segment) {
  float level = 0;
  for (const int side : {-1, 1}) {
    crossHole(
        state, segment, side, [](const LiquidSegment&) {},
        [&](const Gap& gap, const LiquidSegment& other) {
          if (isUnderwater(gap, segment, other))
            level = std::max(level, std::min(other.surface(), static_cast<float>(gap.high)));
        });
  }
  return level;
}

int columnOwed(LiquidState& state, const LiquidSegment& segment, std::size_t liquid, float volume) {
  int column = segment.column;
  for (const int side : {-1, 1}) {
    const auto way = static_cast<float>(side);
    for (const LiquidSegment* next = &segment; next != nullptr;) {
      forEachGapTo(state, *std::exchange(next, nullptr), side,
                   [&](Gap& gap, const LiquidSegment& other) {
                     if (!shareAHole(segment, other) || way * gap.due[liquid] < volume) return;
                     gap.due[liquid] -= way * volume;
                     next = &other;
                     column = other.column;
                   });
    }
    if (column != segment.column) break;
  }
  return column;
}

}  // namespace scree

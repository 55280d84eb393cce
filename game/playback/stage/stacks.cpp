#include "game/playback/stage/stacks.hpp"

#include <utility>
#include <vector>

#include "engine/rules/parts.hpp"
#include "game/playback/stage/disjoint_sets.hpp"

namespace scree {
namespace {

/// Groups the stacks that are joined below their `tops`. Each group is in order.
std::vector<std::vector<std::size_t>> poolsOf(std::span<const Stack> stacks,
                                              const std::vector<int>& tops, std::size_t liquid) {
  // A passage that is full of something heavier lets none of this liquid through.
  const auto isSealed = [&](const Stack& stack) {
    return stack.floorOf(liquid) >= static_cast<float>(stack.high);
  };
  DisjointSets sets(stacks.size());
  for (std::size_t stack = 0, left = 0; stack < stacks.size(); ++stack) {
    const Stack& own = stacks[stack];
    if (tops[stack] == own.low) continue;
    const auto isBefore = [&](std::size_t other, int height) {
      return std::pair(stacks[other].column, stacks[other].low) < std::pair(own.column - 1, height);
    };
    while (isBefore(left, 0) || (isBefore(left, own.low) && tops[left] <= own.low)) ++left;
    for (std::size_t other = left; isBefore(other, tops[stack]); ++other) {
      if (isSealed(own) || isSealed(stacks[other])) continue;
      if (tops[other] > std::max(own.low, stacks[other].low)) sets.join(stack, other);
    }
    if (stack > 0 && stacks[stack - 1].column == own.column && tops[stack - 1] == own.low)
      sets.join(stack, stack - 1);
  }
  return sets.groups();
}

/// Shares out what `stacks` hold of a liquid, so that it has one level in all of them.
void fillToOneLevel(std::vector<Stack*> stacks, std::size_t liquid) {
  double volume = 0;
  for (Stack* const stack : stacks) volume += std::exchange(stack->volume[liquid], 0.0F);
  double level = 0;
  const auto staysDry = [&](const Stack* stack) { return stack->floorOf(liquid) > level; };
  do {
    level = volume;
    for (const Stack* const stack : stacks) level += stack->floorOf(liquid);
    level /= static_cast<double>(stacks.size());
  } while (std::erase_if(stacks, staysDry) > 0);
  for (Stack* const stack : stacks)
    stack->volume[liquid] = static_cast<float>(level - stack->floorOf(liquid));
}

void levelPool(std::span<Stack> stacks, const std::vector<std::size_t>& pool,
               const std::vector<int>& tops, std::size_t liquid, const Grid& grid) {
  int topRow = 0;
  for (const std::size_t stack : pool) {
    if (tops[stack] < stacks[stack].high) topRow = std::max(topRow, tops[stack]);
  }
  std::vector<Stack*> sharing;
  float volume = 0;
  for (const std::size_t number : pool) {
    Stack& stack = stacks[number];
    const bool pinsLighter =
        stack.surface() == static_cast<float>(stack.high) && stack.topOf(liquid) < stack.surface();
    if (tops[number] < topRow - 1 || tops[number] > topRow || stack.high < topRow || pinsLighter)
      continue;
    if (tops[number] < topRow && rules::detail::partnerOf(grid, pointAt(stack.column, topRow),
                                                          grid.materials().liquids()[liquid]))
      continue;
    sharing.push_back(&stack);
    volume += std::as_const(stack).volume[liquid];
  }
  // A few cells that float on a lake would be lost to sight if they covered all of it.
  constexpr float thinnest = 0.15F;
  if (volume < thinnest * static_cast<float>(sharing.size()))
    std::erase_if(sharing, [&](const Stack* stack) { return stack->volume[liquid] == 0; });
  if (sharing.size() > 1) fillToOneLevel(std::move(sharing), liquid);
}

}  // namespace

void levelTopRows(std::span<Stack> stacks, const Grid& grid) {
  // In whole cells, of the liquids so far.
  std::vector<int> tops(stacks.size());
  std::ranges::transform(stacks, tops.begin(), &Stack::low);
  for (std::size_t liquid = 0; liquid < grid.materials().liquids().size(); ++liquid) {
    bool any = false;
    for (std::size_t stack = 0; stack < stacks.size(); ++stack) {
      const auto cells = static_cast<int>(std::as_const(stacks[stack]).volume[liquid]);
      tops[stack] += cells;
      any = any || cells > 0;
    }
    if (!any) continue;
    for (const std::vector<std::size_t>& pool : poolsOf(stacks, tops, liquid))
      levelPool(stacks, pool, tops, liquid, grid);
  }
}

}  // namespace scree

// The stacks of checkpoints: where a rock will stop, without rolling it there.
//
// A rock stops only at the end of a path, and filling that cell changes only the steps that led
// into it. So the filled cells of a remembered path are always its tail, and the rest is still
// true.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/world/grid.hpp"

namespace scree {

/// How far the index falls when a rock at `at` takes its next step, or 0 if it stops there.
inline Index stepFrom(const Cell* cells, Index pitch, Index at) {
  const Cell* const here = cells + at;
  const Cell* const below = here - pitch;
  if (*below == Cell::Empty) return pitch;
  if (*below != Cell::Rock) return 0;
  const auto bothEmpty = [](Cell a, Cell b) {
    return (static_cast<int>(a) | static_cast<int>(b)) == 0;
  };
  if (bothEmpty(here[-1], below[-1])) return pitch + 1;
  return bothEmpty(here[1], below[1]) ? pitch - 1 : 0;
}

struct CheckpointStats {
  Count pushes = 0;
  Count pops = 0;
  Count joins = 0;
  Count cuts = 0;
  /// Steps that the rules would have taken, and the steps taken here.
  Count stepsOwed = 0;
  Count stepsWalked = 0;
};

/// One stack for each column, with one checkpoint for each straight run of its last rock's path.
/// Paths that meet on a slope share what follows: the later stack *joins* the earlier one.
class Checkpoints {
 public:
  explicit Checkpoints(const Grid& grid);

  /// Rolls up to `count` rocks from `source`, until that cell is taken, and returns how many.
  /// `place(Index)` must put each rock in the grid.
  template <class Place>
  Count roll(Column column, Index source, Count count, Place place);

  /// The turning points of the path that the stack of `column` remembers, from the source down.
  /// Within `place`, that is the path of the first rock of a roll().
  void trace(Column column, std::vector<Index>& path) const;

  /// Must follow any change to the grid other than a rock placed where it stops.
  void forget(const Rect& changed);
  void forgetAll();

  /// The number of checkpoints on one stack, and on all of them.
  std::size_t depth(Column column) const;
  std::size_t totalDepth() const;
  const CheckpointStats& stats() const { return stats_; }
  std::size_t bytes() const;

 private:
  static constexpr int patchSide = 16;

  struct Run {
    Index start = 0;
    Index stride = 0;
  };

  /// The top of a stack: all that most rocks need, kept small.
  struct Stack {
    Index source = 0;         ///< 0 while the stack is unused.
    Index tip = 0;            ///< The last cell of the path.
    Run run;                  ///< The run that ends at the tip.
    std::int32_t joined = 0;  ///< The column whose path goes on from the tip, or 0.
    std::uint32_t joinedVersion = 0;
    std::uint32_t version = 1;  ///< Rises when the path is cut, which voids all references to it.
  };

  /// The rest of a stack. Its first run is always upright, if only for no cells.
  struct Trail {
    std::vector<Run> runs;
    Column leftmost;
    Column rightmost;
  };

  /// A stretch of one diagonal that rocks slide down, from `top` to `bottom`. From `entry` on, it
  /// is part of the path of `owner`.
  struct Slope {
    Index top = 0;
    Index entry = 0;
    Index bottom = 0;
    std::int32_t owner = 0;
    std::uint32_t ownerVersion = 0;
  };

  bool isEmpty(Index at) const { return cells_[at] == Cell::Empty; }
  bool leadsOn(const Stack& stack) const {
    return isEmpty(stack.tip) &&
           stacks_[static_cast<std::size_t>(stack.joined)].version == stack.joinedVersion;
  }
  std::int32_t columnOf(const Stack& stack) const {
    return static_cast<std::int32_t>(&stack - stacks_.data());
  }
  Trail& trailOf(const Stack& stack) { return trails_[static_cast<std::size_t>(columnOf(stack))]; }

  Stack& resume(Stack& first);
  Stack& search(Stack& from);
  void reseat(Stack& stack, Index source);
  void restart(Stack& stack, Index source);
  void push(Stack& stack, Index stride);
  void retreat(Stack& stack);
  void fall(Stack& stack);
  void slide(Stack& stack, Index stride);
  Index walk(Index from, Index stride, Index lowest);
  std::size_t patchOf(Point point) const {
    return static_cast<std::size_t>(point.height.value) / patchSide * patchesAcross_ +
           static_cast<std::size_t>(point.column.value) / patchSide;
  }
  void markTrodden(Index at) { troddenPatches_[patchOf(grid_.pointOf(at))] = true; }
  bool trodden(const Rect& area) const;
  void cut(Stack& stack, const Rect& zone);

  const Grid& grid_;
  const Cell* cells_;
  Index pitch_;
  std::vector<Stack> stacks_;
  std::vector<Trail> trails_;
  std::vector<std::int32_t> usedColumns_;
  /// The latest slope on each diagonal, down to the left and down to the right.
  std::array<std::vector<Slope>, 2> slopes_;
  /// Every cell of a path is within `patchSide` of a trodden patch, so most changes need look at no
  /// stack.
  std::size_t patchesAcross_;
  std::vector<bool> troddenPatches_;
  CheckpointStats stats_;
};

/// The stack whose tip is where the next rock down `first` stops.
inline Checkpoints::Stack& Checkpoints::resume(Stack& first) {
  Stack* stack = &first;
  while (stack->joined != 0) {
    if (!leadsOn(*stack)) return search(*stack);
    stack = &stacks_[static_cast<std::size_t>(stack->joined)];
  }
  return isEmpty(stack->tip) && stepFrom(cells_, pitch_, stack->tip) == 0 ? *stack : search(*stack);
}

template <class Place>
Count Checkpoints::roll(Column column, Index source, Count count, Place place) {
  Stack& own = stacks_[static_cast<std::size_t>(column.value)];
  Count left = count;
  while (left > 0 && isEmpty(source)) {
    if (own.source != source) reseat(own, source);
    Stack& stack = resume(own);
    const Run run = stack.run;
    Index tip = stack.tip;
    // Rocks fill a run from its end for as long as they have no way around each other. Another
    // stack's run may begin above the join, so it takes one rock at a time.
    Count rows = grid_.heightOf(source) - grid_.heightOf(tip);
    Count owed = 0;
    while (true) {
      place(tip);
      owed += rows--;
      --left;
      if (tip == run.start) break;
      tip += run.stride;
      if (left == 0 || &stack != &own || stepFrom(cells_, pitch_, tip) != 0) break;
    }
    stack.tip = tip;
    stats_.stepsOwed += owed;
  }
  return count - left;
}

}  // namespace scree

// Where a rock will stop, found from the last rock's path. docs/fast-paths.md has examples.
//
// A rock stops only at the end of a path, and filling that cell changes only the steps that led
// into it. So a remembered path fills from its end, and the part that is still empty is still true.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/skip/open_air.hpp"
#include "engine/skip/step.hpp"
#include "engine/skip/surface.hpp"
#include "engine/skip/trodden.hpp"
#include "engine/world/motion.hpp"

namespace scree {

struct CheckpointStats {
  Count pushes = 0;
  Count pops = 0;
  Count joins = 0;
  Count cuts = 0;
  /// Steps that the rules would have taken, and the steps taken here.
  Count stepsOwed = 0;
  Count stepsWalked = 0;
  /// Each stack's first checkpoint, which is not pushed; and the checkpoints lost when a path was
  /// cut or given up. All the stacks hold `started + pushes - pops - discarded`.
  Count started = 0;
  Count discarded = 0;
};

/// One column's stack, to be shown.
struct CheckpointStack {
  /// Where each straight run begins, from the source down.
  std::vector<Index> checkpoints;
  /// The last cell of the last run.
  Index tip = 0;
  /// The column whose stack goes on from there.
  std::optional<Column> joins;
};

/// Each column has a stack that holds its last rock's path, with a *checkpoint* where each straight
/// run begins. A path that meets another *joins* it: its stack refers to the other for the rest.
class Checkpoints {
 public:
  Checkpoints(const Grid& grid, Effort& effort);

  /// Rolls up to `count` rocks from `source`, until that cell is taken, and returns how many.
  /// `place(Index)` must put each rock in the grid.
  template <class Place>
  Count roll(Column column, Index source, Count count, Place place);

  /// Where a rock from an empty `source` stops; the caller must put it there. It suits rocks from
  /// many columns: the stack ends where the rock lands on a pile, and Surface finds the rest.
  Index restOf(Point source);

  /// As restOf(), and adds the turning points of the rock's path to `path`.
  Index restOfTraced(Point source, std::vector<Index>& path);

  /// As restOf(), for a rock at `height` in each of `columns`. `place(Index)` must put each in the
  /// grid. Returns how many were not blocked.
  template <class Place>
  Count rollEach(std::span<const std::uint16_t> columns, Height height, Place place);

  /// As restOf(), where a column's source moves up a row at a time, as in an avalanche.
  Index restOfRising(Point source);

  /// These two are as in Surface.
  bool looksLevel(Column column) const { return surface_.looksLevel(column); }
  Span landOnTheLevel(Point source, int most);

  /// The turning points of the path that the stack of `column` remembers, from the source down.
  /// Within `place`, that is the path of the first rock of a roll().
  void trace(Column column, std::vector<Index>& path) const;

  /// Must follow any change to the grid other than a rock placed where it stops.
  void forget(const Rect& changed);
  void forgetAll();

  CheckpointStack stackOf(Column column) const;
  /// The number of checkpoints on one stack, and on all of them.
  std::size_t depth(Column column) const;
  std::size_t totalDepth() const;
  const CheckpointStats& stats() const { return stats_; }
  std::size_t bytes() const;

 private:
  /// A fall this long is worth handing to the surface, or sharing with another stack.
  static constexpr int longFall = 3;

  enum class Until : bool { Rest, RestOrLanding };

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

  /// Where a rock from `source` begins its last long fall, so that the next can skip any joins.
  struct Landing {
    Height source{-1};
    Point top;
  };

  /// A cell in which the path of `owner` ends a long fall and slides on.
  struct Junction {
    Index cell = 0;
    std::int32_t owner = 0;
    std::uint32_t ownerVersion = 0;
    /// The junction holds only while this equals `changes_`. The owner may pop the cell when it
    /// fills, and then no cut would notice that it has been emptied.
    Count changesBefore = 0;
  };

  /// The runs below a stack's top. The first is always vertical, though it may have no length.
  struct Trail {
    std::vector<Run> runs;
    Column leftmost;
    Column rightmost;
    bool borrows = false;  ///< Whether the column is in `borrowers_`.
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

  bool isClear(Index at) const { return isOpen(cells_[at]); }
  bool leadsOn(const Stack& stack) const {
    return isClear(stack.tip) &&
           stacks_[static_cast<std::size_t>(stack.joined)].version == stack.joinedVersion;
  }
  std::int32_t columnOf(const Stack& stack) const {
    return static_cast<std::int32_t>(&stack - stacks_.data());
  }
  Trail& trailOf(const Stack& stack) { return trails_[static_cast<std::size_t>(columnOf(stack))]; }

  bool hasLanded(const Stack& stack) const {
    return stack.run.stride == pitch_ && stack.run.start - stack.tip >= longFall * pitch_;
  }
  void expire(Stack& stack);
  void forgetBorrowedLandings();

  Stack& resume(Stack& first);
  Stack& search(Stack& from, Until until);
  Index restBy(const Landing& landing, Point source);
  Index searchToSurface(Point source);
  Index counted(Point source, Index rest) {
    stats_.stepsOwed += source.height - grid_.heightOf(rest);
    return rest;
  }
  void turn(Stack& stack, Index stride);
  bool joinAtJunction(Stack& stack);
  void reseat(Stack& stack, Index source);
  void restart(Stack& stack, Index source);
  void push(Stack& stack, Index stride);
  void retreat(Stack& stack);
  void fall(Stack& stack);
  void slide(Stack& stack, Index stride);
  Index followSlope(Stack& stack, Index stride);
  Index walk(Index from, Index stride, Index lowest);
  void countWalked(Count steps);
  void cut(Stack& stack, const Rect& zone);

  const Grid& grid_;
  Effort& effort_;
  const MaterialTable& materials_;
  const Cell* cells_;
  Index pitch_;
  std::vector<Stack> stacks_;
  std::vector<Trail> trails_;
  std::vector<std::int32_t> usedColumns_;
  /// The latest slope on each diagonal, down to the left and down to the right.
  std::array<std::vector<Slope>, 2> slopes_;
  /// A hash table by cell, in which a new junction replaces an old one.
  std::vector<Junction> junctions_;
  Count changes_ = 0;
  std::vector<Landing> landings_;
  /// The columns whose landing is on another stack's path. Cutting that stack would miss them.
  std::vector<std::int32_t> borrowers_;
  Surface surface_;
  OpenAir openAir_;
  Trodden trodden_;
  CheckpointStats stats_;
};

/// The stack whose tip is where the next rock down `first` stops.
inline Checkpoints::Stack& Checkpoints::resume(Stack& first) {
  Stack* stack = &first;
  while (stack->joined != 0) {
    if (!leadsOn(*stack)) return search(*stack, Until::Rest);
    stack = &stacks_[static_cast<std::size_t>(stack->joined)];
  }
  return isClear(stack->tip) && stepFrom(cells_, pitch_, stack->tip, materials_) == 0
             ? *stack
             : search(*stack, Until::Rest);
}

template <class Place>
Count Checkpoints::roll(Column column, Index source, Count count, Place place) {
  Stack& own = stacks_[static_cast<std::size_t>(column.value)];
  Count left = count;
  while (left > 0 && isClear(source)) {
    if (own.source != source) reseat(own, source);
    Stack& stack = resume(own);
    const Run run = stack.run;
    Index tip = stack.tip;
    // Rocks fill the last run backwards from its end, until one could roll past the one before. A
    // joined stack's run may begin above the join, so it is given only one rock at a time.
    Count rows = grid_.heightOf(source) - grid_.heightOf(tip);
    Count owed = 0;
    while (true) {
      place(tip);
      owed += rows--;
      --left;
      if (tip == run.start) break;
      tip += run.stride;
      if (left == 0 || &stack != &own || stepFrom(cells_, pitch_, tip, materials_) != 0) break;
    }
    stack.tip = tip;
    stats_.stepsOwed += owed;
  }
  return count - left;
}

[[gnu::always_inline]] inline Index Checkpoints::restOf(Point source) {
  return restBy(landings_[static_cast<std::size_t>(source.column.value)], source);
}

template <class Place>
Count Checkpoints::rollEach(std::span<const std::uint16_t> columns, Height height, Place place) {
  const Cell* const sources = cells_ + grid_.indexOf({Column(0), height});
  Count placed = 0;
  int column = columns.front();
  Landing landing = landings_[columns.front()];
  for (std::size_t rock = 1; rock <= columns.size(); ++rock) {
    // Read early, so that the processor need not wait for this rock's writes. That is safe, since
    // placing a rock never makes a landing false.
    const std::uint16_t nextColumn = columns[std::min(rock, columns.size() - 1)];
    const Landing nextLanding = landings_[nextColumn];
    if (isOpen(sources[column])) {
      place(restBy(landing, {Column(column), height}));
      ++placed;
    }
    column = nextColumn;
    landing = nextLanding;
  }
  return placed;
}

[[gnu::always_inline]] inline Index Checkpoints::restBy(const Landing& landing, Point source) {
  if (landing.source == source.height && surface_.catches(landing.top)) [[likely]] {
    if (const Index rest = surface_.take(landing.top.column); rest != 0) [[likely]]
      return counted(source, rest);
  }
  return counted(source, searchToSurface(source));
}

[[gnu::always_inline]] inline Index Checkpoints::restOfRising(Point source) {
  Landing& landing = landings_[static_cast<std::size_t>(source.column.value)];
  if (landing.source + 1 == source.height) landing.source = source.height;
  if (surface_.reachUpTo(source) && landing.top.column == source.column &&
      landing.source != Landing{}.source)
    landing = {source.height, source};
  return restOf(source);
}

}  // namespace scree

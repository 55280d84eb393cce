// Finding where a rock stops: popping what was filled, and walking what is new.
#include "engine/skip/checkpoints.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

/// Shorter slides, such as the step off a peg, would only push real slopes out of the table.
constexpr int shortestSharedSlope = 3;

/// A fall this short is covered by the mark that its start left on the Trodden map.
constexpr int shortFall = Trodden::patchSide / 2;

}  // namespace

Index Checkpoints::searchToSurface(Point source) {
  const auto column = static_cast<std::size_t>(source.column.value);
  Stack& own = stacks_[column];
  if (own.source != grid_.indexOf(source)) reseat(own, grid_.indexOf(source));
  landings_[column] = {};
  for (Stack* stack = &own;; turn(*stack, stepFrom(cells_, pitch_, stack->tip, materials_))) {
    stack = &search(*stack, Until::RestOrLanding);
    // Surface assumes that a rock stays where it stops, and one on a drain does not.
    if (!hasLanded(*stack) || materials_.drains().has(cells_[stack->tip - pitch_]))
      return stack->tip;
    const Point top = grid_.pointOf(stack->run.start);
    surface_.addShaft(grid_.pointOf(stack->tip), top.height);
    if (const Index rest = surface_.take(top.column); rest != 0) {
      landings_[column] = {source.height, top};
      if (stack != &own && !std::exchange(trailOf(own).borrows, true))
        borrowers_.push_back(source.column.value);
      return rest;
    }
  }
}

Span Checkpoints::landOnTheLevel(Point source, int most) {
  const Span rests = surface_.landOnTheLevel(source, most);
  stats_.stepsOwed += Count{rests.length()} * (source.height - grid_.heightOf(rests.begin));
  return rests;
}

Checkpoints::Stack& Checkpoints::search(Stack& from, Until until) {
  Stack* stack = &from;
  while (true) {
    if (stack->joined != 0) {
      if (leadsOn(*stack)) {
        stack = &stacks_[static_cast<std::size_t>(stack->joined)];
        continue;
      }
      // Go back to the run's start: `slopes_` finds its last empty cell faster than stepping back.
      if (!isClear(stack->tip) && stack->run.stride != pitch_) stack->tip = stack->run.start;
      stack->joined = 0;
    }
    retreat(*stack);
    while (stack->joined == 0) {
      const Index stride = stepFrom(cells_, pitch_, stack->tip, materials_);
      if (stride == 0) return *stack;
      if (stride == pitch_) {
        fall(*stack);
      } else if (until == Until::RestOrLanding && hasLanded(*stack)) {
        return *stack;
      } else {
        turn(*stack, stride);
      }
    }
  }
}

inline void Checkpoints::turn(Stack& stack, Index stride) {
  if (!hasLanded(stack) || !joinAtJunction(stack)) slide(stack, stride);
}

/// Joins a stack that has slid on from this tip, if there is one. Else lets later ones join here.
bool Checkpoints::joinAtJunction(Stack& stack) {
  const std::uint32_t hash = static_cast<std::uint32_t>(stack.tip) * 0x9E3779B1U;
  Junction& junction =
      junctions_[static_cast<std::size_t>(std::uint64_t{hash} * junctions_.size() >> 32)];
  if (junction.cell != stack.tip || junction.changesBefore != changes_ ||
      stacks_[static_cast<std::size_t>(junction.owner)].version != junction.ownerVersion) {
    junction = {stack.tip, columnOf(stack), stack.version, changes_};
    return false;
  }
  stack.joined = junction.owner;
  stack.joinedVersion = junction.ownerVersion;
  ++stats_.joins;
  return true;
}

inline void Checkpoints::retreat(Stack& stack) {
  Index tip = stack.tip;
  if (isClear(tip)) return;
  while (!isClear(stack.run.start)) {
    std::vector<Run>& runs = trailOf(stack).runs;
    tip = stack.run.start;
    stack.run = runs.back();
    runs.pop_back();
    ++stats_.pops;
    // The landing may be on the popped run, where cut() would no longer see a change.
    landings_[static_cast<std::size_t>(columnOf(stack))] = {};
  }
  while (!isClear(tip)) tip += stack.run.stride;
  stack.tip = tip;
}

inline void Checkpoints::push(Stack& stack, Index stride) {
  if (stack.tip != stack.run.start || stack.run.stride == pitch_) {
    trailOf(stack).runs.push_back(stack.run);
    ++stats_.pushes;
  }
  stack.run = {stack.tip, stride};
}

inline void Checkpoints::fall(Stack& stack) {
  Index from = stack.tip;
  if (stack.run.stride != pitch_) push(stack, pitch_);
  if (from == stack.run.start) {
    for (int rows = 1; rows <= shortFall; ++rows) {
      from -= pitch_;
      if (isClear(from - pitch_)) continue;
      stack.tip = from;
      stats_.stepsWalked += rows;
      return;
    }
  }
  Count steps = 0;
  const Index landed = openAir_.fall(from, steps);
  trodden_.markFall(grid_.pointOf(stack.tip), grid_.pointOf(landed));
  stack.tip = landed;
  countWalked(steps);
}

inline void Checkpoints::slide(Stack& stack, Index stride) {
  push(stack, stride);
  const Index next = stack.tip - stride;
  stack.tip =
      stepFrom(cells_, pitch_, next, materials_) == stride ? followSlope(stack, stride) : next;
  countWalked(1);

  const Point reached = grid_.pointOf(stack.tip);
  trodden_.mark(reached);
  Trail& trail = trailOf(stack);
  trail.leftmost = std::min(trail.leftmost, reached.column);
  trail.rightmost = std::max(trail.rightmost, reached.column);
}

/// Where the slide from the stack's tip ends, or joins another path.
Index Checkpoints::followSlope(Stack& stack, Index stride) {
  const Index from = stack.tip;
  const bool leftward = stride > pitch_;
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): search() slides only by a stride that is not 0.
  Slope& slope = slopes_[leftward ? 0 : 1][static_cast<std::size_t>(from % stride)];
  const bool known = stacks_[static_cast<std::size_t>(slope.owner)].version == slope.ownerVersion;
  const std::int32_t self = columnOf(stack);

  // One step comes before any join, so that joins lead strictly downwards.
  Index at = from - stride;
  Index top = from;
  if (known && at >= slope.bottom) {
    if (at > slope.top) at = walk(at, stride, slope.top);
    if (at <= slope.top) {
      top = slope.top = std::max(slope.top, from);
      at = std::min(at, slope.entry);
      if (isClear(at)) {
        stack.joined = slope.owner;
        stack.joinedVersion = slope.ownerVersion;
        ++stats_.joins;
      }
      while (!isClear(at)) at += stride;
    }
  }
  if (stack.joined == 0) {
    at = walk(at, stride, 0);
    if (known && slope.owner == self && slope.bottom == from) {
      slope.bottom = at;
    } else if (top - at >= shortestSharedSlope * stride) {
      slope = {top, from, at, self, stack.version};
    }
  }
  return at;
}

/// Steps from `from` while the rules go by `stride`, but not on from `lowest` or below.
Index Checkpoints::walk(Index from, Index stride, Index lowest) {
  const Cell* const cells = cells_;
  const Index pitch = pitch_;
  Index at = from;
  Count total = 0;
  for (int steps = Trodden::patchSide; steps == Trodden::patchSide; total += steps) {
    trodden_.mark(grid_.pointOf(at));
    for (steps = 0; steps < Trodden::patchSide && at > lowest &&
                    stepFrom(cells, pitch, at, materials_) == stride;
         ++steps)
      at -= stride;
  }
  countWalked(total);
  return at;
}

inline void Checkpoints::countWalked(Count steps) {
  stats_.stepsWalked += steps;
  effort_.spend(1 + steps / 4);
}

void Checkpoints::reseat(Stack& stack, Index source) {
  landings_[static_cast<std::size_t>(columnOf(stack))] = {};
  if (stack.source == 0) {
    usedColumns_.push_back(columnOf(stack));
    ++stats_.started;
  } else if (isClear(stack.source)) {
    // Keep the path if the new source falls straight into it, as an avalanche's sources do.
    std::vector<Run>& runs = trailOf(stack).runs;
    const Index firstTurn = runs.empty()       ? stack.tip
                            : runs.size() == 1 ? stack.run.start
                                               : runs[1].start;
    if (source > stack.source ? walk(source, pitch_, stack.source) == stack.source
                              : source >= firstTurn) {
      trodden_.mark(grid_.pointOf(source));
      stack.source = (runs.empty() ? stack.run : runs.front()).start = source;
      return;
    }
    expire(stack);
  }
  restart(stack, source);
}

void Checkpoints::restart(Stack& stack, Index source) {
  Trail& trail = trailOf(stack);
  stats_.discarded += std::ssize(trail.runs);
  trail.runs.clear();
  trail.leftmost = trail.rightmost = Column(columnOf(stack));
  stack.source = stack.tip = source;
  stack.run = {source, pitch_};
  stack.joined = 0;
  trodden_.mark(grid_.pointOf(source));
}

Index Checkpoints::restOfTraced(Point source, std::vector<Index>& path) {
  Index rest = 0;
  roll(source.column, grid_.indexOf(source), 1, [&](Index tip) {
    trace(source.column, path);
    rest = tip;
  });
  return rest;
}

void Checkpoints::trace(Column column, std::vector<Index>& path) const {
  const Stack* stack = &stacks_[static_cast<std::size_t>(column.value)];
  if (stack->source == 0) return;
  const auto add = [&](Index at) {
    if (path.empty() || at < path.back()) path.push_back(at);
  };
  while (true) {
    const std::vector<Run>& runs = trails_[static_cast<std::size_t>(columnOf(*stack))].runs;
    const auto passed = [&](const Run& run) { return !path.empty() && run.start >= path.back(); };
    std::for_each(std::partition_point(runs.begin(), runs.end(), passed), runs.end(),
                  [&](const Run& run) { add(run.start); });
    add(stack->run.start);
    add(stack->tip);
    if (stack->joined == 0 || !leadsOn(*stack)) return;
    stack = &stacks_[static_cast<std::size_t>(stack->joined)];
  }
}

}  // namespace scree

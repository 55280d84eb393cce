// Keeping the stacks true when the world changes between rocks.
#include <algorithm>

#include "engine/skip/checkpoints.hpp"

namespace scree {

Checkpoints::Checkpoints(const Grid& grid, Effort& effort)
    : grid_(grid),
      effort_(effort),
      materials_(grid.materials()),
      cells_(grid.cells()),
      pitch_(grid.pitch()),
      stacks_(static_cast<std::size_t>(grid.width()) + 1),
      trails_(stacks_.size()),
      junctions_(static_cast<std::size_t>(std::min<Count>(grid.size().cells() / 512 + 8, 1 << 15))),
      landings_(stacks_.size()),
      surface_(grid),
      openAir_(grid),
      trodden_(grid.size()) {
  for (std::vector<Slope>& slopes : slopes_) slopes.resize(static_cast<std::size_t>(pitch_) + 1);
}

void Checkpoints::forgetAll() {
  for (const std::int32_t column : usedColumns_) {
    Stack& stack = stacks_[static_cast<std::size_t>(column)];
    stats_.discarded += std::ssize(trailOf(stack).runs) + 1;
    trailOf(stack).runs.clear();
    stack.source = 0;
    expire(stack);
  }
  usedColumns_.clear();
  forgetBorrowedLandings();
  surface_.forgetAll();
  openAir_.forgetAll();
}

/// Invalidates the joins, junctions and slopes that refer to the stack, and its landing.
void Checkpoints::expire(Stack& stack) {
  ++stack.version;
  landings_[static_cast<std::size_t>(columnOf(stack))] = {};
}

void Checkpoints::forgetBorrowedLandings() {
  for (const std::int32_t column : borrowers_) {
    landings_[static_cast<std::size_t>(column)] = {};
    trails_[static_cast<std::size_t>(column)].borrows = false;
  }
  borrowers_.clear();
}

void Checkpoints::forget(const Rect& changed) {
  // A step reads the cells beside it and the three below those.
  const Rect zone =
      Rect{changed.low.moved(-1, 0), changed.high.moved(1, 1)}.clipped(grid_.bounds());
  if (usedColumns_.empty()) return;
  surface_.forget(zone);
  openAir_.forget(zone);
  if (!trodden_.near(zone)) return;
  ++changes_;
  forgetBorrowedLandings();

  for (const std::int32_t column : usedColumns_) {
    const auto number = static_cast<std::size_t>(column);
    if (trails_[number].leftmost <= zone.high.column &&
        trails_[number].rightmost >= zone.low.column) {
      effort_.spend(std::ssize(trails_[number].runs) / 16);
      cut(stacks_[number], zone);
    }
  }
  effort_.spend(std::ssize(usedColumns_) / 64);

  const Index first = grid_.indexOf(zone.low);
  const Index last = grid_.indexOf(zone.high);
  for (const Index stride : {pitch_ + 1, pitch_ - 1}) {
    const bool leftward = stride > pitch_;
    const Index corner = leftward ? grid_.indexOf({zone.low.column, zone.high.height}) : first;
    const int diagonals = std::min(zone.width() + zone.height() - 1, stride);
    for (int diagonal = 0; diagonal < diagonals; ++diagonal) {
      Slope& slope =
          slopes_[leftward ? 0 : 1][static_cast<std::size_t>((corner + diagonal) % stride)];
      if (slope.bottom <= last && slope.top >= first) slope = {};
    }
  }
}

/// Ends the stack's path just above the first of its runs that enters `zone`.
void Checkpoints::cut(Stack& stack, const Rect& zone) {
  if (stack.tip > grid_.indexOf(zone.high) || stack.source < grid_.indexOf(zone.low)) return;
  std::vector<Run>& runs = trailOf(stack).runs;
  const auto runAt = [&](std::size_t i) { return i < runs.size() ? runs[i] : stack.run; };
  for (std::size_t i = 0; i <= runs.size(); ++i) {
    const Run run = runAt(i);
    const Height start = grid_.heightOf(run.start);
    const Height end = grid_.heightOf(i < runs.size() ? runAt(i + 1).start : stack.tip);
    if (start < zone.low.height) return;
    if (end > zone.high.height) continue;
    const auto cellAt = [&](Height height) { return run.start - (start - height) * run.stride; };
    const Rect crossed = Rect::between(grid_.pointOf(cellAt(std::min(start, zone.high.height))),
                                       grid_.pointOf(cellAt(std::max(end, zone.low.height))));
    if (crossed.clipped(zone).empty()) continue;
    stack.tip = cellAt(std::min(start, zone.high.height + 1));
    stack.run = run;
    stack.joined = 0;
    expire(stack);
    stats_.discarded += static_cast<Count>(runs.size() - i);
    runs.resize(i);
    ++stats_.cuts;
    return;
  }
}

CheckpointStack Checkpoints::stackOf(Column column) const {
  const auto number = static_cast<std::size_t>(column.value);
  const Stack& stack = stacks_[number];
  if (stack.source == 0) return {};
  CheckpointStack shown{{}, stack.tip, {}};
  for (const Run& run : trails_[number].runs) shown.checkpoints.push_back(run.start);
  shown.checkpoints.push_back(stack.run.start);
  if (stack.joined != 0 && leadsOn(stack)) shown.joins = Column(stack.joined);
  return shown;
}

std::size_t Checkpoints::depth(Column column) const {
  const auto number = static_cast<std::size_t>(column.value);
  return stacks_[number].source == 0 ? 0 : trails_[number].runs.size() + 1;
}

std::size_t Checkpoints::totalDepth() const {
  std::size_t total = 0;
  for (const std::int32_t column : usedColumns_) total += depth(Column(column));
  return total;
}

std::size_t Checkpoints::bytes() const {
  std::size_t total = stacks_.size() * (sizeof(Stack) + sizeof(Trail) + sizeof(Landing)) +
                      junctions_.size() * sizeof(Junction) + surface_.bytes() + trodden_.bytes() +
                      2 * slopes_[0].size() * sizeof(Slope);
  for (const Trail& trail : trails_) total += trail.runs.capacity() * sizeof(Run);
  return total;
}

}  // namespace scree

// The avalanche as one sweep up the cells near a change.
//
// Taking a rock frees only its neighbours in that row and the next one up, and the rows below only
// fill. So no rock moves twice, and paths through those rows can be kept on checkpoint stacks.
#pragma once

#include <memory>
#include <vector>

#include "engine/skip/checkpoints.hpp"
#include "engine/world/motion.hpp"

namespace scree {

namespace detail {
class JumpTable;
class Fluids;
}  // namespace detail

class Avalanche {
 public:
  Avalanche(Grid& grid, Effort& effort);
  ~Avalanche();

  /// Notes that the rocks in and around `changed` may be able to move.
  void disturb(Span changed);

  /// Rolls every rock that can, and returns the spans that they left, each within one row.
  /// Among liquids or drains, they must move through `fluids`.
  const std::vector<Span>& run(Watcher* watcher, detail::Fluids* fluids = nullptr);

  void reset() { disturbed_.clear(); }
  const Checkpoints& paths() const { return paths_; }
  std::size_t bytes() const;

 private:
  void note(Span span);
  void passHoleUp(Index hole);
  Index firstLoose(Span span) const;
  Index sweep(Span span, Watcher* watcher);
  Index restFrom(Index source);
  Index restByStacks(Index source);
  Index restByWalking(Index source);
  void chooseMethod();
  bool release(Index rock, Watcher* watcher);
  void releaseSlowly(Index rock, Index source, Watcher* watcher);
  bool releaseInFluids(Index rock, Watcher* watcher);
  int releaseOntoLevel(Index first);

  Grid& grid_;
  Effort& effort_;
  Checkpoints paths_;
  detail::Fluids* fluids_ = nullptr;
  /// True until the first grain of this avalanche has moved through `fluids_`.
  bool first_ = false;
  /// Rises when a rock's path is short, and falls when it is long. Above 0, walking is tried first.
  int shortPathScore_ = 0;
  /// Null until the stacks have proved slow.
  std::unique_ptr<detail::JumpTable> jumps_;
  bool byJumps_ = false;
  /// Rocks left until chooseMethod() runs, and half of what the jump table's next turn would take.
  Count spellLeft_ = 0;
  Count nextSpell_ = 0;
  Count pushesBefore_ = 0;
  std::vector<Span> disturbed_;
  std::vector<Span> vacated_;
  std::vector<Index> path_;
};

}  // namespace scree

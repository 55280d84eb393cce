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
class Gates;
class Mixture;
}  // namespace detail

class Avalanche {
 public:
  Avalanche(Grid& grid, Effort& effort);
  ~Avalanche();

  /// Notes that the rocks in and around `changed` may be able to move.
  void disturb(Span changed);

  /// Rolls every rock that can, and returns the spans that they left, each within one row.
  /// Among liquids or drains, they must move through `mixture`.
  const std::vector<Span>& run(Watcher* watcher, detail::Mixture* mixture = nullptr);

  void reset() { disturbed_.clear(); }
  const Checkpoints& paths() const { return paths_; }
  std::size_t bytes() const;

 private:
  void note(Span span);
  Index firstLoose(Span span) const;
  Index sweep(Span span, Watcher* watcher);
  Index restFrom(Index source);
  Index restByStacks(Index source);
  Index restByWalking(Index source);
  void chooseMethod();
  bool release(Index rock, Watcher* watcher);
  void releaseWithCare(Index rock, Index source, Watcher* watcher);
  bool releaseInMixture(Index rock, Watcher* watcher);
  int releaseOntoLevel(Index first);

  Grid& grid_;
  Effort& effort_;
  Checkpoints paths_;
  detail::Mixture* mixture_ = nullptr;
  /// Whether no grain of this run has moved through the mixture yet.
  bool first_ = false;
  /// In the next rock's way being short.
  int trust_ = 0;
  /// Null until the stacks have proved dear.
  std::unique_ptr<detail::Gates> gates_;
  bool byGates_ = false;
  /// The rocks until the method is chosen again, and how many the gates' next spell will take.
  Count spellLeft_ = 0;
  Count nextSpell_ = 0;
  Count pushesBefore_ = 0;
  std::vector<Span> disturbed_;
  std::vector<Span> vacated_;
  std::vector<Index> path_;
};

}  // namespace scree

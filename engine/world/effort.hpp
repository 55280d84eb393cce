// Callbacks during long work, for progress and cancelling, in an engine that has no clock.
#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
#include <vector>

#include "engine/world/coordinates.hpp"

namespace scree {

/// Called every few milliseconds of long work. It may throw, to abandon that work.
using Pulse = std::function<void()>;

/// A running estimate of the work done: one unit is about what a poured rock costs. It paces the
/// pulse and the snapshots, never a result.
class Effort {
 public:
  static constexpr Count betweenPulses = 1 << 16;

  Effort() = default;
  explicit Effort(Pulse pulse) : pulse_(std::move(pulse)) {}

  void spend(Count units) {
    assert(units >= 0);
    total_ += units;
    if (total_ >= nextPulse_) [[unlikely]]
      beat();
  }
  Count total() const { return total_; }
  void setPulse(Pulse pulse) { pulse_ = std::move(pulse); }

 private:
  void beat() {
    nextPulse_ = total_ + betweenPulses;
    if (pulse_) pulse_();
  }

  Count total_ = 0;
  Count nextPulse_ = betweenPulses;
  Pulse pulse_;
};

namespace detail {

/// Sorts by `keyOf(item)`. Millions of items take seconds, so a long sort keeps calling the pulse.
template <class Items, class KeyOf>
void sortBy(Items& items, Effort& effort, KeyOf keyOf) {
  const auto less = [&](const auto& a, const auto& b) { return keyOf(a) < keyOf(b); };
  if (std::ssize(items) <= Effort::betweenPulses) {
    std::sort(items.begin(), items.end(), less);
    effort.spend(std::ssize(items));
    return;
  }
  constexpr unsigned batch = 4096;
  unsigned comparisons = 0;
  std::sort(items.begin(), items.end(), [&](const auto& a, const auto& b) {
    if (++comparisons % batch == 0) [[unlikely]]
      effort.spend(batch / 8);
    return less(a, b);
  });
}

}  // namespace detail
}  // namespace scree

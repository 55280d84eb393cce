// A running estimate of the work done, for an engine that has no clock.
#pragma once

#include "engine/world/motion.hpp"

namespace scree {

/// One unit is about what a poured rock costs. It paces the pulse and the snapshots, never a
/// result.
class Effort {
 public:
  static constexpr Count betweenPulses = 1 << 16;

  void spend(Count units) {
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

}  // namespace scree

// The same moves by the fast paths and by the plain rules, for the debug panel.
#pragma once

#include "game/play/worker/world_state.hpp"
#include "game/work/job.hpp"

namespace scree {

class Audit {
 public:
  struct Run {
    double seconds = 0;
    std::uint64_t hash = 0;
  };
  struct Report {
    Run fast;
    Run plain;
    /// Why there are no runs to compare, if there are none.
    std::string obstacle{};
  };

  /// Replays the moves up to the playhead, in the background.
  void start(const SavePoint& save);
  void cancel() { job_.drop(); }
  bool running() const { return job_.started(); }
  /// The latest finished one. It is forgotten once the moves or the playhead have changed.
  const std::optional<Report>& report(const WorldState& now);

 private:
  SavePoint audited_;
  std::optional<Report> report_;
  Job<Report> job_;
};

}  // namespace scree

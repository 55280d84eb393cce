// The same moves by the fast paths and by the plain rules, for the debug panel.
#pragma once

#include "game/store/save_point.hpp"
#include "game/work/job.hpp"

namespace scree {

class Audit {
 public:
  struct Run {
    std::uint64_t hash = 0;
    double seconds = 0;
  };
  struct Report {
    Run fast;
    Run plain;
  };

  /// Replays the moves up to the playhead, in the background.
  void start(const SavePoint& save);
  void cancel() { job_.drop(); }
  bool running() const { return job_.started(); }
  /// The latest finished one.
  const std::optional<Report>& report();

 private:
  std::optional<Report> report_;
  Job<Report> job_;
};

}  // namespace scree

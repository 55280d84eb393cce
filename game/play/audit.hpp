// The same moves by the fast paths and by the plain rules, for the debug panel.
#pragma once

#include "engine/session/session.hpp"
#include "game/play/job.hpp"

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

  /// Replays the session up to its playhead, in the background.
  void start(const Session& session);
  void cancel() { job_.cancel(); }
  bool running() const { return job_.started(); }
  /// The latest finished one.
  const std::optional<Report>& report();

 private:
  std::optional<Report> report_;
  Job<Report> job_;
};

}  // namespace scree

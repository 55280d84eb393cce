// Timings, counters and switches for looking inside the engine.
#pragma once

#include "game/play/audit.hpp"
#include "game/ui/stack_view.hpp"

namespace scree {

/// In seconds.
struct FrameTimes {
  double frame = 0;
  double engine = 0;
  double drawing = 0;
};

class DebugPanel {
 public:
  void record(const FrameTimes& times);
  void draw(Ui& ui);

 private:
  static constexpr std::size_t framesKept = 120;

  /// One with no name is a rule.
  struct Figure {
    std::string_view name{};
    std::string value{};
    std::string_view meaning{};
  };

  void drawTimes(Ui& ui);
  void readStacks(const Simulation& simulation);
  void readCounters(const Workspace& workspace, const Session& session);
  void drawAudit(Ui& ui);

  std::array<std::array<float, framesKept>, 3> milliseconds_{};
  std::size_t next_ = 0;
  /// As of when the engine was last idle.
  std::vector<Figure> figures_;
  StackView stack_;
  std::uint64_t hash_ = 0;
  std::pair<Count, Position> hashed_;
  Stopwatch sinceHash_;
  Audit audit_;
};

}  // namespace scree

// Timings, counters and switches for looking inside the engine.
#pragma once

#include "game/play/frames/audit.hpp"
#include "game/ui/overlays/overlays.hpp"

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
  /// `pointed` is the cell of the cursor, and `studied` the column whose stack is listed.
  void draw(Ui& ui, const Game& game, Point pointed, Column studied);

 private:
  static constexpr std::size_t framesKept = 120;

  /// One with no name is drawn as a dividing line.
  struct Figure {
    std::string_view name{};
    std::string value{};
    std::string_view meaning{};
  };

  void drawTimes(Ui& ui);
  void readCounters(const Game& game, const Session& session, Point cell);
  void drawAudit(Ui& ui, const WorldState& state);

  std::array<std::array<float, framesKept>, 3> milliseconds_{};
  std::size_t next_ = 0;
  /// As of when the engine was last idle.
  std::vector<Figure> figures_;
  StackChain stack_;
  std::uint64_t hash_ = 0;
  std::pair<Count, Position> hashed_;
  Stopwatch sinceHash_;
  Audit audit_;
};

}  // namespace scree

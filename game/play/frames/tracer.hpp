// The journey of the grain that the player points at, worked out in the background.
#pragma once

#include "engine/session/journeys.hpp"
#include "game/play/worker/world_state.hpp"
#include "game/work/job.hpp"

namespace scree {

class Tracer {
 public:
  struct Trace {
    Point cell;
    Journey journey;
    /// The cell is still open, and the journey is that of what will end in it.
    bool isYetToCome = false;
  };

  /// Call each frame, with the cell that is pointed at, if any.
  void update(const WorldState& state, const Stage& shown, std::optional<Point> pointed);

  const std::optional<Trace>& trace() const { return trace_; }
  bool busy() const { return job_.started(); }

 private:
  /// All that the journeys of a world depend on.
  struct Story {
    detail::LevelParts level;
    detail::SharedMoves moves;
    /// Where the motion on show began, and the playhead.
    std::array<Position, 2> stops;
    bool operator==(const Story&) const = default;
  };
  struct Question {
    Story story;
    Point cell;
    bool isOpen = false;
    bool operator==(const Question&) const = default;
  };
  struct Followed;

  static std::optional<Trace> answer(const Question& question, Followed& followed,
                                     const Pulse& pulse);

  std::optional<Question> asked_;
  std::optional<Trace> trace_;
  /// Touched only by the job.
  std::shared_ptr<Followed> followed_;
  Job<std::optional<Trace>> job_;
  Stopwatch sinceStops_;
};

}  // namespace scree

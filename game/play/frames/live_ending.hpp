// The final state that the world would come to if the player let go now, kept up with the hand in
// the background, so that no frame waits long for it.
#pragma once

#include "game/play/worker/foreteller.hpp"
#include "game/play/worker/world_state.hpp"
#include "game/work/job.hpp"

namespace scree {

class Playthrough;

struct FinalState {
  /// Null if it is not known.
  std::shared_ptr<const Grid> grid{};
  /// What each goal on show would hold, where that is known.
  std::vector<std::optional<GoalProgress>> goals{};
  bool hasNoEndInSight = false;

  std::optional<GoalProgress> goal(std::size_t number) const {
    return number < goals.size() ? goals[number] : std::nullopt;
  }
  bool meetsEveryGoal() const {
    return !goals.empty() &&
           std::ranges::all_of(goals, [](const auto& goal) { return goal && goal->met(); });
  }
};

class LiveEnding {
 public:
  /// Call each frame, with no intent while it is switched off. `idle` is null while a command is
  /// under way.
  void update(Playthrough* idle, const WorldState& state, const std::optional<Intent>& intent);
  /// Later in the same frame. Most endings are ready by then, or within a moment.
  void await();

  /// The latest that has been worked out. Null while it is switched off.
  const FinalState* shown() const { return wanted_ && answered_ ? &ending_ : nullptr; }
  /// How many frames ago the hand was where that ending has it.
  Count framesBehind() const { return wanted_ && answered_ ? frame_ - answeredFrame_ : 0; }
  bool busy() const { return job_.started() || (wanted_ && wanted_ != answered_); }

 private:
  struct Question {
    detail::LevelParts level;
    detail::SharedMoves moves;
    std::shared_ptr<const AttemptState> attempt;
    Intent intent;
    /// The moment that an act would meet; and the frame, while that changes with each.
    Moment shown{};
    Count frame = 0;
    bool operator==(const Question&) const = default;
  };
  class Trial;
  struct Workbench;

  void ask(Playthrough* idle, const WorldState& state, const Question& question);
  void collect(double waitSeconds);

  std::optional<Question> wanted_;
  std::optional<Question> asked_;
  std::optional<Question> answered_;
  /// This frame, and the last in which each of those two was the one wanted.
  Count frame_ = 0;
  Count askedFrame_ = 0;
  Count answeredFrame_ = 0;
  FinalState ending_;
  /// Touched only by the job.
  std::shared_ptr<Workbench> workbench_;
  Job<FinalState> job_;
  Stopwatch sinceAsked_;
};

}  // namespace scree

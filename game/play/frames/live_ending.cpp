#include "game/play/frames/live_ending.hpp"

#include "engine/session/prospect.hpp"
#include "engine/world/scan.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {
namespace {

std::shared_ptr<const Grid> ghostOf(const Grid& grid) {
  const auto ghost = std::make_shared<Grid>(grid.size(), grid.materials());
  ghost->copy(grid, grid.everything(), grid.everything().begin);
  return ghost;
}

/// For goals that are still being edited. Only a referee can tell what has been kept intact.
FinalState endingOfADraft(const Grid& grid, const std::vector<ShownGoal>& goals) {
  FinalState ending{ghostOf(grid)};
  for (const ShownGoal& shown : goals) {
    GoalProgress progress;
    for (const Span span : *shown.cells) {
      progress.have += detail::countComplying(shown.goal, grid, span);
      progress.need += span.length() - countIn(grid.cells(), span, Cell::Wall);
    }
    progress.need = shown.goal.count.value_or(progress.need);
    ending.goals.push_back(shown.goal.kind == GoalKind::Keep ? std::nullopt
                                                             : std::optional(progress));
  }
  return ending;
}

}  // namespace

/// A puzzle, which tries one more action after those that have been played.
class LiveEnding::Trial {
 public:
  Trial(const detail::LevelParts& level, const std::vector<Move>& played, const Pulse& pulse)
      : level_(level),
        played_(played),
        pulse_(&pulse),
        referee_(level.assemble(pulse), [this] { (*pulse_)(); }) {
    for (const Move& action : played) referee_.play(action);
    referee_.mark(start_);
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  bool isOf(const detail::LevelParts& level, const std::vector<Move>& played) const {
    return level == level_ && played == played_;
  }

  FinalState endingAfter(const std::optional<Move>& action, const Pulse& pulse) {
    pulse_ = &pulse;
    referee_.goBack(start_);
    if (action && !referee_.objection(*action)) referee_.play(*action);
    FinalState ending{ghostOf(referee_.grid())};
    for (std::size_t goal = 0; goal < std::min(mostGoalsShown, referee_.puzzle().goals.size());
         ++goal)
      ending.goals.emplace_back(referee_.progress(goal, referee_.grid()));
    return ending;
  }

 private:
  detail::LevelParts level_;
  std::vector<Move> played_;
  /// That of the job under way.
  const Pulse* pulse_;
  Referee referee_;
  Referee::Mark start_;
};

struct LiveEnding::Workbench {
  detail::Prospector prospector;
  std::optional<Trial> trial;
};

void LiveEnding::update(Playthrough* idle, const WorldState& state,
                        const std::optional<Intent>& intent) {
  const std::optional<Question> before = std::exchange(wanted_, {});
  ++frame_;
  if (intent) {
    Question& question =
        wanted_.emplace(Question{state.level, state.moves, state.attempt, *intent});
    if (!state.attempt && intent->move) question.shown = state.shown;
    if (!state.attempt && (state.gestureUnderWay || (intent->move && state.moving)))
      question.frame = frame_;
  }
  if (asked_ == wanted_) askedFrame_ = frame_;
  if (answered_ == wanted_) answeredFrame_ = frame_;
  // While the hand moves, an answer that is a little late is better than none.
  constexpr double longestStaleWork = 0.05;
  if (asked_ != wanted_ && wanted_ == before && sinceAsked_.seconds() > longestStaleWork)
    job_.cancel();
  collect(0);
  if (job_.started()) return;
  if (!wanted_) {
    answered_.reset();
    ending_ = {};
    workbench_.reset();
  } else if (wanted_ != answered_ && (idle != nullptr || state.attempt)) {
    ask(idle, state, *wanted_);
  }
}

void LiveEnding::ask(Playthrough* idle, const WorldState& state, const Question& question) {
  asked_ = question;
  askedFrame_ = frame_;
  sinceAsked_ = {};
  if (!workbench_) workbench_ = std::make_shared<Workbench>();
  if (!question.attempt) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the job frees its captures.
    return job_.start([bench = workbench_, work = idle->foreteller().prepare(question.intent),
                       goals = state.goals](const Pulse& pulse) {
      return work ? endingOfADraft(work(bench->prospector, pulse), *goals) : FinalState{};
    });
  }
  job_.start([bench = workbench_, question](const Pulse& pulse) {
    // A drawing takes the place of the one that there is.
    const std::vector<Move> played =
        question.attempt->board ? std::vector<Move>() : question.attempt->actions;
    if (!bench->trial || !bench->trial->isOf(question.level, played))
      bench->trial.emplace(question.level, played, pulse);
    return bench->trial->endingAfter(question.intent.move, pulse);
  });
}

void LiveEnding::await() {
  // Work that has missed its own frame is likely to be long.
  constexpr double moment = 0.004;
  collect(moment - sinceAsked_.seconds());
}

void LiveEnding::collect(double waitSeconds) {
  if (!job_.ready(std::max(0.0, waitSeconds))) return;
  try {
    ending_ = job_.take();
  } catch (const Cancelled&) {
    return asked_.reset();
  } catch (const NoEndInSight&) {
    ending_ = {.hasNoEndInSight = true};
  } catch (const std::exception&) {
    // The act itself will say what is wrong, if it is ever made.
    ending_ = {};
    workbench_.reset();
  }
  answered_ = asked_;
  answeredFrame_ = askedFrame_;
}

}  // namespace scree

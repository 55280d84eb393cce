#include "game/play/worker/reporter.hpp"

#include "game/playback/seeking/pacer.hpp"
#include "game/work/job.hpp"

namespace scree {

void Reporter::tellOfNewRules(const WorldState& last) {
  const auto changesRules = [](const std::vector<Move>& moves) {
    return std::ranges::any_of(
        moves, [](const Move& move) { return std::holds_alternative<NewRules>(move); });
  };
  if (session_.level().rulesFormat() == newestRules || last.level.world != session_.parts().world ||
      changesRules(*last.moves) || !changesRules(session_.moves()) ||
      std::exchange(toldWorld_, session_.worldNumber()) == session_.worldNumber())
    return;
  notices_.tell("This world is from an older Scree. From here on it plays by today's rules.");
}

void Reporter::updateMoves(WorldState& state) {
  if (movesRevision_ == session_.revision() && state.level.world == session_.parts().world) return;
  if (!state.moves || *state.moves != session_.moves()) {
    if (state.moves) tellOfNewRules(state);
    const detail::SharedMoves moves = session_.moves() == session_.level().moves
                                          ? session_.parts().opening
                                          : std::make_shared<std::vector<Move>>(session_.moves());
    state.timeline = std::make_shared<TimelineMap>(moves, steadyPulse);
    state.moves = moves;
  }
  movesRevision_ = session_.revision();
}

void Reporter::updateGoals(WorldState& state) {
  if (state.attempt) {
    goalsText_.reset();
  } else if (goalsText_ != state.level.text) {
    state.goals = std::make_shared<std::vector<ShownGoal>>(
        draftGoalsOf(session_.level().puzzle.value_or(Puzzle{}), session_.grid(), steadyPulse));
    goalsText_ = state.level.text;
  }
}

PlayReport Reporter::report() {
  WorldState& state = watched_.state;
  const bool changed =
      movesRevision_ != session_.revision() || state.level.world != session_.parts().world;
  if (changed) {
    state.materialsPlayed = watched_.materialsPlayed();
    state.materialsNamed = watched_.materialsNamed();
  }
  state.materialsPlayed |= session_.timeline().simulation().ledger().materials;
  updateMoves(state);
  watched_.forgetCutShortIfLeft();
  if (state.lesson && state.lesson->revision != session_.revision()) state.lesson.reset();
  state.level = session_.parts();
  state.position = session_.position();
  state.reached = session_.reached();
  state.source = session_.source();
  state.notes = session_.notes();
  state.view = pacer_.view();
  state.view.editing = state.editing();
  // A save needs no note of a waiting clock, except at the start: from anywhere else it opens so.
  state.view.paused = !state.editing() && (play_.clock() == Clock::Paused ||
                                           (!play_.playing() && state.position == Position{}));
  state.hasDeferredPlay = watched_.deferred != nullptr;
  state.canUndo = session_.canUndo();
  state.canRedo = session_.canRedo();
  state.paused = !watched_.running();
  state.finished = pacer_.finished();
  state.moving = state.opened && !state.paused && !state.finished;
  state.pieces = session_.rulesOfAnAct().pieces();
  state.shown = pacer_.shown();
  state.gestureUnderWay = play_.gesture() == GestureState::StrokeOrSticks;
  state.settling = pacer_.settling();
  state.atRest = watched_.atRest();
  judge_.report(state);
  updateGoals(state);
  return {state, pacer_.takeUpdate(), std::exchange(notices_, {})};
}

}  // namespace scree

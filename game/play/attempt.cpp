#include "game/play/attempt.hpp"

#include "game/store/puzzle_key.hpp"

namespace scree {

Attempt::Attempt(const Session& session, const Pulse& pulse)
    : level_(session.parts()), key_(puzzleKey(session.level())), referee_(session.level(), pulse) {
  referee_.mark(start_);
  report();
}

Position Attempt::nextOpening(const Session& session) const {
  const Position at = session.position();
  const Count next = std::max<Count>(std::ssize(*level_.opening), at.move + (at.part > 0 ? 1 : 0));
  return std::min(session.end(), Position{next, 0});
}

std::span<const Move> Attempt::actionsIn(const Session& session) const {
  const auto played =
      std::span(session.moves()).first(static_cast<std::size_t>(nextOpening(session).move));
  const auto actions = played.subspan(std::min(played.size(), level_.opening->size()));
  // A save can hold any number of moves, and one past the budget is as bad as a million.
  return actions.first(std::min<std::size_t>(actions.size(), maxActions + 1));
}

bool Attempt::isUpWith(const Session& session) const {
  return isOf(session) && std::ranges::equal(actionsIn(session), actions_);
}

void Attempt::follow(const Session& session) {
  if (isUpWith(session)) return;
  const std::span<const Move> actions = actionsIn(session);
  if (std::ranges::mismatch(actions_, actions).in1 != actions_.end()) referee_.goBack(start_);
  actions_.assign(actions.begin(), actions.end());
  // Moves outside the budget win nothing.
  for (const Move& action : actions.subspan(static_cast<std::size_t>(referee_.spent()))) {
    if (referee_.objection(action)) break;
    referee_.play(action);
  }
  report();
}

void Attempt::report() {
  const bool allCount = !actions_.empty() && referee_.spent() == std::ssize(actions_);
  state_ = std::make_shared<AttemptState>(AttemptState{
      .key = key_,
      .budget = referee_.puzzle().budget,
      .actions = {actions_.begin(), actions_.begin() + referee_.spent()},
      .allowsLeft = referee_.allows(Side::Left),
      .allowsRight = referee_.allows(Side::Right),
      .won = allCount && referee_.won(),
      .spoiled = referee_.spoiled(),
      .sticksLeft = {referee_.sticksLeft({}), referee_.sticksLeft({.height{}, .burning = true}),
                     referee_.sticksLeft({.height{}, .blast = 1})}});
  goals_ = std::make_shared<std::vector<ShownGoal>>(
      goalsOf(referee_, goals_ ? *goals_ : std::vector<ShownGoal>()));
}

}  // namespace scree

#include "game/play/attempt.hpp"

#include <fmt/format.h>

#include "engine/formats/text.hpp"
#include "game/store/records.hpp"

namespace scree {
namespace {

std::string adviceFor(const std::optional<Hint>& hint) {
  if (!hint) return "No way to win was found";
  if (!hint->next) {
    return fmt::format("{} Undo {}.",
                       hint->proven ? "There is no win from here." : "No win was found from here.",
                       counted(hint->undo, "action"));
  }
  if (const auto* const stick = std::get_if<Stick>(&*hint->next)) {
    return fmt::format("Throw from the {}, along the gold line",
                       stick->side == Side::Left ? "left" : "right");
  }
  return "Pour at the gold ring";
}

}  // namespace

Attempt::Attempt(const Level& level) : level_(level), key_(puzzleKey(level)), referee_(level) {
  referee_.mark(start_);
}

bool Attempt::isOf(const Level& level) const { return level == level_; }

Position Attempt::nextOpening(const Session& session) const {
  const Position at = session.position();
  return std::min(session.end(),
                  Position{std::max(std::ssize(level_.moves), at.move + (at.part > 0 ? 1 : 0)), 0});
}

void Attempt::follow(const Session& session) {
  const auto played =
      std::span(session.moves()).first(static_cast<std::size_t>(nextOpening(session).move));
  const auto actions = played.subspan(std::min(played.size(), level_.moves.size()));
  if (std::ranges::equal(actions, actions_)) return;
  search_.cancel();
  hint_.reset();
  if (std::ranges::mismatch(actions_, actions).in1 != actions_.end()) referee_.goBack(start_);
  actions_.assign(actions.begin(), actions.end());
  // A save can hold any moves at all; those outside the budget win nothing.
  for (const Move& action : actions.subspan(static_cast<std::size_t>(referee_.spent()))) {
    if (referee_.objection(action)) break;
    referee_.play(action);
  }
  won_ = !actions.empty() && referee_.spent() == std::ssize(actions) && referee_.won();
}

void Attempt::askForHint() {
  if (won_ || thinking()) return;
  const std::vector<Move> legal(actions_.begin(), actions_.begin() + referee_.spent());
  search_.start([this, legal](const Pulse& pulse) {
    constexpr double patience = 6;
    const auto outOfTime = [&pulse, watch = Stopwatch()] {
      pulse();
      return watch.seconds() > patience;
    };
    return findHint(level_, legal, {std::size_t{256} << 20, outOfTime});
  });
}

void Attempt::collectHint(Notices& notices) {
  if (!search_.ready()) return;
  const std::optional<Hint> hint = search_.take();
  if (hint) hint_ = hint->next;
  notices.tell(adviceFor(hint));
}

}  // namespace scree

#include "game/play/frames/hints.hpp"

#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "engine/puzzle/solver.hpp"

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

Point targetOfHint(const Move& hint, const Grid& grid) {
  const auto* const stick = std::get_if<Stick>(&hint);
  return stick != nullptr ? stopOf(*stick, grid) : std::get<Pour>(hint).source(0);
}

void Hints::ask(const WorldState& state) {
  if (!state.attempt || state.attempt->won || thinking()) return;
  askedAt_ = state.attempt;
  search_.start([level = state.level, attempt = state.attempt](const Pulse& pulse) {
    constexpr double timeLimit = 6;
    return findHint(level.assemble(pulse), attempt->actions,
                    {std::size_t{256} << 20, deadline(timeLimit, pulse)});
  });
}

void Hints::update(const WorldState& state, Notices& notices) {
  if (state.attempt != askedAt_) {
    search_.drop();
    move_.reset();
  }
  if (!search_.ready()) return;
  notices.reportFailureOf([&] {
    const std::optional<Hint> hint = search_.take();
    if (hint) move_ = hint->next;
    isNews_ = true;
    notices.tell(adviceFor(hint));
  });
}

}  // namespace scree

#include "game/play/frames/hints.hpp"

#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "engine/puzzle/ink.hpp"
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
  return std::holds_alternative<Pour>(*hint->next) ? "Pour at the gold ring"
                                                   : "Draw along the gold line";
}

/// The first stroke of `solution` that the player has not drawn for the most part; or all of them.
Paint nextStrokeOf(const Paint& solution, const AttemptState& attempt) {
  const Inking drawn = inkingOf(attempt.drawing(), *attempt.board, attempt.budget);
  for (const AnyShape& stroke : solution.shapes) {
    const Inking wanted = inkingOf({{stroke}}, *attempt.board, attempt.budget);
    const auto isDrawn = [&](const auto& cell) { return drawn.cells.contains(cell.first); };
    if (2 * std::ranges::count_if(wanted.cells, isDrawn) < wanted.ink()) return {{stroke}};
  }
  return solution;
}

}  // namespace

Point targetOfHint(const Move& hint, const Grid& grid) {
  if (const auto* const drawing = std::get_if<Paint>(&hint)) {
    const auto& stroke = std::get<Shape>(drawing->shapes.front());
    return grid.pointOf(spansOf({stroke.material, stroke.area}, grid).front().begin);
  }
  const auto* const stick = std::get_if<Stick>(&hint);
  return stick != nullptr ? stopOf(*stick, grid) : std::get<Pour>(hint).source(0);
}

void Hints::ask(const WorldState& state) {
  if (!state.attempt || (state.attempt->won && !state.isDrawnOn()) || thinking()) return;
  askedAt_ = state.attempt;
  search_.start([level = state.level, attempt = state.attempt](const Pulse& pulse) {
    constexpr double timeLimit = 6;
    std::optional<Hint> hint = findHint(level.assemble(pulse), attempt->actions,
                                        {std::size_t{256} << 20, deadline(timeLimit, pulse)});
    if (hint && hint->next && attempt->board)
      hint->next = nextStrokeOf(std::get<Paint>(*hint->next), *attempt);
    return hint;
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

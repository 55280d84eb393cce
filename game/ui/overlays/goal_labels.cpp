// Each goal's words beside its cells, so that no colour has to be matched; and what it would
// hold in the live ending.
#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "game/play/frames/game.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/ui/overlays/overlays.hpp"
#include "game/view/icons.hpp"

namespace scree {
namespace {

Box onScreen(const Ui& ui, const Game& game, const Rect& cells) {
  const Box box = game.world().camera.boxOf(cells);
  return {glm::vec2(box.low) * ui.canvasScale, glm::vec2(box.high) * ui.canvasScale};
}

Box boxOfHint(const Ui& ui, const Game& game, const Move& hint) {
  const Grid& grid = game.gridToActOn();
  const Point target = targetOfHint(hint, grid);
  const auto* const stick = std::get_if<Stick>(&hint);
  const Column from = stick == nullptr            ? target.column
                      : stick->side == Side::Left ? Column(1)
                                                  : Column(grid.size().width);
  return onScreen(ui, game, Rect::between({from, target.height}, target))
      .grown(static_cast<int>(ui.px(stick != nullptr ? 6 : 14)));
}

/// The nearest place round `goal` that is in view and not `taken`.
std::optional<Box> placeFor(const Ui& ui, const Box& goal, glm::ivec2 size,
                            const std::vector<Box>& taken) {
  const Box seen = goal.clipped(ui.clear);
  if (seen.empty()) return std::nullopt;
  const glm::ivec2 centred = (seen.low + seen.high - size) / 2;
  constexpr int rings = 6;
  for (int ring = 0; ring < rings; ++ring) {
    const int gap = static_cast<int>(ui.px(4)) + ring * (size.y + 1);
    for (const glm::ivec2 wanted :
         {glm::ivec2(centred.x, seen.low.y - gap - size.y),
          glm::ivec2(centred.x, seen.high.y + gap), glm::ivec2(seen.high.x + gap, centred.y),
          glm::ivec2(seen.low.x - gap - size.x, centred.y)}) {
      const glm::ivec2 corner(
          std::max(ui.clear.low.x, std::min(wanted.x, ui.clear.high.x - size.x)), wanted.y);
      const Box place{corner, corner + size};
      if (place.clipped(ui.clear) == place &&
          std::ranges::all_of(taken, [&](const Box& box) { return box.clipped(place).empty(); }))
        return place;
    }
  }
  return std::nullopt;
}

std::optional<GoalProgress> forecastFor(const Game& game, std::size_t goal) {
  const FinalState* const ending = game.world().ending.shown();
  return ending != nullptr && goal < ending->goals.size() ? ending->goals[goal] : std::nullopt;
}

}  // namespace

void drawGoalLabels(Ui& ui, const Game& game) {
  std::vector<Box> taken;
  // What is drawn comes down to a goal from above, and must not be hidden.
  for (const ShownGoal& shown :
       game.state().isDrawnOn() ? std::span(*game.state().goals) : std::span<const ShownGoal>()) {
    const Box goal = onScreen(ui, game, shown.goal.cells.front());
    taken.push_back({{goal.low.x, ui.clear.low.y}, {goal.high.x, goal.low.y}});
  }
  if (const std::optional<Move>& hint = game.world().hints.move())
    taken.push_back(ui.places["hinted"] = boxOfHint(ui, game, *hint));
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  const glm::vec2 padding(ui.px(5), ui.px(1));
  for (int number = 0; const ShownGoal& shown : *game.state().goals) {
    std::string caption = captionOf(shown.goal, game.state().materials());
    Colour colour = shown.judged ? colourOf(shown, game.stage()) : colourOf(shown.goal);
    if (const std::optional<GoalProgress> end =
            forecastFor(game, static_cast<std::size_t>(number))) {
      caption += fmt::format("  {} {}/{}", end->met() ? icon::check : icon::ending,
                             grouped(end->have), grouped(end->need));
      colour = end->met()                          ? palette::success
               : shown.goal.kind == GoalKind::Keep ? palette::refusal
                                                   : colourOf(shown.goal);
    }
    const glm::vec2 size = vec(ImGui::CalcTextSize(caption.c_str())) + 2.0F * padding;
    const std::optional<Box> place =
        placeFor(ui, onScreen(ui, game, shown.goal.cells.front()), size, taken);
    ++number;
    if (!place) continue;
    taken.push_back(ui.places["goal " + std::to_string(number)] = *place);
    world.AddRectFilled(im(place->low), im(place->high), ink(theme::panel, 170));
    world.AddText(im(glm::vec2(place->low) + padding), ink(colour), caption.c_str());
  }
}

}  // namespace scree

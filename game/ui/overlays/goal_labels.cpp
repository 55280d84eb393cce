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

/// What a label had better not hide: the goals, and the way down to them, where one draws.
std::vector<Box> boxesOfGoals(const Ui& ui, const Game& game) {
  constexpr std::size_t most = 200;
  std::vector<Box> boxes;
  for (const ShownGoal& shown : *game.state().goals) {
    for (const Rect& cells : std::span(shown.goal.cells)
                                 .first(std::min(shown.goal.cells.size(), most - boxes.size()))) {
      boxes.push_back(onScreen(ui, game, cells));
      if (game.state().isDrawnOn())
        boxes.back().low.y = std::min(boxes.back().low.y, ui.clear.low.y);
    }
  }
  return boxes;
}

}  // namespace

void drawGoalLabels(Ui& ui, const Game& game) {
  std::vector<Box> taken;
  if (const std::optional<Move>& hint = game.world().hints.move())
    taken.push_back(ui.places["hinted"] = boxOfHint(ui, game, *hint));
  const std::vector<Box> goals = boxesOfGoals(ui, game);
  const FinalState* const ending = game.world().ending.shown();
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  const glm::vec2 padding(ui.px(5), ui.px(1));
  for (std::size_t number = 0; const ShownGoal& shown : *game.state().goals) {
    std::string caption = captionOf(shown.goal, game.state().materials());
    Colour colour =
        shown.judged ? colourOf(shown.goal, shown.progressIn(game.stage())) : colourOf(shown.goal);
    if (const std::optional<GoalProgress> end =
            ending != nullptr ? ending->goal(number) : std::nullopt) {
      caption += fmt::format("  {} {}/{}", end->met() ? icon::check : icon::ending,
                             grouped(end->have), grouped(end->need));
      colour = colourOf(shown.goal, *end);
    }
    ++number;
    const glm::vec2 size = vec(ImGui::CalcTextSize(caption.c_str())) + 2.0F * padding;
    const Box goal = onScreen(ui, game, shown.goal.cells.front());
    std::vector<Box> all = taken;
    all.insert(all.end(), goals.begin(), goals.end());
    std::optional<Box> place = placeFor(ui, goal, size, all);
    if (!place) place = placeFor(ui, goal, size, taken);
    if (!place) continue;
    taken.push_back(ui.places["goal " + std::to_string(number)] = *place);
    world.AddRectFilled(im(place->low), im(place->high), ink(theme::panel, 215));
    world.AddText(im(glm::vec2(place->low) + padding), ink(colour), caption.c_str());
  }
}

}  // namespace scree

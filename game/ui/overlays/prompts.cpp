// The tutorial's prompts, each in a bubble that points at what to use.
#include <fmt/core.h>

#include "game/play/frames/tutorial.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/ui/overlays/overlays.hpp"

namespace scree {
namespace {

constexpr Colour bubbleInk = 0x241A04;

/// Above `target`, with its tail on it. With no `line`, it is low enough to leave the world clear.
/// Returns whether it has been pressed.
bool bubble(Ui& ui, glm::vec2 target, const std::string& heading, const std::string& line = "") {
  const float room = ui.screen.x - ui.px(44);
  ImGui::PushFont(ui.fonts.title());
  const glm::vec2 first = vec(ImGui::CalcTextSize(heading.c_str(), nullptr, false, room));
  ImGui::PopFont();
  const glm::vec2 second =
      line.empty() ? glm::vec2() : vec(ImGui::CalcTextSize(line.c_str(), nullptr, false, room));
  const glm::vec2 padding(ui.px(14), ui.px(line.empty() ? 2 : 9));
  const glm::vec2 size =
      glm::vec2(std::max(first.x, second.x), first.y + second.y + ui.px(2)) + 2.0F * padding;
  const float tail = ui.px(8);
  const glm::vec2 corner = glm::round(glm::vec2(
      std::max(ui.px(8), std::min(target.x - size.x / 2, ui.screen.x - size.x - ui.px(8))),
      target.y - tail - size.y));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ui.beginPanel(
      "prompt", corner, {}, size,
      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollbar);
  const bool pressed = ImGui::InvisibleButton("bubble", im(size));
  ui.remember("prompt");
  ImGui::End();
  ImGui::PopStyleVar(2);
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(im(corner), im(corner + size), ink(palette::gold), ui.px(8));
  list.AddTriangleFilled(im(target), im(target - glm::vec2(tail, tail + 1)),
                         im(target + glm::vec2(tail, -tail - 1)), ink(palette::gold));
  ImGui::PushFont(ui.fonts.title());
  list.AddText(nullptr, 0, im(corner + padding), ink(bubbleInk), heading.c_str(), nullptr, room);
  ImGui::PopFont();
  list.AddText(nullptr, 0, im(corner + padding + glm::vec2(0, first.y + ui.px(2))), ink(bubbleInk),
               line.c_str(), nullptr, room);
  return pressed;
}

/// The rows from which a stick would hit the thread, with arrows along its way.
void promptToCut(Ui& ui, const Game& game, const Rect& thread, Toolbox& toolbox) {
  const Box rows = game.world().camera.boxOf({{Column(1), thread.low.height}, thread.high});
  const glm::vec2 low = glm::vec2(rows.low) * ui.canvasScale;
  const glm::vec2 high = glm::vec2(rows.high) * ui.canvasScale;
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  world.AddRectFilled(im(low), im(high), ink(palette::gold, 34));
  const float middle = (low.y + high.y) / 2;
  constexpr int arrows = 5;
  for (int arrow = 1; arrow <= arrows; ++arrow) {
    const float x = low.x + (high.x - low.x) * static_cast<float>(arrow) / (arrows + 1);
    const std::array<ImVec2, 3> points{{{x - ui.px(8), middle - ui.px(11)},
                                        {x + ui.px(3), middle},
                                        {x - ui.px(8), middle + ui.px(11)}}};
    world.AddPolyline(points.data(), points.size(),
                      ink(palette::gold, static_cast<unsigned>(40 * arrow)), 0, ui.px(3));
  }
  if (!bubble(ui, {(low.x + high.x) / 2, low.y},
              ui.touched() ? "Touch here to cut the thread" : "Click here to cut the thread",
              ui.low ? "" : "A stick flies in from the side, and hits the first thing in its row."))
    return;
  toolbox.throwStick({Side::Left, thread.low.moved(0, thread.height() / 2).height});
}

glm::vec2 topOf(const Box& box, float across) {
  return {static_cast<float>(box.low.x) + across * static_cast<float>(box.size().x), box.low.y};
}

}  // namespace

void drawPrompt(Ui& ui, const Game& game, const Tutorial& tutorial, Toolbox& toolbox) {
  if (ui.panels.dialog != Dialog::None || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  switch (tutorial.prompt()) {
    case Tutorial::Prompt::Cut:
      if (toolbox.holds(ToolKind::Stick)) promptToCut(ui, game, tutorial.thread(), toolbox);
      break;
    case Tutorial::Prompt::Skip:
      if (bubble(ui, topOf(ui.places["skip"], 0.5F),
                 ui.narrow ? "Skip to the very same end"
                           : "This would take minutes. Skip to the very same end"))
        ui.run(Action::Skip);
      break;
    case Tutorial::Prompt::Rewind:
      bubble(ui, topOf(ui.places["timeline"], 0.97F), "Now drag time back");
      break;
    case Tutorial::Prompt::PlayOn:
      bubble(ui, topOf(ui.places["timeline"], 0.03F),
             fmt::format("Your turn: {} plays on, and {} draws walls",
                         ui.touched() ? icon::play : ui.key(Action::Pause),
                         ui.touched() ? icon::wall : ui.key(*commandFor(brushOf(Cell::Wall)))));
      break;
    case Tutorial::Prompt::None:
      break;
  }
}

}  // namespace scree

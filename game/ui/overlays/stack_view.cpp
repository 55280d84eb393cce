#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "engine/world/stick.hpp"
#include "game/play/worker/rock_lesson.hpp"
#include "game/playback/stage/stage.hpp"
#include "game/ui/overlays/overlays.hpp"

namespace scree {
namespace {

/// The newest, which are those that change.
constexpr std::size_t mostRows = 6;

std::string nameOf(Point cell) {
  return fmt::format("{}, {}", cell.column.value, cell.height.value);
}

/// Beside a cell of the world, to its right or its left.
void tag(Ui& ui, const Camera& camera, Point cell, const std::string& words, Colour colour,
         Side side = Side::Right) {
  const glm::vec2 size = vec(ImGui::CalcTextSize(words.c_str()));
  const float away = ui.px(10) + static_cast<float>(camera.zoom()) * ui.canvasScale / 2;
  const glm::vec2 place =
      glm::round(glm::vec2(camera.toPixel(centreOf(cell))) * ui.canvasScale +
                 glm::vec2(side == Side::Right ? away : -away - size.x, -size.y / 2));
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  world.AddRectFilled(im(place - glm::vec2(ui.px(3), 0)), im(place + size + glm::vec2(ui.px(3), 0)),
                      ink(theme::panel, 210));
  world.AddText(im(place), ink(colour), words.c_str());
}

void drawLesson(Ui& ui, const Camera& camera, const RockLesson& lesson) {
  const float width = ImGui::GetContentRegionAvail().x;
  std::string popped = "Popped none: none was buried";
  if (!lesson.popped.empty()) {
    popped = fmt::format("Popped {}, buried from {} on", lesson.popped.size(),
                         nameOf(lesson.popped.front()));
    tag(ui, camera, lesson.popped.front(), "popped", palette::refusal, Side::Left);
  }
  ui.text(popped, palette::refusal, width);
  ui.text(fmt::format("Resumed at {}, saving {}", nameOf(lesson.resumed),
                      counted(lesson.rowsSkipped, "step")),
          palette::gold, width);
  if (lesson.popped.empty() || lesson.resumed.height - lesson.popped.front().height > 1)
    tag(ui, camera, lesson.resumed, "resumed", palette::gold, Side::Left);
  ui.text(fmt::format("Pushed {}, and stopped at {}",
                      lesson.pushed.empty() ? "none" : std::to_string(lesson.pushed.size()),
                      nameOf(lesson.rest)),
          palette::mineral, width);
}

void drawRows(Ui& ui, const Camera& camera, const StackChain& chain, const RockLesson* lesson) {
  const std::size_t count = chain.links.size();
  const std::size_t first = count > mostRows ? count - mostRows + 1 : 0;
  if (first > 0) ui.text(counted(static_cast<Count>(first), "earlier one"), theme::dim);
  for (std::size_t number = 0; number < count; ++number) {
    const auto [from, owner] = chain.links[number];
    const bool pushed = lesson != nullptr && std::ranges::count(lesson->pushed, from) > 0;
    const Colour colour = pushed ? palette::mineral : theme::text;
    if (number == 0 || number >= first) tag(ui, camera, from, std::to_string(number + 1), colour);
    if (number < first) continue;
    const Point to = number + 1 < count ? chain.links[number + 1].checkpoint : chain.tip;
    const char* const way = to.column == from.column  ? "down"
                            : to.column < from.column ? "left"
                                                      : "right";
    std::string run = fmt::format("{} {}", way, grouped(from.height - to.height));
    if (owner != chain.column) run += fmt::format("  (in {}'s)", owner.value);
    ui.text(std::to_string(number + 1), colour);
    ImGui::SameLine(ui.px(42));
    ui.text(nameOf(from), colour);
    ImGui::SameLine(ui.px(126));
    ui.text(run, pushed ? colour : theme::dim);
  }
}

}  // namespace

void drawStack(Ui& ui, const Camera& camera, const StackChain& chain, const RockLesson* lesson) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Checkbox(fmt::format("The stack of column {}###stack", chain.column.value).c_str(),
                  &ui.panels.showsStack);
  ui.tooltip(
      "Each column remembers its last rock's path, as a checkpoint for each straight run. The next "
      "rock pops those that have filled, resumes from there, and pushes the runs that are new. A "
      "path that meets another column's goes on in that stack.");
  if (!ui.panels.showsStack) return;
  for (const auto& [glyph, name, colour] : {std::tuple(icon::ring, "checkpoint", theme::text),
                                            std::tuple(icon::line, "rock", palette::success),
                                            std::tuple(icon::line, "liquid", palette::keep)}) {
    if (colour != theme::text) ui.gap(10);
    ui.text(captioned(glyph, name), colour);
  }
  ui.command(Action::DropOneRock, ui.withKey("Drop one rock here", Action::DropOneRock),
             Look::Plain, palette::gold, -1);
  if (lesson != nullptr && lesson->source.column != chain.column) lesson = nullptr;
  // Of a fixed height, so that what follows keeps still as the cursor moves.
  ImGui::BeginChild("stack", {0, 9 * ImGui::GetTextLineHeightWithSpacing()}, false,
                    ImGuiWindowFlags_NoNav);
  if (chain.links.empty())
    ui.text("Empty: no rock has been poured in this column since the world last jumped.",
            theme::dim, width);
  drawRows(ui, camera, chain, lesson);
  if (lesson != nullptr) drawLesson(ui, camera, *lesson);
  ImGui::EndChild();
}

}  // namespace scree

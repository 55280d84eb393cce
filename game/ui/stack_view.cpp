#include "game/ui/stack_view.hpp"

#include <fmt/format.h>

#include "engine/formats/text.hpp"

namespace scree {
namespace {

/// The newest, which are those that change.
constexpr std::size_t mostRows = 6;

std::string nameOf(Point cell) {
  return fmt::format("{}, {}", cell.column.value, cell.height.value);
}

/// Beside a cell of the world, to its right or its left.
void tag(Ui& ui, Point cell, const std::string& words, Colour colour, Side side = Side::Right) {
  const Camera& camera = ui.workspace.camera();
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

void drawLesson(Ui& ui, const RockLesson& lesson) {
  const float width = ImGui::GetContentRegionAvail().x;
  std::string popped = "1. Popped nothing: no checkpoint was buried";
  if (!lesson.popped.empty()) {
    popped = fmt::format("1. Popped {} that had filled, from {}", lesson.popped.size(),
                         nameOf(lesson.popped.front()));
    tag(ui, lesson.popped.front(), "popped", palette::refusal, Side::Left);
  }
  ui.text(popped, palette::refusal, width);
  ui.text(fmt::format("2. Resumed at {}, past {} unwalked", nameOf(lesson.resumed),
                      counted(lesson.rowsSkipped, "row")),
          palette::gold, width);
  if (lesson.popped.empty() || lesson.resumed.height - lesson.popped.front().height > 1)
    tag(ui, lesson.resumed, "resumed", palette::gold, Side::Left);
  ui.text(fmt::format("3. Pushed {}, and stopped at {}",
                      lesson.pushed.empty() ? "nothing" : std::to_string(lesson.pushed.size()),
                      nameOf(lesson.rest)),
          palette::mineral, width);
}

}  // namespace

void StackView::read(const Simulation& simulation, Column column) {
  const CheckpointStack stack = simulation.pourPaths().stackOf(column);
  column_ = column;
  joins_ = stack.joins;
  rows_.clear();
  for (std::size_t number = 0; number < stack.checkpoints.size(); ++number) {
    const Point from = simulation.grid().pointOf(stack.checkpoints[number]);
    const Point to = simulation.grid().pointOf(
        number + 1 < stack.checkpoints.size() ? stack.checkpoints[number + 1] : stack.tip);
    const char* const verb = to.column == from.column  ? "falls"
                             : to.column < from.column ? "slides left"
                                                       : "slides right";
    rows_.push_back({from, from == to
                               ? "ends here"
                               : fmt::format("{} {}", verb, grouped(from.height - to.height))});
  }
}

void StackView::drawRows(Ui& ui, const RockLesson* lesson) const {
  const std::size_t first = rows_.size() > mostRows ? rows_.size() - mostRows + 1 : 0;
  if (first > 0) ui.text(counted(static_cast<Count>(first), "earlier one"), theme::dim);
  for (std::size_t number = 0; number < rows_.size(); ++number) {
    const Row& row = rows_[number];
    const bool pushed = lesson != nullptr && std::ranges::count(lesson->pushed, row.at) > 0;
    const Colour colour = pushed ? palette::mineral : theme::text;
    if (number == 0 || number >= first) tag(ui, row.at, std::to_string(number + 1), colour);
    if (number < first) continue;
    ui.text(std::to_string(number + 1), colour);
    ImGui::SameLine(ui.px(52));
    ui.text(nameOf(row.at), colour);
    ImGui::SameLine(ui.px(150));
    ui.text(row.run, pushed ? colour : theme::dim);
  }
  if (joins_)
    ui.text(fmt::format("Then it joins the stack of column {}", joins_->value), theme::dim);
}

void StackView::draw(Ui& ui) const {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Checkbox(fmt::format("The stack of column {}###stack", column_.value).c_str(),
                  &ui.workspace.panels.showsStack);
  ui.tooltip(
      "Each column remembers its last rock's path, as a checkpoint for each straight run. The next "
      "rock pops those that have filled, resumes from there, and pushes the runs that are new.");
  if (!ui.workspace.panels.showsStack) return;
  for (const auto& [glyph, name, colour] : {std::tuple(icon::ring, "checkpoint", theme::text),
                                            std::tuple(icon::line, "rock's path", palette::success),
                                            std::tuple(icon::line, "drop's way", palette::keep)}) {
    if (colour != theme::text) ui.gap(10);
    ui.text(captioned(glyph, name), colour);
  }
  ui.command(Action::DropOneRock,
             fmt::format("Drop one rock here ({})", ui.key(Action::DropOneRock)), Look::Plain,
             palette::gold, -1);
  const RockLesson* lesson = ui.workspace.state().lesson.get();
  if (lesson != nullptr && lesson->column != column_) lesson = nullptr;
  // Of a fixed height, so that what follows keeps still as the cursor moves.
  ImGui::BeginChild("stack", {0, 10 * ImGui::GetTextLineHeightWithSpacing()}, false,
                    ImGuiWindowFlags_NoNav);
  if (rows_.empty())
    ui.text("Empty: no rock has been poured in this column since the world last jumped.",
            theme::dim, width);
  drawRows(ui, lesson);
  if (lesson != nullptr) drawLesson(ui, *lesson);
  ImGui::EndChild();
}

}  // namespace scree

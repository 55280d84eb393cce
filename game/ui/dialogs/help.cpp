// The list of controls, from the table that binds them: to read, or to change.
#include "game/ui/dialogs/dialogs.hpp"

namespace scree {
namespace {

struct ControlLine {
  std::string_view group;
  std::string_view name;
  std::string keys;
  /// Set if the line can be clicked, to give it another key.
  const Command* command = nullptr;
};

void drawLine(Ui& ui, const ControlLine& line) {
  std::string_view& rebinding = ui.panels.rebinding;
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x - ui.px(16);
  const bool waits = line.command != nullptr && rebinding == line.command->id;
  if (line.command == nullptr) {
    ImGui::Dummy({width, ImGui::GetTextLineHeight()});
  } else if (ImGui::Selectable(("##" + line.command->id).c_str(), waits, 0, {width, 0})) {
    rebinding = line.command->id;
  }
  const std::string keys = waits ? "press a key…" : line.keys.empty() ? "none" : line.keys;
  const float keysWidth = ImGui::CalcTextSize(keys.c_str()).x;
  ui.label(corner, line.name, width - keysWidth - ui.px(4));
  ui.label(corner + glm::vec2(width - keysWidth, 0), keys, width,
           line.keys.empty() && !waits ? theme::dim : palette::gold);
}

void drawLines(Ui& ui, const std::vector<ControlLine>& lines) {
  const int columns =
      std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / ui.px(360)), 1, 3);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), 0});
  if (ImGui::BeginTable("controls", columns)) {
    std::string_view group;
    int column = 0;
    for (int number = 0; const ControlLine& line : lines) {
      if (line.group != group) {
        group = line.group;
        // A group goes in the column that its middle falls in.
        const auto middle = number + std::ranges::count(lines, group, &ControlLine::group) / 2;
        if (column <= middle * columns / std::ssize(lines)) {
          ImGui::TableNextColumn();
          ++column;
        }
        ImGui::Dummy({0, ui.px(4)});
        ui.text(group, palette::mineral);
      }
      drawLine(ui, line);
      ++number;
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace

void drawHelp(Ui& ui, const KeyChoices& choices) {
  std::vector<ControlLine> lines{{"Mouse", "Use the tool", "Left button"},
                                 {"Mouse", "Far side, or erase", "Right button"},
                                 {"Mouse", "Pan", "Middle or Ctrl+drag"},
                                 {"Mouse", "Zoom", "Wheel"},
                                 {"Mouse", "Pick up a material", "Middle click"}};
  if (ui.touched()) {
    lines = {{"Touch", "Use the tool", "One finger"},
             {"Touch", "Aim a stick or a bomb", "Hold, then lift"},
             {"Touch", "Keep the stick", "Lift over a panel"},
             {"Touch", "Zoom and pan", "Two fingers"},
             {"Touch", "What a button does", "Hold it"}};
  }
  for (const Command& command : commands()) {
    std::string keys = Keymap(choices).allLabels(command);
    if (!keys.empty()) lines.push_back({command.group, command.name, std::move(keys)});
  }
  ui.paragraph(
      "A stick flies in from the side and breaks the first mineral in its row; a heavy one takes a "
      "round bite. Pieces cut off from walls and the floor fall whole, and topple if they land off "
      "balance. Rocks slide off rocks, left first, and stop dead on walls. The toolbar's list "
      "tells of each "
      "material.");
  drawLines(ui, lines);
}

void drawKeys(Ui& ui, KeyChoices& choices) {
  if (ui.button("Restore the usual keys", choices.empty() ? Look::Disabled : Look::Plain))
    choices.clear();
  ui.gapBefore(700);
  ui.paragraph(
      "Click a line, and press its new key, with Ctrl or Shift if you like. Esc keeps the old "
      "one.");
  std::vector<ControlLine> lines;
  for (const Command& command : commands()) {
    if (command.action != Action::Back)
      lines.push_back({command.group, command.name, Keymap(choices).allLabels(command), &command});
  }
  drawLines(ui, lines);
}

}  // namespace scree

// The list of controls, from the table that binds them.
#include "game/ui/panels.hpp"

namespace scree {

void drawHelp(Ui& ui) {
  struct Line {
    std::string_view group;
    std::string_view name;
    std::string keys;
  };
  std::vector<Line> lines{{"Mouse", "Use the tool", "Left button"},
                          {"Mouse", "Far side, or erase", "Right button"},
                          {"Mouse", "Pan", "Middle or Ctrl+drag"},
                          {"Mouse", "Zoom", "Wheel"},
                          {"Mouse", "Pick up a material", "Middle click"}};
  for (const Command& command : commands()) {
    if (!command.chords.empty())
      lines.push_back({command.group, command.name, allKeyLabels(command)});
  }

  ui.text(
      "Sticks break minerals, and pieces cut off from walls and the floor fall whole. Rocks slide "
      "off rocks, left first, and stop dead on walls. More, on the toolbar, tells of each "
      "material.",
      theme::dim, ImGui::GetContentRegionAvail().x);
  const int columns =
      std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / ui.px(360)), 1, 3);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(2)});
  if (ImGui::BeginTable("controls", columns)) {
    std::string_view group;
    int column = 0;
    for (int number = 0; const Line& line : lines) {
      if (line.group != group) {
        group = line.group;
        // A group goes in the column that its middle falls in.
        const auto middle = number + std::ranges::count(lines, group, &Line::group) / 2;
        if (column <= middle * columns / std::ssize(lines)) {
          ImGui::TableNextColumn();
          ++column;
        }
        ImGui::Dummy({0, ui.px(4)});
        ui.text(group, palette::mineral);
      }
      const float right =
          ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - ui.px(24);
      ui.label({right - ImGui::CalcTextSize(line.keys.c_str()).x, ImGui::GetCursorScreenPos().y},
               line.keys, ui.px(300), palette::gold);
      ui.text(line.name);
      ++number;
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace scree

// Every material, each with a line on what it does.
#include "game/play/tools/toolbox.hpp"
#include "game/ui/bars/bars.hpp"

namespace scree {
namespace {

void drawEntry(Ui& ui, Toolbox& toolbox, const Tool& tool) {
  ImGui::PushID(&tool);
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 size = ui.narrow ? glm::vec2(ui.screen.x - ui.px(28), ui.px(42))
                                   : glm::vec2(ui.px(520), ui.px(ui.touched() ? 32 : 24));
  if (ImGui::Selectable("", &toolbox.tool() == &tool, 0, im(size))) toolbox.choose(tool);
  const Command* const command = commandFor(tool);
  ui.remember(command != nullptr ? command->id : "material " + std::string(tool.materialName));
  const auto at = [&](float across, float down = 3) {
    return corner + glm::vec2(ui.px(across), ui.px(down));
  };
  ui.label(at(6), tool.glyph, ui.px(24), mixed(tool.colour, theme::text, 50));
  ui.label(at(32), tool.label, ui.px(70));
  ui.label(ui.narrow ? at(6, 21) : at(104), tool.line, ui.narrow ? size.x : ui.px(372), theme::dim);
  if (command != nullptr) ui.label(at(480), ui.key(*command), ui.px(40), palette::gold);
  ImGui::PopID();
}

}  // namespace

void drawPalette(Ui& ui, Toolbox& toolbox, bool named) {
  const bool usable = toolbox.offers(toolOf(ToolKind::Brush));
  const bool holdsOne = toolbox.holds(ToolKind::Brush) && !toolbox.tool().onTheBar();
  const char* const face = holdsOne ? toolbox.tool().glyph : "More";
  const bool opens =
      ui.button((named      ? captioned(face, icon::palette)
                 : holdsOne ? face
                            : icon::palette) +
                    std::string("###palette"),
                usable ? chosenIf(holdsOne) : Look::Disabled,
                holdsOne ? mixed(toolbox.tool().colour, theme::text, 70) : theme::text,
                ui.px(named ? 70 : 36));
  ui.remember("palette");
  ui.tooltip("All the materials", ui.key(Action::NextMaterial));
  if (!ui.beginMenu("palette", opens && usable, 240)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.px(2)});
  for (const Tool& tool : toolbox.tools()) {
    if (tool.kind == ToolKind::Brush) drawEntry(ui, toolbox, tool);
  }
  ImGui::PopStyleVar();
  ui.text("Pours and taps give the grain or liquid that was chosen last.", theme::dim,
          ui.screen.x - ui.px(28));
  ImGui::EndPopup();
}

}  // namespace scree

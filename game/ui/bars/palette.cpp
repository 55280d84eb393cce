// Every material by its name: the level's, and those that the player has made.
#include "game/play/tools/toolbox.hpp"
#include "game/play/workspace/material_shop.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/ui/widgets/material_chips.hpp"

namespace scree {
namespace {

/// Returns the line of the material that is pointed at, or else of the one in hand.
std::string drawMaterials(Ui& ui, Toolbox& toolbox, MaterialShop& shop, float width) {
  std::string line = toolbox.tool().line;
  ChipGrid grid(ui, width);
  const auto drawTool = [&](const Tool& tool) {
    const Command* const command = commandFor(tool);
    if (grid.chip(tool.glyph, tool.colour, tool.label, &toolbox.tool() == &tool,
                  command != nullptr ? ui.key(*command) : "")) {
      toolbox.choose(tool);
      ImGui::CloseCurrentPopup();
    }
    ui.remember(command != nullptr ? command->id : "material " + std::string(tool.materialName));
    if (ImGui::IsItemHovered()) line = tool.line;
  };
  // The game's heart comes first.
  constexpr std::array first{defaultGrain, Cell::Mineral, Cell::Wall, Cell::Empty};
  for (const Cell material : first) drawTool(brushOf(material, toolbox.tools()));
  drawTool(*std::ranges::find_if(toolbox.tools(), &Tool::lights));

  const MaterialTable& bench = shop.bench().table();
  grid.groups(bench, [&](const MaterialLook& look) {
    if (std::ranges::count(first, look.cell) > 0) return;
    if (toolbox.materials().has(look.cell)) return drawTool(brushOf(look.cell, toolbox.tools()));
    if (grid.chip(look.glyph, look.colour, look.label)) {
      shop.takeUp(look.cell);
      ImGui::CloseCurrentPopup();
    }
    ui.remember("material " + bench[look.cell].name);
    if (ImGui::IsItemHovered()) line = look.line;
  });
  return line;
}

}  // namespace

void drawPalette(Ui& ui, Toolbox& toolbox, MaterialShop& shop, bool named) {
  const bool usable = toolbox.offers(toolOf(ToolKind::Brush));
  const bool holdsOne = toolbox.holds(ToolKind::Brush) && !toolbox.tool().onTheBar();
  const char* const face = holdsOne ? toolbox.tool().glyph : "More";
  const bool opens =
      ui.button((named || (holdsOne && !ui.narrow) ? captioned(face, icon::palette)
                 : holdsOne                        ? face
                                                   : icon::palette) +
                    std::string("###palette"),
                usable ? chosenIf(holdsOne) : Look::Disabled,
                holdsOne ? mixed(toolbox.tool().colour, theme::text, 70) : theme::text,
                ui.px(named       ? 70.0F
                      : ui.narrow ? 36.0F
                                  : 50.0F));
  ui.remember("palette");
  ui.tooltip("All the materials", ui.key(Action::NextMaterial));
  if (!ui.beginMenu("palette", opens && usable, ui.low ? 620.0F : 360.0F)) return;
  const float width = ChipGrid::widthOfAMenu(ui);
  const std::string line = drawMaterials(ui, toolbox, shop, width);
  ImGui::Spacing();
  ui.command(Action::MakeMaterial, captioned(icon::plus, "Make your own"), Look::Plain,
             palette::gold);
  ui.gap(4);
  ui.command(Action::Book, captioned(icon::book, "Reaction book"), Look::Plain);
  if (ui.panels.dialog != Dialog::None) ImGui::CloseCurrentPopup();
  // On one line, so that the menu keeps its height under the mouse.
  ui.label(vec(ImGui::GetCursorScreenPos()),
           line.empty() ? "Pours and taps give the grain or liquid that was chosen last." : line,
           width, theme::dim);
  ImGui::Dummy({width, ImGui::GetTextLineHeight()});
  ImGui::EndPopup();
}

}  // namespace scree

#include "game/play/tools/tools.hpp"

namespace scree {

std::vector<Tool> toolsFor(const MaterialTable& materials) {
  using enum ToolKind;
  std::vector<Tool> rows{
      {Stick, "Stick", "Throw sticks", '1', icon::stick, palette::light, Tool::Plays},
      {Pour, "Pour", "Pour a stream while held", '2', icon::pour, palette::rock, Tool::Plays},
      {Blast, "Bomb", "Set off a bomb at the cursor", 'z', icon::bomb, palette::light, Tool::Plays},
      {Goal, "Goal", "Add cells to a goal", 0, icon::goal, palette::gold, Tool::Authors},
      {Spout, "Spouts", "Place spouts", 0, icon::pour, palette::gold, Tool::Authors},
      {ToolKind::Region, "Regions", "Mark where the player may draw", 0, icon::rectangle,
       palette::ink, Tool::Authors},
      {ToolKind::Pen, "Pen", "Draw with ink", 0, icon::edit, palette::ink}};
  for (const MaterialLook& look : looksOf(materials).all())
    rows.push_back({Brush, look.label, look.command, look.key, look.glyph, look.colour, 0,
                    look.cell, look.line, materials[look.cell].name});
  rows.push_back({Brush, "Fire", "Set fire", 0, icon::fire, 0xFFA030, Tool::Lights, Cell::Empty,
                  "Spreads through dry fuel, and its flames leap small gaps"});
  rows.push_back({ToolKind::Tap, "Tap", "Place taps, which pour on by themselves", '7', icon::tap,
                  palette::rock, Tool::Plays});
  rows.push_back({Select, "Select", "Select, to move or copy", 'v', icon::select, palette::light});
  return rows;
}

std::span<const Tool> builtInTools() {
  static const std::vector<Tool> table = toolsFor(builtInMaterials());
  return table;
}

const Tool& toolOf(ToolKind kind, std::span<const Tool> tools) {
  return *std::ranges::find(tools, kind, &Tool::kind);
}

const Tool& brushOf(Cell material, std::span<const Tool> tools) {
  return *std::ranges::find_if(tools, [&](const Tool& tool) {
    return tool.kind == ToolKind::Brush && tool.material == material;
  });
}

}  // namespace scree

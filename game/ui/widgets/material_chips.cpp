#include "game/ui/widgets/material_chips.hpp"

#include "engine/world/own_materials.hpp"

namespace scree {
namespace {

constexpr float gapBetweenChips = 4;

}  // namespace

bool drawChip(Ui& ui, const char* glyph, Colour colour, std::string_view name, float width,
              Look look, std::string_view key) {
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const bool pressed = ui.button("##chip", look, theme::text, width);
  const auto at = [&](float across) {
    return corner + glm::vec2(across, ImGui::GetStyle().FramePadding.y);
  };
  const float forTheKey = key.empty() ? 0 : ui.measure(key).x + ui.px(6);
  // A material's own colour may be too dark to read.
  ui.label(at(ui.px(7)), glyph, ui.px(24), mixed(colour, theme::text, 50));
  ui.label(at(ui.px(29)), name, width - ui.px(32) - forTheKey);
  if (!key.empty()) ui.label(at(width - forTheKey), key, forTheKey, palette::gold);
  return pressed;
}

ChipGrid::ChipGrid(Ui& ui, float width)
    : ui_(ui),
      columns_(std::max(1, static_cast<int>(width / ui.px(112)))),
      widthOfAChip_(std::floor((width + ui.px(gapBetweenChips)) / static_cast<float>(columns_)) -
                    ui.px(gapBetweenChips)) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(gapBetweenChips), ui.px(gapBetweenChips)});
}

ChipGrid::~ChipGrid() { ImGui::PopStyleVar(); }

bool ChipGrid::chip(const char* glyph, Colour colour, std::string_view name, bool chosen,
                    std::string_view key) {
  if (heading_ != nullptr) ui_.text(std::exchange(heading_, nullptr), theme::dim);
  if (inRow_++ % columns_ != 0) ImGui::SameLine();
  ImGui::PushID(drawn_++);
  const bool pressed =
      drawChip(ui_, glyph, colour, name, widthOfAChip_, chosen ? Look::Chosen : Look::Plain, key);
  ImGui::PopID();
  return pressed;
}

void ChipGrid::groups(const MaterialTable& materials,
                      const std::function<void(const MaterialLook&)>& draw) {
  using enum MaterialClass;
  const std::vector<MaterialLook>& all = looksOf(materials).all();
  for (const auto& [kind, heading] : {std::pair(Grain, "Grains"), std::pair(Rigid, "Pieces"),
                                      std::pair(Open, "Liquids"), std::pair(Fixed, "Fixed")}) {
    beginGroup(heading);
    for (const MaterialLook& look : all) {
      if (classOf(look.cell) == kind && look.cell != Cell::Empty && !isOwn(look.cell, materials))
        draw(look);
    }
  }
  beginGroup("Made up");
  for (const MaterialLook& look : all) {
    if (isOwn(look.cell, materials)) draw(look);
  }
}

std::optional<Cell> ChipGrid::choose(const MaterialTable& materials,
                                     const std::function<bool(Cell)>& offered, Cell chosen) {
  std::optional<Cell> pressed;
  groups(materials, [&](const MaterialLook& look) {
    if (!offered(look.cell)) return;
    if (chip(look.glyph, look.colour, look.label, look.cell == chosen)) pressed = look.cell;
    ui_.remember("choose " + materials[look.cell].name);
  });
  return pressed;
}

}  // namespace scree

// The settings of the tool in hand, within the toolbar.
#include <glm/gtc/type_ptr.hpp>

#include "game/play/tools/toolbox.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/ui/widgets/material_chips.hpp"

namespace scree {
namespace {

void slider(Ui& ui, const char* id, int& value, int most, const char* format, float width) {
  ui.gap(4);
  ImGui::SetNextItemWidth(ui.px(width));
  ImGui::SliderInt(id, &value, 1, std::max(2, most), format,
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
}

std::string sizeKeys(const Ui& ui) {
  return ui.key(Action::Smaller) + "  " + ui.key(Action::Larger);
}

void drawSticks(Ui& ui, Toolbox& toolbox, const WorldState& state) {
  constexpr std::array<std::pair<const char*, const char*>, stickKinds> kinds{
      {{icon::stick, "Plain: breaks the first mineral or wood in its row"},
       {icon::fire, "Torch: lights what it hits, and stops at liquids"},
       {icon::bomb, "Bomb: blasts mineral to rock, and lights what burns"},
       {icon::heavy, "Heavy: takes a round bite, and cuts a thick thread at one throw"}}};
  for (std::size_t number = 0; number < kinds.size(); ++number) {
    const auto kind = static_cast<StickKind>(number);
    if (number > 0) ui.gap(2);
    const bool chosen = toolbox.holds(ToolKind::Stick) && toolbox.stickKind == kind;
    const Look look = toolbox.offers(kind) ? chosenIf(chosen) : Look::Disabled;
    if (ui.button(std::string(kinds[number].first) + "##kind", look) && toolbox.offers(kind)) {
      toolbox.stickKind = kind;
      toolbox.choose(toolOf(ToolKind::Stick));
    }
    ui.remember("stick " + std::to_string(number + 1));
    ui.tooltip(kinds[number].second, ui.key(Action::NextStick));
  }
  if (state.attempt) return;
  ui.gap(2);
  ui.command(*commandFor(toolOf(ToolKind::Blast)), captioned(icon::bomb, icon::follow),
             chosenIf(toolbox.holds(ToolKind::Blast)));
  if (toolbox.holdsABomb()) {
    slider(ui, "##radius", toolbox.bombRadius, maxBrushSize, "radius %d", 90);
    ui.tooltip("The size of the blast", sizeKeys(ui));
  } else if (toolbox.stickKind == StickKind::Heavy) {
    slider(ui, "##bite", toolbox.biteSize, maxBite, "bite %d", 90);
    ui.tooltip("How many cells across the bite is", sizeKeys(ui));
  }
}

/// A button of one colour; or, with no dye, in stripes of the material's own.
bool swatch(Ui& ui, const char* id, const MaterialLook& look, Dye dye, glm::vec2 size) {
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const bool pressed = ImGui::Button((std::string("##") + id).c_str(), im(size));
  const std::array<Colour, 9>& hues = look.hues;
  const auto stripes =
      dye != Dye::None ? 1
                       : std::min<std::ptrdiff_t>(4, std::ranges::find(hues, 0U) - hues.begin());
  const glm::vec2 inner = size - 2 * ui.px(4);
  for (std::ptrdiff_t stripe = 0; stripe < stripes; ++stripe) {
    const auto down = [&](std::ptrdiff_t part) {
      return std::round(inner.y * static_cast<float>(part) / static_cast<float>(stripes));
    };
    ImGui::GetWindowDrawList()->AddRectFilled(
        im(corner + ui.px(4) + glm::vec2(0, down(stripe))),
        im(corner + ui.px(4) + glm::vec2(inner.x, down(stripe + 1))),
        ink(dye != Dye::None ? rgbOf(dye) : hues.at(static_cast<std::size_t>(stripe))));
  }
  return pressed;
}

void drawPicker(Toolbox& toolbox, Cell material, float width) {
  // The picker keeps all 24 bits. With only a dye's 16, its marks would jump as they are dragged.
  ImGuiStorage& kept = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID("colour");
  auto colour = static_cast<Colour>(kept.GetInt(id));
  if (dyeOf(colour) != toolbox.dyeFor(material))
    colour = toolbox.looks().colourOf(material, toolbox.dyeFor(material));
  glm::vec3 channels = glm::vec3(channelsOf(colour)) / 255.0F;
  ImGui::SetNextItemWidth(width);
  if (!ImGui::ColorPicker3("##picker", glm::value_ptr(channels),
                           ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                               ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions))
    return;
  const glm::ivec3 picked = glm::round(glm::clamp(channels, 0.0F, 1.0F) * 255.0F);
  kept.SetInt(id, picked.x << 16 | picked.y << 8 | picked.z);
  toolbox.setDye(material, dyeOf(static_cast<Colour>(kept.GetInt(id))));
}

void drawColour(Ui& ui, Toolbox& toolbox) {
  const std::optional<Cell> material = toolbox.dyeable();
  if (!material) return;
  const MaterialLook& look = toolbox.looks()[*material];
  const glm::vec2 size(ui.px(32), ImGui::GetFrameHeight());
  ui.gap(4);
  const bool opens = swatch(ui, "colour", look, toolbox.dyeFor(*material), size);
  ui.tooltip("Colour", ui.key(Action::NextColour));
  if (!ui.beginMenu("colours", opens)) return;
  const auto choose = [&](Dye dye) {
    toolbox.setDye(*material, dye);
    ImGui::CloseCurrentPopup();
  };
  if (swatch(ui, "own", look, Dye::None, size)) choose(Dye::None);
  ui.gap(8);
  ui.text(isGrain(*material) ? "Strata, which drift as you pour" : "Its own colours");
  constexpr std::size_t inARow = 8;
  for (std::size_t number = 0; number < palette::dyes.size(); ++number) {
    if (number % inARow != 0) ui.gap(2);
    const Dye dye = dyeOf(palette::dyes[number]);
    if (swatch(ui, std::to_string(number).c_str(), look, dye, size)) choose(dye);
  }
  drawPicker(toolbox, *material, inARow * size.x + (inARow - 1) * ui.px(2));
  ImGui::EndPopup();
}

void drawStream(Ui& ui, Toolbox& toolbox, const WorldState& state) {
  const MaterialLook& chosen = toolbox.looks()[toolbox.poured()];
  const bool opens = ui.button(std::string(chosen.glyph) + "###poured", Look::Plain, chosen.colour);
  ui.tooltip(std::string(chosen.label) + ". Click to pour something else");
  if (ui.beginMenu("poured", opens, 70)) {
    if (const std::optional<Cell> other =
            ChipGrid(ui, std::min(ui.px(350), ChipGrid::widthOfAMenu(ui)))
                .choose(toolbox.materials(), canBePoured, chosen.cell)) {
      toolbox.setPoured(*other);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }
  drawColour(ui, toolbox);
  slider(ui, "##width", toolbox.pourWidth, state.size().width, "%d wide", 64);
  ui.tooltip("The width of the stream", sizeKeys(ui));
  toolbox.pourRate = std::min(toolbox.pourRate, toolbox.fastestRate());
  slider(ui, "##rate", toolbox.pourRate, toolbox.fastestRate(), "%d / s", 68);
  ui.tooltip("Grains or drops a second. A wider stream can give more.",
             ui.key(Action::SlowerPour) + "  " + ui.key(Action::FasterPour));
  if (!toolbox.holds(ToolKind::Tap)) return;

  // The slider's far end, one past all the cells of the world, is no limit.
  const int endless = static_cast<int>(state.size().cells()) + 1;
  int count = std::min(toolbox.tapCount, endless);
  slider(ui, "##count", count, endless, count == endless ? "until full" : "× %d", 70);
  ui.tooltip("How many a new tap gives. The line at the bottom says how many would fit.");
  toolbox.tapCount = count == endless ? maxCount : count;
}

void drawBrush(Ui& ui, Toolbox& toolbox) {
  constexpr std::array<std::pair<const char*, const char*>, brushForms> forms{
      {{icon::brush, "Brush"},
       {icon::rectangle, "Rectangle"},
       {icon::flood, "Flood fill"},
       {icon::line, "Line"},
       {icon::ring, "Circle"},
       {icon::disc, "Filled circle"}}};
  const auto [glyph, name] = forms.at(static_cast<std::size_t>(toolbox.form));
  const bool opens = ui.button(captioned(glyph, icon::palette) + "###form", Look::Plain);
  ui.tooltip(std::string(name) + ". Click for lines, circles and fills", ui.key(Action::NextForm));
  if (ui.beginMenu("forms", opens)) {
    for (std::size_t number = 0; number < forms.size(); ++number) {
      const auto form = static_cast<BrushForm>(number);
      if (ImGui::MenuItem(captioned(forms[number].first, forms[number].second).c_str(), nullptr,
                          form == toolbox.form))
        toolbox.form = form;
    }
    ImGui::Separator();
    const Command& overWalls = commandFor(Action::OverWalls);
    if (ImGui::MenuItem(overWalls.name, ui.key(overWalls).c_str(), toolbox.walls == Walls::Covered))
      ui.run(Action::OverWalls);
    ImGui::EndPopup();
  }
  drawColour(ui, toolbox);
  if (toolbox.tool().material != Cell::Empty) {
    ui.gap(2);
    ui.command(Action::Behind, icon::behind, chosenIf(toolbox.behind));
  }
  if (toolbox.form != BrushForm::Free && toolbox.form != BrushForm::Line &&
      toolbox.form != BrushForm::Ring)
    return;
  slider(ui, "##size", toolbox.brushSize, maxBrushSize, "size %d", 100);
  ui.tooltip("The size of the brush", sizeKeys(ui));
}

void drawSelecting(Ui& ui, Toolbox& toolbox) {
  ui.command(Action::SelectAll, icon::selectAll);
  ui.gap(2);
  const Look look = toolbox.selection.any() ? Look::Quiet : Look::Disabled;
  for (const auto& [action, glyph] :
       {std::pair(Action::Mirror, icon::mirror), std::pair(Action::Turn, icon::turn),
        std::pair(Action::Erase, icon::trash), std::pair(Action::KeepStamp, icon::stamp)}) {
    ui.command(action, glyph, look);
    ui.gap(2);
  }
  ui.command(Action::Stamps, "Stamps", Look::Plain);
}

void drawRemoving(Ui& ui) {
  bool& removes = ui.panels.fingerRemoves;
  if (ui.button(icon::trash, chosenIf(removes))) removes = !removes;
  ui.remember("remove");
  ui.tooltip("While this is on, a touch takes away");
  ui.gap(4);
}

}  // namespace

void drawToolOptions(Ui& ui, Toolbox& toolbox, const WorldState& state) {
  const bool streams = toolbox.holds(ToolKind::Pour) || toolbox.holds(ToolKind::Tap);
  if (streams && state.attempt) return;
  if (!ui.narrow) ui.gap(12);
  ImGui::PushID("options");
  if (ui.touched() && toolbox.tool().marks()) drawRemoving(ui);
  if (toolbox.tool().isAimed()) drawSticks(ui, toolbox, state);
  if (streams) drawStream(ui, toolbox, state);
  if (toolbox.holds(ToolKind::Brush)) drawBrush(ui, toolbox);
  if (toolbox.holds(ToolKind::Select)) drawSelecting(ui, toolbox);
  ImGui::PopID();
}

}  // namespace scree

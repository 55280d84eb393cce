// The bar along the top: levels, tools and their options, and the rest.
#include "game/ui/panels.hpp"

namespace scree {
namespace {

std::string captioned(const char* glyph, const char* name, bool roomy) {
  return roomy ? std::string(glyph) + "  " + name : glyph;
}

void drawMenu(Ui& ui) {
  if (ui.button(icon::menu, Look::Quiet)) ImGui::OpenPopup("menu");
  ui.tooltip("New, save and share");
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + ui.px(6)});
  if (!ImGui::BeginPopup("menu")) return;
  using enum Action;
  for (const Action action : {NewWorld, Levels, Clear, Save, SaveAs, ExportLevel, Copy, Paste,
                              Picture, Replay, Debug, Quit}) {
    if (action == Save || action == Copy || action == Debug) ImGui::Separator();
    if (ImGui::MenuItem(commandFor(action).name, keyLabel(action).c_str())) ui.run(action);
  }
  ImGui::EndPopup();
}

/// With less room, only the tools that play have their names.
void drawTools(Ui& ui, bool roomy, bool someRoom) {
  const Toolbox& toolbox = ui.workspace.toolbox;
  for (const Tool& tool : tools()) {
    if (!tool.onTheBar()) continue;
    if (tool.kind == ToolKind::Tap) {
      ui.gap(2);
      drawPalette(ui);
    }
    ui.gap(&tool == &tools().front() ? 18 : 2);
    // A material's own colour may be too dark to read.
    ui.command(commandFor(tool),
               captioned(tool.glyph, tool.label, roomy || (someRoom && tool.plays())),
               toolbox.offers(tool) ? chosenIf(&toolbox.tool() == &tool) : Look::Disabled,
               mixed(tool.colour, theme::text, 70));
  }
}

void slider(Ui& ui, const char* id, int& value, int most, const char* format, float width) {
  ImGui::SetNextItemWidth(ui.px(width));
  ImGui::SliderInt(id, &value, 1, std::max(2, most), format,
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
}

/// The slider's far end, one past all the cells of the world, is no limit.
void drawTapCount(Ui& ui) {
  int& count = ui.workspace.toolbox.tapCount;
  const int endless = static_cast<int>(ui.workspace.camera().world().cells()) + 1;
  int chosen = std::min(count, endless);
  ui.gap(4);
  slider(ui, "##count", chosen, endless, chosen == endless ? "until full" : "× %d", 76);
  ui.tooltip("How many a new tap gives. The line at the bottom says how many would fit.");
  count = chosen == endless ? maxCount : chosen;
}

void drawSticks(Ui& ui) {
  Toolbox& toolbox = ui.workspace.toolbox;
  constexpr std::array<std::pair<const char*, const char*>, 3> kinds{
      {{icon::stick, "Plain: breaks the first mineral or wood in its row"},
       {icon::fire, "Torch: lights what it hits, and stops at liquids"},
       {icon::bomb, "Bomb: blasts mineral to rock, and lights what burns"}}};
  for (std::size_t number = 0; number < kinds.size(); ++number) {
    const auto kind = static_cast<StickKind>(number);
    ui.gap(number == 0 ? 14 : 2);
    const Look look = toolbox.offers(kind) ? chosenIf(toolbox.stickKind == kind) : Look::Disabled;
    if (ui.button(std::string(kinds[number].first) + "##kind", look) && toolbox.offers(kind))
      toolbox.stickKind = kind;
    ui.tooltip(kinds[number].second, keyLabel(Action::NextStick));
  }
  if (toolbox.stickKind != StickKind::Bomb || ui.workspace.state().attempt) return;
  ui.gap(4);
  slider(ui, "##radius", toolbox.bombRadius, maxBrushSize, "radius %d", 100);
  ui.tooltip("The size of the blast", keyLabel(Action::Smaller) + "  " + keyLabel(Action::Larger));
}

void drawPoured(Ui& ui) {
  Toolbox& toolbox = ui.workspace.toolbox;
  const MaterialLook& chosen = lookOf(toolbox.poured());
  if (ui.button(std::string(chosen.glyph) + "###poured", Look::Plain, chosen.colour))
    ImGui::OpenPopup("poured");
  ui.tooltip(std::string(chosen.label) + ". Click to pour something else");
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + ui.px(6)});
  if (!ImGui::BeginPopup("poured")) return;
  for (const MaterialLook& look : looks) {
    if (canBePoured(look.cell) &&
        ImGui::MenuItem(captioned(look.glyph, look.label, true).c_str(), nullptr, &look == &chosen))
      toolbox.setPoured(look.cell);
  }
  ImGui::EndPopup();
}

void drawOptions(Ui& ui) {
  Toolbox& toolbox = ui.workspace.toolbox;
  if (toolbox.holds(ToolKind::Stick)) drawSticks(ui);
  const auto keys = [](Action less, Action more) { return keyLabel(less) + "  " + keyLabel(more); };
  if ((toolbox.holds(ToolKind::Pour) || toolbox.holds(ToolKind::Tap)) &&
      ui.workspace.state().attempt.get() == nullptr) {
    ui.gap();
    drawPoured(ui);
    ui.gap(4);
    slider(ui, "##width", toolbox.pourWidth, ui.workspace.camera().world().width, "%d wide", 66);
    ui.tooltip("The width of the stream", keys(Action::Smaller, Action::Larger));
    ui.gap(4);
    toolbox.pourRate = std::min(toolbox.pourRate, toolbox.fastestRate());
    slider(ui, "##rate", toolbox.pourRate, toolbox.fastestRate(), "%d / s", 70);
    ui.tooltip("Grains or drops a second. A wider stream can give more.",
               keys(Action::SlowerPour, Action::FasterPour));
  }
  if (toolbox.holds(ToolKind::Tap)) drawTapCount(ui);
  if (!toolbox.holds(ToolKind::Brush)) return;
  constexpr std::array<std::pair<const char*, const char*>, 3> forms{
      {{icon::brush, "Brush"}, {icon::rectangle, "Rectangle"}, {icon::flood, "Flood fill"}}};
  for (std::size_t form = 0; form < forms.size(); ++form) {
    ui.gap(form == 0 ? 14 : 2);
    if (ui.button(forms[form].first, chosenIf(toolbox.form == static_cast<BrushForm>(form))))
      toolbox.form = static_cast<BrushForm>(form);
    ui.tooltip(forms[form].second, keyLabel(Action::NextForm));
  }
  if (toolbox.form != BrushForm::Free) return;
  ui.gap(4);
  slider(ui, "##size", toolbox.brushSize, maxBrushSize, "size %d", 100);
  ui.tooltip("The size of the brush", keys(Action::Smaller, Action::Larger));
}

}  // namespace

void drawToolbar(Ui& ui) {
  const Workspace& workspace = ui.workspace;
  const bool roomy = ui.screen.x >= ui.px(1500);
  ui.beginBar("toolbar", true, 46);
  drawMenu(ui);
  ui.gap(4);
  const bool wide = ui.screen.x >= ui.px(1200);
  ui.command(Action::Levels, captioned(icon::levels, "Levels", wide), Look::Plain);
  ui.gap(4);
  ui.command(Action::Puzzles, captioned(icon::puzzle, "Puzzles", wide), Look::Plain, palette::gold);
  drawTools(ui, roomy, wide);
  drawOptions(ui);

  ImGui::SameLine(ui.screen.x - ui.px(roomy ? 238 : 202));
  ui.command(Action::Edit, captioned(icon::edit, "Edit", roomy),
             chosenIf(workspace.state().editing()), theme::text, ui.px(roomy ? 72 : 36));
  ui.gap(2);
  ui.command(Action::Preview, icon::eye, Look::Quiet,
             workspace.settings.preview ? palette::mineral : theme::faint);
  ui.gap(2);
  ui.command(Action::Mute, workspace.settings.muted ? icon::muted : icon::sound, Look::Quiet,
             workspace.settings.muted ? theme::faint : theme::text);
  ui.gap(2);
  ui.command(Action::Settings, icon::settings);
  ui.gap(2);
  ui.command(Action::Help, icon::help);
  ImGui::End();
}

}  // namespace scree

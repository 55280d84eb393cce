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

void drawTools(Ui& ui, bool roomy) {
  struct Entry {
    Tool tool;
    Action action;
    const char* glyph;
    const char* name;
    Colour colour;
  };
  constexpr std::array<Entry, 6> entries{{
      {Tool::Stick, Action::StickTool, icon::stick, "Stick", palette::light},
      {Tool::Pour, Action::PourTool, icon::pour, "Pour", palette::rock},
      {Tool::Wall, Action::WallTool, icon::wall, "Wall", 0xAEB5D2},
      {Tool::Mineral, Action::MineralTool, icon::mineral, "Mineral", palette::mineral},
      {Tool::Rock, Action::RockTool, icon::rock, "Rock", palette::rock},
      {Tool::Erase, Action::EraseTool, icon::erase, "Erase", 0xFF9C9C},
  }};
  const Attempt* const attempt = ui.desk.game.attempt();
  for (const Entry& entry : entries) {
    const bool allowed = attempt == nullptr ||
                         (entry.tool == Tool::Stick && attempt->budget().sides != Sides::None) ||
                         (entry.tool == Tool::Pour && attempt->budget().pour > 0);
    ui.gap(entry.tool == Tool::Stick ? 18 : 2);
    ui.command(entry.action, captioned(entry.glyph, entry.name, roomy),
               allowed ? chosenIf(ui.desk.hand.tool == entry.tool) : Look::Disabled, entry.colour);
  }
}

void slider(Ui& ui, const char* id, int& value, int most, const char* format, float width) {
  ImGui::SetNextItemWidth(ui.px(width));
  ImGui::SliderInt(id, &value, 1, std::max(2, most), format,
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
}

void drawOptions(Ui& ui) {
  Hand& hand = ui.desk.hand;
  const auto keys = [](Action less, Action more) { return keyLabel(less) + "  " + keyLabel(more); };
  if (hand.tool == Tool::Pour && ui.desk.game.attempt() == nullptr) {
    ui.gap();
    slider(ui, "##width", hand.pourWidth, ui.desk.camera.world().width, "%d wide", 84);
    ui.tooltip("The width of the pour", keys(Action::Smaller, Action::Larger));
    ui.gap(4);
    slider(ui, "##rate", hand.pourRate, Hand::fastestRate, "%d / s", 96);
    ui.tooltip("Rocks a second", keys(Action::SlowerPour, Action::FasterPour));
    ui.gap(4);
    ui.command(Action::BigPour, icon::hourglass, Look::Plain);
  }
  if (!hand.builds()) return;
  constexpr std::array<std::pair<const char*, const char*>, 3> forms{
      {{icon::brush, "Brush"}, {icon::rectangle, "Rectangle"}, {icon::flood, "Flood fill"}}};
  for (std::size_t form = 0; form < forms.size(); ++form) {
    ui.gap(form == 0 ? 14 : 2);
    if (ui.button(forms[form].first, chosenIf(hand.form == static_cast<BrushForm>(form))))
      hand.form = static_cast<BrushForm>(form);
    ui.tooltip(forms[form].second, keyLabel(Action::NextForm));
  }
  if (hand.form != BrushForm::Free) return;
  ui.gap(4);
  slider(ui, "##size", hand.brushSize, maxBrushSize, "size %d", 100);
  ui.tooltip("The size of the brush", keys(Action::Smaller, Action::Larger));
}

}  // namespace

void drawToolbar(Ui& ui) {
  const Desk& desk = ui.desk;
  const bool roomy = ui.screen.x >= ui.px(1260);
  ui.beginBar("toolbar", true, 46);
  drawMenu(ui);
  ui.gap(4);
  ui.command(Action::Levels, captioned(icon::levels, "Levels", roomy), Look::Plain);
  ui.gap(4);
  ui.command(Action::Puzzles, captioned(icon::puzzle, "Puzzles", roomy), Look::Plain,
             palette::gold);
  drawTools(ui, roomy);
  drawOptions(ui);

  ImGui::SameLine(ui.screen.x - ui.px(roomy ? 238 : 202));
  ui.command(Action::Edit, captioned(icon::edit, "Edit", roomy), chosenIf(desk.game.editing()),
             theme::text, ui.px(roomy ? 72 : 36));
  ui.gap(2);
  ui.command(Action::Preview, icon::eye, Look::Quiet,
             desk.settings.preview ? palette::mineral : theme::faint);
  ui.gap(2);
  ui.command(Action::Mute, desk.settings.muted ? icon::muted : icon::sound, Look::Quiet,
             desk.settings.muted ? theme::faint : theme::text);
  ui.gap(2);
  ui.command(Action::Settings, icon::settings);
  ui.gap(2);
  ui.command(Action::Help, icon::help);
  ImGui::End();
}

}  // namespace scree

// The bar along the top: levels, tools and their options, and the rest. It gives up names and
// buttons as the window narrows, and always leaves room for the widest options. On a phone, the
// tools and the options have a row each.
#include "game/play/tools/toolbox.hpp"
#include "game/store/settings.hpp"
#include "game/ui/bars/bars.hpp"

namespace scree {
namespace {

enum class Room : std::uint8_t { Cramped, Modest, Usual, Ample };

Room roomIn(const Ui& ui) {
  const float units = ui.screen.x / ui.scale;
  return units >= 1720   ? Room::Ample
         : units >= 1280 ? Room::Usual
         : units >= 1080 ? Room::Modest
                         : Room::Cramped;
}

std::string namedIf(bool named, const char* glyph, const char* name) {
  return named ? captioned(glyph, name) : glyph;
}

void drawMenu(Ui& ui) {
  const bool opens = ui.button(icon::menu, Look::Quiet);
  ui.remember("menu");
  ui.tooltip("New, save, share and settings");
  if (!ui.beginMenu("menu", opens)) return;
  using enum Action;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(ui.touched() ? 18 : 8)});
  for (const Action action :
       {NewWorld,    Levels,   Daily,       Book,        WorldSettings, MakeMaterial,
        Clear,       TurnOver, PaintEnding, SandPicture, Save,          SaveAs,
        ExportLevel, Copy,     CopyReplay,  Paste,       Picture,       Replay,
        Preview,     Mute,     Debug,       Settings,    Help,          Quit}) {
    if (action == PaintEnding || action == Save || action == Copy || action == Preview)
      ImGui::Separator();
    const auto command = std::ranges::find(commands(), action, &Command::action);
    if (command == commands().end()) continue;
    if (ImGui::MenuItem(command->name, ui.key(action).c_str())) ui.run(action);
    ui.remember(command->id);
  }
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

void drawTools(Ui& ui, Toolbox& toolbox, MaterialShop& shop, Room room) {
  for (const Tool& tool : toolbox.tools()) {
    const Command* const command = tool.onTheBar() ? commandFor(tool) : nullptr;
    if (command == nullptr) continue;
    if (tool.kind == ToolKind::Tap) {
      ui.gap(2);
      drawPalette(ui, toolbox, shop, room >= Room::Usual);
    }
    if (&tool != &toolbox.tools().front()) ui.gap(2);
    // A material's own colour may be too dark to read.
    ui.command(*command,
               namedIf(room == Room::Ample || (room == Room::Usual && tool.plays()), tool.glyph,
                       tool.label),
               toolbox.offers(tool) ? chosenIf(&toolbox.tool() == &tool && !toolbox.tracing)
                                    : Look::Disabled,
               mixed(tool.colour, theme::text, 70), ui.narrow ? ui.px(35) : 0);
  }
}

void drawRightEnd(Ui& ui, const WorldState& state, const Settings& settings, Room room) {
  const float width = room == Room::Ample ? 238.0F : room == Room::Cramped ? 46.0F : 164.0F;
  ui.gap(2);
  ImGui::SameLine(std::max(ImGui::GetCursorPosX(), ui.screen.x - ui.px(width)));
  ui.command(Action::Edit, namedIf(room == Room::Ample, icon::edit, "Edit"),
             chosenIf(state.editing()), theme::text, ui.px(room == Room::Ample ? 72 : 36));
  if (room == Room::Cramped) return;
  if (room == Room::Ample) {
    ui.gap(2);
    ui.command(Action::Preview, icon::eye, Look::Quiet,
               settings.preview ? palette::mineral : theme::faint);
  }
  ui.gap(2);
  ui.command(Action::Mute, settings.muted ? icon::muted : icon::sound, Look::Quiet,
             settings.muted ? theme::faint : theme::text);
  ui.gap(2);
  ui.command(Action::Settings, icon::settings);
  ui.gap(2);
  ui.command(Action::Help, icon::help);
}

void drawLeftEnd(Ui& ui, bool named) {
  drawMenu(ui);
  ui.gap(2);
  ui.command(Action::Levels, namedIf(named, icon::levels, "Levels"), Look::Plain);
  ui.gap(4);
  ui.command(Action::Puzzles, namedIf(named, icon::puzzle, "Puzzles"), Look::Plain, palette::gold);
}

}  // namespace

void drawToolbar(Ui& ui, Toolbox& toolbox, MaterialShop& shop, const Game& game,
                 const Settings& settings, Foresights on) {
  const WorldState& state = game.state();
  const Room room = roomIn(ui);
  const auto newRow = [&](const char* id) {
    ImGui::End();
    ui.beginBar(id, true, 40);
  };
  ui.beginBar("toolbar", true, 46);
  drawLeftEnd(ui, ui.narrow || room >= Room::Usual);
  if (ui.narrow) {
    ui.gap(4);
    drawForesights(ui, on);
    drawRightEnd(ui, state, settings, room);
  }
  ui.narrow ? newRow("tools") : ui.gap(12);
  state.isDrawnOn() ? drawNibs(ui, toolbox, room >= Room::Modest)
                    : drawTools(ui, toolbox, shop, room);
  if (ui.narrow) newRow("options");
  state.isDrawnOn() ? drawPenOptions(ui, toolbox, game) : drawToolOptions(ui, toolbox, state);
  if (!ui.narrow) drawRightEnd(ui, state, settings, room);
  ImGui::End();
  ui.places["toolbar"] = {{}, {ui.screen.x, ui.clear.low.y}};
}

}  // namespace scree

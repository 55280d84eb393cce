#include "game/ui/forms.hpp"

#include <fmt/format.h>

#include "engine/formats/text.hpp"

namespace scree {
namespace {

void field(const Ui& ui, const char* name, int& value) {
  ImGui::SetNextItemWidth(ui.px(170));
  ImGui::InputInt(name, &value);
}

/// The form's main button; or, if `check` throws, the reason why there is none.
template <class Check>
bool submit(Ui& ui, const std::string& caption, Check check) {
  try {
    check();
  } catch (const InputError& error) {
    ui.text(error.what(), 0xFFB0B0, ImGui::GetContentRegionAvail().x);
    return false;
  }
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const bool pressed = ui.button(caption + "###submit", Look::Bold);
  if (pressed) ui.workspace.panels.dialog = Dialog::None;
  return pressed;
}

}  // namespace

void NewWorldForm::draw(Ui& ui) {
  constexpr std::array terrains{"Blank", "Caves", "Towers", "Peg board"};
  ui.choice("terrain", terrain_, terrains);
  field(ui, "cells wide", size_.width);
  field(ui, "cells high", size_.height);
  if (terrain_ != 0) field(ui, "seed", seed_);
  if (submit(ui, "Create", [&] { checkedSize(size_.width, size_.height); })) {
    const char* const name = terrains.at(static_cast<std::size_t>(terrain_));
    ui.workspace.documents.create(terrain_ == 0 ? "New world" : fmt::format("{} {}", name, seed_),
                                  static_cast<Terrain>(terrain_), size_,
                                  static_cast<std::uint64_t>(seed_));
  }
  ui.text("To start from a picture, open a PNG: each pixel becomes the material nearest in colour.",
          theme::dim, ImGui::GetContentRegionAvail().x);
}

void BigPourForm::draw(Ui& ui) {
  const Size world = ui.workspace.camera().world();
  if (ImGui::IsWindowAppearing()) {
    first_ = (world.width + 1) / 2 - world.width / 16;
    last_ = (world.width + 1) / 2 + world.width / 16;
    // Under the roof, if there is one.
    const Grid& grid = ui.workspace.game.latestGrid();
    const auto openAt = [&](int column) { return grid[pointAt(column, height_)] == Cell::Empty; };
    for (height_ = world.height; height_ > 1 && !(openAt(first_) && openAt(last_));) --height_;
  }
  ImGui::SetNextItemWidth(ui.px(170));
  ImGui::InputScalar("rocks", ImGuiDataType_S64, &rocks_);
  field(ui, "first column", first_);
  field(ui, "last column", last_);
  field(ui, "height", height_);
  const Pour pour = Pour::across(Column(first_), Column(last_), Height(height_), rocks_);
  if (submit(ui, "Queue " + counted(rocks_, "rock"), [&] { validate(pour, world); })) {
    ui.workspace.game.postAimed([pour](Playthrough& play) { play.queue(pour); });
  }
  const char* const advice = rocks_ > world.cells() ? " Those that do not fit are blocked." : "";
  ui.text(fmt::format("Watch them fall, or press {} to skip.{}", keyLabel(Action::Skip), advice),
          theme::dim, ImGui::GetContentRegionAvail().x);
}

}  // namespace scree

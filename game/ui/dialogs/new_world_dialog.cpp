#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "game/play/workspace/documents.hpp"
#include "game/ui/dialogs/dialogs.hpp"
#include "game/ui/widgets/pieces_choice.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

void field(const Ui& ui, const char* name, int& value) {
  ImGui::SetNextItemWidth(ui.px(170));
  ImGui::InputInt(name, &value);
}

/// The form's main button; or, if no world can have that size, the reason.
bool submit(Ui& ui, Size size) {
  try {
    checkedSize(size.width, size.height);
  } catch (const InputError& error) {
    ui.paragraph(error.what(), 0xFFB0B0);
    return false;
  }
  if (ImGui::IsWindowAppearing()) imgui_bridge::focusNextItem();
  const bool pressed = ui.button("Create###submit", Look::Bold);
  ui.remember("submit");
  if (pressed) ui.panels.dialog = Dialog::None;
  return pressed;
}

}  // namespace

void NewWorldDialog::draw(Ui& ui, Documents& documents) {
  constexpr std::array terrains{"Blank", "Caves", "Towers", "Peg board"};
  ui.choice("terrain", terrain_, terrains);
  field(ui, "cells wide", size_.width);
  field(ui, "cells high", size_.height);
  if (terrain_ != 0) field(ui, "seed", seed_);
  choosePieces(ui, pieces_);
  if (submit(ui, size_)) {
    const char* const name = terrains.at(static_cast<std::size_t>(terrain_));
    documents.create(terrain_ == 0 ? "New world" : fmt::format("{} {}", name, seed_),
                     static_cast<Terrain>(terrain_), size_, static_cast<std::uint64_t>(seed_),
                     pieces_);
  }
  ui.paragraph("To start from a picture, open, drop or paste a PNG or a JPEG.");
}

}  // namespace scree

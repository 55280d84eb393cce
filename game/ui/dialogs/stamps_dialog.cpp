#include <fmt/core.h>

#include "game/store/stamps.hpp"
#include "game/ui/dialogs/dialogs.hpp"
#include "game/view/sketch.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

constexpr float stampSide = 120;

/// Returns whether it has been pressed.
bool drawSketch(Ui& ui, const Stamp& stamp, Texture& sketch) {
  const glm::vec2 cells(stamp.cells->width(), stamp.cells->height());
  const float side = ui.px(stampSide);
  const glm::vec2 size =
      glm::max(glm::round(cells * (side - ui.px(12)) / std::max(cells.x, cells.y)), 1.0F);
  if (sketch.get() == nullptr) sketch.upload(ui.renderer, sketchOf(*stamp.cells, size));
  const glm::vec2 corner = glm::round(vec(ImGui::GetCursorScreenPos()) + (side - size) / 2.0F);
  const bool taken = ImGui::Button("##take", {side, side});
  ImGui::GetWindowDrawList()->AddImage(imgui_bridge::textureId(sketch.get()), im(corner),
                                       im(corner + size));
  return taken;
}

}  // namespace

std::shared_ptr<const Grid> StampsDialog::draw(Ui& ui, Stamps& store) {
  if (ImGui::IsWindowAppearing()) toRemove_.clear();
  const std::vector<Stamp>& stamps = store.list();
  ui.paragraph(stamps.empty()
                   ? fmt::format("None yet. Select part of a world with {}, and keep it with {}.",
                                 icon::select, icon::stamp)
                   : "Choose one, and click in the world to put it down.");
  ImGui::BeginChild("stamps", {}, false, ImGuiWindowFlags_NavFlattened);
  const auto inARow = static_cast<std::size_t>(
      std::max(1.0F, ImGui::GetContentRegionAvail().x / ui.px(stampSide + 8)));
  std::optional<std::size_t> removed;
  std::shared_ptr<const Grid> taken;
  for (std::size_t number = 0; number < stamps.size(); ++number) {
    if (number % inARow != 0) ui.gap(8);
    const Stamp& stamp = stamps[number];
    ImGui::PushID(static_cast<int>(number));
    ImGui::BeginGroup();
    if (drawSketch(ui, stamp, sketches_[stamp.file])) taken = stamp.cells;
    const bool sure = toRemove_ == stamp.file;
    const std::string caption =
        sure ? "Remove it?"
             : fmt::format("{}  {} × {}", icon::trash, stamp.cells->width(), stamp.cells->height());
    if (ui.button(caption + "###remove", Look::Quiet, sure ? palette::refusal : theme::dim,
                  ui.px(stampSide))) {
      toRemove_ = stamp.file;
      if (sure) removed = number;
    }
    ImGui::EndGroup();
    ImGui::PopID();
  }
  ImGui::EndChild();
  if (removed) store.remove(*removed);
  if (taken) ui.panels.dialog = Dialog::None;
  return taken;
}

}  // namespace scree

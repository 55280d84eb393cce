#include "game/ui/dialogs/stamps_dialog.hpp"

#include <fmt/core.h>

#include "game/view/sketch.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

constexpr float stampSide = 120;

}  // namespace

StampsDialog::Choice StampsDialog::drawStamp(Ui& ui, const Stamp& stamp) {
  const glm::vec2 cells(stamp.cells->width(), stamp.cells->height());
  const float side = ui.px(stampSide);
  const glm::vec2 size =
      glm::max(glm::round(cells * (side - ui.px(12)) / std::max(cells.x, cells.y)), 1.0F);
  Texture& sketch = sketches_[stamp.file];
  if (sketch.get() == nullptr) sketch.upload(ui.renderer, sketchOf(*stamp.cells, size));

  ImGui::BeginGroup();
  const glm::vec2 corner = glm::round(vec(ImGui::GetCursorScreenPos()) + (side - size) / 2.0F);
  const bool taken = ImGui::Button("##take", {side, side});
  ImGui::GetWindowDrawList()->AddImage(imgui_bridge::textureId(sketch.get()), im(corner),
                                       im(corner + size));
  const bool sure = toRemove_ == stamp.file;
  const std::string caption =
      sure ? "Remove it?" : fmt::format("{}  {} × {}", icon::trash, cells.x, cells.y);
  const bool pressed =
      ui.button(caption + "###remove", Look::Quiet, sure ? palette::refusal : theme::dim, side);
  if (pressed) toRemove_ = stamp.file;
  ImGui::EndGroup();
  return taken ? Choice::Take : pressed && sure ? Choice::Remove : Choice::None;
}

std::shared_ptr<const Grid> StampsDialog::draw(Ui& ui, Stamps& store) {
  if (ImGui::IsWindowAppearing()) toRemove_.clear();
  const std::vector<Stamp>& stamps = store.list();
  ui.text(stamps.empty()
              ? fmt::format("None yet. Select part of a world with {}, and keep it with {}.",
                            icon::select, icon::stamp)
              : "Choose one, and click in the world to put it down.",
          theme::dim, ImGui::GetContentRegionAvail().x);
  ImGui::BeginChild("stamps", {}, false, ImGuiWindowFlags_NavFlattened);
  const auto inARow = static_cast<std::size_t>(
      std::max(1.0F, ImGui::GetContentRegionAvail().x / ui.px(stampSide + 8)));
  std::optional<std::size_t> removed;
  std::shared_ptr<const Grid> taken;
  for (std::size_t number = 0; number < stamps.size(); ++number) {
    if (number % inARow != 0) ui.gap(8);
    ImGui::PushID(static_cast<int>(number));
    const Choice choice = drawStamp(ui, stamps[number]);
    if (choice == Choice::Take) taken = stamps[number].cells;
    if (choice == Choice::Remove) removed = number;
    ImGui::PopID();
  }
  ImGui::EndChild();
  if (removed) store.remove(*removed);
  if (taken) ui.panels.dialog = Dialog::None;
  return taken;
}

}  // namespace scree

#include "game/ui/minimap.hpp"

#include "game/view/sketch.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {

void Minimap::draw(Ui& ui) {
  Workspace& workspace = ui.workspace;
  if (workspace.camera().seesAll()) return;
  const Grid& grid = workspace.game.stage().resting;
  const glm::vec2 world(grid.width(), grid.height());
  // A very thin world is stretched, to be of some use.
  const glm::vec2 size = glm::round(
      glm::max(world * ui.px(ui.narrow || ui.low ? 90 : 190) / std::max(world.x, world.y),
               glm::vec2(ui.px(74), ui.px(40))));
  texture_.upload(ui.renderer, sketchOf(workspace.game.stage(), size));

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(8), ui.px(8)});
  ui.beginPanel("minimap", glm::vec2(ui.clear.high) - ui.px(8), {1, 1}, {}, ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton("map", im(size));
  if (ImGui::IsItemActive()) {
    const glm::vec2 part = (vec(ImGui::GetIO().MousePos) - corner) / size;
    workspace.camera().centreOn(glm::vec2(part.x, 1 - part.y) * world);
    workspace.game.world().following = false;
  }
  const auto onMap = [&](int column, int height) {
    return glm::round(corner + glm::vec2(column, grid.height() - height) / world * size);
  };
  const Rect seen = workspace.camera().visible();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(imgui_bridge::textureId(texture_.get()), im(corner), im(corner + size));
  list.AddRect(im(onMap(seen.low.column.value - 1, seen.high.height.value) - 1.0F),
               im(onMap(seen.high.column.value, seen.low.height.value - 1) + 1.0F),
               ink(theme::text), 0, 0, ui.px(2));
  ui.command(Action::Fit, icon::fit);
  ui.gap(2);
  ui.command(Action::Follow, icon::follow, chosenIf(workspace.game.world().following));
  ImGui::End();
}

}  // namespace scree

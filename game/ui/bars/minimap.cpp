#include "game/play/frames/open_world.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/view/sketch.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {

void drawMinimap(Ui& ui, OpenWorld& open, Texture& texture) {
  if (open.camera.seesAll()) return;
  const Grid& grid = open.stage().resting;
  const glm::vec2 world(grid.width(), grid.height());
  // A very thin world is stretched, to be of some use.
  const glm::vec2 size = glm::round(
      glm::max(world * ui.px(ui.narrow || ui.low ? 90 : 190) / std::max(world.x, world.y),
               glm::vec2(ui.px(74), ui.px(40))));
  texture.upload(ui.renderer, sketchOf(open.stage(), size));

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(8), ui.px(8)});
  ui.beginPanel("minimap", glm::vec2(ui.clear.high) - ui.px(8), {1, 1}, {}, ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton("map", im(size));
  if (ImGui::IsItemActive()) {
    const glm::vec2 part = (vec(ImGui::GetIO().MousePos) - corner) / size;
    open.camera.centreOn(glm::vec2(part.x, 1 - part.y) * world);
    open.following = false;
  }
  const auto onMap = [&](int column, int height) {
    return glm::round(corner + glm::vec2(column, grid.height() - height) / world * size);
  };
  const Rect seen = open.camera.visible();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(imgui_bridge::textureId(texture.get()), im(corner), im(corner + size));
  list.AddRect(im(onMap(seen.low.column.value - 1, seen.high.height.value) - 1.0F),
               im(onMap(seen.high.column.value, seen.low.height.value - 1) + 1.0F),
               ink(theme::text), 0, 0, ui.px(2));
  ui.command(Action::Fit, icon::fit);
  ui.gap(2);
  ui.command(Action::Follow, icon::follow, chosenIf(open.following));
  ImGui::End();
}

}  // namespace scree

// Messages at the foot of the world, and the progress of long work at its head.
#include <fmt/format.h>

#include "game/ui/panels.hpp"

namespace scree {

void drawNotices(Ui& ui) {
  const std::vector<Notice>& notices = ui.workspace.notices.list();
  if (notices.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink(theme::raised));
  // As a tooltip, it stays above any dialog.
  ui.beginPanel("notices", {ui.screen.x / 2, static_cast<float>(ui.clear.high.y) - ui.px(12)},
                {0.5F, 1}, {}, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
  for (const Notice& notice : notices) {
    if (notice.kind == Notice::Kind::Skip) {
      ui.heading(std::string(icon::bolt) + "  " + notice.text, palette::gold);
      continue;
    }
    if (notice.lasts()) {
      ui.text(icon::warning,
              notice.kind == Notice::Kind::Problem ? palette::refusal : palette::gold);
      ui.gap(8);
    }
    ui.text(notice.text, theme::text, ui.screen.x * 0.7F);
  }
  ImGui::End();
  ImGui::PopStyleColor();
}

void drawProgress(Ui& ui, const Game::Progress& progress) {
  // As a tooltip, it stays above any dialog.
  ui.beginPanel("progress", {ui.screen.x / 2, static_cast<float>(ui.clear.low.y) + ui.px(14)},
                {0.5F, 0},
                {ui.px(420), ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y},
                ImGuiWindowFlags_NoNav | ImGuiWindowFlags_Tooltip);
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 size(ui.px(260), ImGui::GetFrameHeight());
  ImGui::Dummy(im(size));
  // With no measure of how far it has come, a block goes to and fro.
  const auto sweep = static_cast<float>(0.375 - 0.375 * std::cos(2.5 * progress.seconds));
  const float from = progress.done ? 0 : sweep;
  const float to = progress.done.value_or(sweep + 0.25F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), ink(theme::raised));
  list.AddRectFilled(im(corner + glm::vec2(from * size.x, 0)), im(corner + glm::vec2(to, 1) * size),
                     ink(theme::chosen));
  const std::string caption = fmt::format("{}…  {:.0f} s", progress.doing, progress.seconds);
  ui.label(corner + glm::vec2(ui.px(10), (size.y - ImGui::GetFontSize()) / 2), caption, size.x);
  ui.gap(8);
  ui.command(Action::Back, "Cancel (" + keyLabel(Action::Back) + ")", Look::Plain, theme::text, -1);
  ImGui::End();
}

}  // namespace scree

// Messages, and the progress of long work, above the bottom of the world.
#include "game/ui/panels.hpp"

namespace scree {

void drawNotices(Ui& ui) {
  const std::vector<Notice>& notices = ui.desk.notices.list();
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
    if (notice.kind == Notice::Kind::Problem) {
      ui.text(icon::warning, palette::refusal);
      ui.gap(8);
    }
    ui.text(notice.text, theme::text, ui.screen.x * 0.7F);
  }
  ImGui::End();
  ImGui::PopStyleColor();
}

bool drawProgress(Ui& ui, std::optional<float> done) {
  ui.beginPanel("progress", ui.screen / 2.0F, {0.5F, 0.5F},
                {ui.px(400), ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y},
                ImGuiWindowFlags_NoNav);
  ImGui::ProgressBar(done.value_or(0), {ui.px(250), 0}, done ? nullptr : "Working…");
  ui.gap(8);
  const bool cancelled =
      ui.button("Cancel (" + keyLabel(Action::Back) + ")", Look::Plain, theme::text, -1);
  ImGui::End();
  return cancelled;
}

}  // namespace scree

#include "engine/platform/page.hpp"
#include "game/ui/dialogs/dialogs.hpp"

namespace scree {

void drawSettings(Ui& ui, Settings& settings, const std::filesystem::path& dataFolder) {
  ImGui::SetNextItemWidth(ui.px(220));
  ImGui::SliderInt("Volume", &settings.volume, 0, 100, "%d%%", ImGuiSliderFlags_AlwaysClamp);
  ImGui::Checkbox("Mute", &settings.muted);
  ImGui::Checkbox("Reduced motion: no shake or debris", &settings.reducedMotion);
  ImGui::Checkbox("Preview what a move would do", &settings.preview);
  ImGui::Checkbox("Show the ending, live", &settings.liveEnding);
  ImGui::Checkbox("Full screen", &settings.fullScreen);
  // Buttons, since a slider would move under the hand that drags it.
  for (const auto& [caption, step] : {std::pair(icon::minus, -10), std::pair(icon::plus, 10)}) {
    if (ui.button(caption))
      settings.uiScale =
          std::clamp(settings.uiScale + step, Settings::smallestScale, Settings::largestScale);
    ui.gap(6);
  }
  ui.text("Interface size: " + std::to_string(settings.uiScale) + "%");
  if (ui.button(captioned(icon::keys, "Change keys…"))) ui.panels.dialog = Dialog::Keys;
  ui.paragraph(
      platform::page() != nullptr
          ? "Settings, progress and autosaves are kept in this browser, with this site's data."
          : "Settings, progress, autosaves and pictures are in " + dataFolder.string());
}

}  // namespace scree

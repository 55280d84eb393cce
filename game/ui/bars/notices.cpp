// Messages, and the progress of long work. Neither lies over the world.
#include <fmt/core.h>

#include "game/ui/bars/bars.hpp"
#include "game/work/job.hpp"
#include "game/work/notices.hpp"

namespace scree {
namespace {

/// Returns whether it was taken.
bool drawOffer(Ui& ui, Notice::Offer offer) {
  const float width = ui.px(200);
  ImGui::SetCursorPosX(std::floor((ui.screen.x - width) / 2));
  const bool taken =
      ui.button(captioned(icon::file, "Save a file to send"), Look::Bold, theme::text, width);
  ui.remember("offer");
  if (taken)
    ui.panels.dialog = offer == Notice::Offer::LevelFile ? Dialog::ShareLevel : Dialog::ShareReplay;
  return taken;
}

}  // namespace

void drawNotices(Ui& ui, Notices& all) {
  const std::vector<Notice>& notices = all.list();
  ui.aboveNotices = FLT_MAX;
  if (notices.empty()) return;
  const float padding = ui.px(5);
  const float room = ui.screen.x - ui.px(64);
  const auto sizeOf = [&](const Notice& notice) { return ui.measure(notice.text, room); };
  float height = padding;
  for (const Notice& notice : notices) {
    height += sizeOf(notice).y + padding;
    if (notice.offer != Notice::Offer::Nothing) height += ImGui::GetFrameHeight() + padding;
  }
  height = std::max(height, ui.px(footHeight));
  // They cover the line of tips. If they need more room, the world gives it up.
  const auto bottom = static_cast<float>(ui.places["foot"].high.y);
  ui.aboveNotices = std::max(bottom - height, ui.screen.y / 2);
  ui.clear.high.y = std::min(ui.clear.high.y, static_cast<int>(bottom - height));

  const bool skipped = notices.size() == 1 && notices.front().kind == Notice::Kind::Skip;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink(skipped ? 0x4A3A0E : theme::hovered));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, padding});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, padding});
  // As a tooltip, it stays above any dialog.
  ui.beginPanel("notices", {0, bottom}, {0, 1}, {ui.screen.x, height},
                ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_Tooltip);
  ui.rememberPanel("notices");
  bool dismissed = false;
  for (const Notice& notice : notices) {
    const bool skip = notice.kind == Notice::Kind::Skip;
    ImGui::SetCursorPosX(std::floor((ui.screen.x - sizeOf(notice).x) / 2) - ui.px(12));
    if (skip || notice.lasts()) {
      ui.text(skip ? icon::bolt : icon::warning,
              notice.kind == Notice::Kind::Problem ? palette::refusal : palette::gold);
      ui.gap(8);
    }
    ui.text(notice.text, skip ? palette::gold : theme::text, room);
    if (notice.offer != Notice::Offer::Nothing) dismissed |= drawOffer(ui, notice.offer);
  }
  // A phone has no Esc.
  dismissed |= ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
               !ImGui::IsAnyItemHovered();
  ImGui::End();
  if (dismissed) all.clear();
  ImGui::PopStyleVar(3);
  ImGui::PopStyleColor();
}

void drawProgress(Ui& ui, const WorkProgress& progress) {
  const float width = ui.narrow ? 380 : 420;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(14), ui.px(2)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink(0x1A1F3A));
  // It lies over the level's title; but a dialog gives up room at its foot, as for a notice.
  auto top = static_cast<float>(ui.places["toolbar"].high.y);
  if (ui.panels.dialog != Dialog::None) {
    top = std::floor(std::min(ui.aboveNotices, ui.screen.y) - ImGui::GetFrameHeight() - ui.px(4));
    ui.aboveNotices = top;
  }
  // As a tooltip, it stays above the dialog's veil.
  ui.beginPanel("progress", {ui.screen.x / 2, top}, {0.5F, 0},
                {ui.narrow ? ui.screen.x : ui.px(width), 0},
                ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ui.rememberPanel("progress");
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 size(ui.px(width - 160), ImGui::GetFrameHeight());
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
  ui.command(Action::Back, ui.withKey("Cancel", Action::Back), Look::Plain, theme::text, -1);
  ImGui::End();
}

}  // namespace scree

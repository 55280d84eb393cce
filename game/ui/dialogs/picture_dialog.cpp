#include "game/ui/dialogs/picture_dialog.hpp"

#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "game/media/pictures.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

void drawChoices(Ui& ui, const Canvas& picture, ImportChoice& choice) {
  constexpr std::array<std::optional<Cell>, 4> kinds{Cell::Rock, Cell::Mineral, Cell::Wall,
                                                     std::nullopt};
  constexpr std::array lines{
      "Every pixel is a grain, and it all slides when you play.",
      "It stands until sticks or bombs break it. Parts that float will fall.",
      "It never moves. Pour things over it.",
      "Grey is wall, blue or green mineral, red or yellow rock; black and white are empty."};
  auto kind = static_cast<int>(std::ranges::find(kinds, choice.material) - kinds.begin());
  ui.choice("material", kind, std::array{"Sand", "Mineral", "Wall", "By the legend"});
  choice.material = kinds.at(static_cast<std::size_t>(kind));
  ui.gapBefore(160);
  ImGui::SetNextItemWidth(-1);
  constexpr int widestOffered = 1024;
  ImGui::SliderInt("##width", &choice.width, 1, std::max(picture.size().x, widestOffered),
                   "%d cells wide", ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ui.paragraph(lines.at(static_cast<std::size_t>(kind)));
  ImGui::Checkbox("Leave the background empty", &choice.emptyBackground);
  if (choice.emptyBackground) {
    ui.gapBefore(150);
    ImGui::Checkbox("Inside shapes too", &choice.emptyEnclosed);
  }
  ui.gapBefore(150);
  ImGui::Checkbox("Room around it", &choice.roomAround);
  if (!choice.material) return;
  ui.gapBefore(150);
  ImGui::Checkbox("Its own colours", &choice.keepsColours);
}

}  // namespace

void PictureDialog::refresh(Ui& ui, const Documents::PendingPicture& pending, glm::ivec2 size) {
  if (sketching_.ready()) {
    preview_ = sketching_.take();
    if (preview_->fault.empty()) texture_.upload(ui.renderer, preview_->canvas);
  }
  const std::pair wanted(pending.picture.get(), pending.choice);
  if (std::exchange(asked_, wanted) == wanted) return;
  sketching_.start(
      [picture = pending.picture, choice = pending.choice, size](const Pulse& pulse) -> Preview {
        try {
          Level level;
          level.grid = worldOf(*picture, choice, pulse);
          return {pictureOf(level, {}, size, pulse),
                  level.grid.size().cells() - level.grid.count(Cell::Empty)};
        } catch (const InputError& error) {
          return {{}, 0, error.what()};
        } catch (const std::bad_alloc&) {
          return {{}, 0, outOfMemory};
        }
      });
}

void PictureDialog::draw(Ui& ui, Documents& documents) {
  if (!documents.pendingPicture) return;
  Documents::PendingPicture& pending = *documents.pendingPicture;
  const glm::vec2 size(ImGui::GetContentRegionAvail().x, ui.px(ui.low ? 150 : 270));
  refresh(ui, pending, size);
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::Dummy(im(size));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), ink(theme::panel), ui.px(2));
  if (preview_ && preview_->fault.empty())
    list.AddImage(imgui_bridge::textureId(texture_.get()), im(corner), im(corner + size));
  drawChoices(ui, *pending.picture, pending.choice);

  const bool known = preview_ && !busy();
  const bool nothing = known && preview_->cells == 0;
  if (ImGui::IsWindowAppearing()) imgui_bridge::focusNextItem();
  if (ui.button("Open it###submit", nothing ? Look::Disabled : Look::Bold) && !nothing)
    documents.openPendingPicture(ui.panels.closingTheDialog());
  ui.remember("submit");
  ui.gap(8);
  if (ui.button("Let sand fall into it…")) {
    documents.pictureToLay = pending.picture;
    ui.panels.dialog = Dialog::SandPicture;
  }
  ui.remember("as_sand");
  ui.gapBefore(200);
  // The line is kept, so that the dialog does not move under a slider that is being dragged.
  if (!known) return ui.text("");
  if (nothing) {
    ui.paragraph(preview_->fault.empty()
                     ? "Nothing would be left of it. Try mineral, or keep the background."
                     : preview_->fault,
                 0xFFB0B0);
  } else {
    const Size world = worldSizeFor(*pending.picture, asked_ ? asked_->second : pending.choice);
    ui.paragraph(fmt::format("{} in a world of {} × {}. It opens paused.",
                             counted(preview_->cells, "cell"), world.width, world.height));
  }
}

}  // namespace scree

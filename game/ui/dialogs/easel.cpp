#include "game/ui/dialogs/easel.hpp"

#include "game/view/looks.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

constexpr Colour easelSky = 0x1C2444;

}  // namespace

EaselSubject::EaselSubject(Level level, int marginInHundredths, const Pulse& pulse)
    : ending(std::move(level), pulse), area(ending.level().grid.bounds()) {
  const Rect& heap = ending.heap();
  const int margin = 4 + std::max(heap.width(), heap.height()) * marginInHundredths / 100;
  area = heap.grown(margin).clipped(area);
  constexpr int mostPixels = 512;
  step = (std::max(area.width(), area.height()) + mostPixels - 1) / mostPixels;

  const Grid& grid = ending.grid();
  const Looks& looks = looksOf(grid.materials());
  unpainted = Canvas((glm::ivec2(area.width(), area.height()) + (step - 1)) / step);
  for (int y = 0; y < unpainted.size().y; ++y) {
    for (int x = 0; x < unpainted.size().x; ++x) {
      const Point cell = cellOf({x, y});
      const Colour own = grid[cell] == Cell::Empty
                             ? easelSky
                             : looks.colourOf(grid[cell], grid.dye(grid.indexOf(cell)));
      unpainted.row(y)[x] = ending.takesPaint(cell) ? own : mixed(own, easelSky, 110);
    }
  }
}

void Easel::repaint(Ui& ui, const MarkSheet& sheet) {
  const auto allButTheLast = [](const std::vector<Mark>& marks) {
    return std::span(marks).first(std::max<std::size_t>(marks.size(), 1) - 1);
  };
  const std::vector<Mark>& marks = sheet.marks();
  if (shown_.empty() || !std::ranges::equal(allButTheLast(marks), allButTheLast(shown_))) {
    underneath_ = DyeLayer(subject_->area, subject_->step);
    for (const Mark& mark : allButTheLast(marks)) underneath_.lay(mark, frame_);
  }
  shown_ = marks;
  DyeLayer dyes = underneath_;
  if (!marks.empty()) dyes.lay(marks.back(), frame_);

  Canvas canvas = subject_->unpainted;
  for (int y = 0; y < canvas.size().y; ++y) {
    for (int x = 0; x < canvas.size().x; ++x) {
      const Point cell = subject_->cellOf({x, y});
      Colour& pixel = canvas.row(y)[x];
      // Paint that nothing takes is shown faintly, so that it can be moved to where it counts.
      if (const Dye dye = dyes.at(cell); dye != Dye::None)
        pixel = mixed(pixel, rgbOf(dye), subject_->ending.takesPaint(cell) ? 256 : 36);
    }
  }
  texture_.upload(ui.renderer, canvas);
  SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
}

std::optional<glm::vec2> Easel::draw(Ui& ui, const std::shared_ptr<const EaselSubject>& subject,
                                     const MarkSheet& sheet, glm::vec2 size) {
  const bool another = subject_ != subject || frame_ != sheet.frame;
  subject_ = subject;
  frame_ = sheet.frame;
  if (another) shown_.clear();
  if (another || shown_ != sheet.marks()) repaint(ui, sheet);

  const glm::vec2 pixels = subject->unpainted.size();
  const float zoom = std::min(size.x / pixels.x, size.y / pixels.y);
  const glm::vec2 corner =
      glm::round(vec(ImGui::GetCursorScreenPos()) + (size - pixels * zoom) / 2.0F);
  ImGui::GetWindowDrawList()->AddImage(imgui_bridge::textureId(texture_.get()), im(corner),
                                       im(corner + glm::round(pixels * zoom)));
  const float cell = zoom / static_cast<float>(subject->step);
  const Rect& area = subject->area;
  const glm::vec2 low = corner + cell * glm::vec2(frame_.low.column - area.low.column,
                                                  area.high.height - frame_.high.height);
  const glm::vec2 extent = cell * glm::vec2(frame_.width(), frame_.height());
  ui.places["heap"] = {low, low + extent};
  ImGui::InvisibleButton("easel", im(size));
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
      !ImGui::IsMousePosValid())
    return std::nullopt;
  return (vec(ImGui::GetMousePos()) - low) / extent;
}

}  // namespace scree

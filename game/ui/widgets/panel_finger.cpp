#include "game/ui/widgets/panel_finger.hpp"

#include <imgui_internal.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "third_party/imgui_bridge.hpp"

namespace scree {

void PanelFinger::handle(const SDL_TouchFingerEvent& event, glm::vec2 pixel, float slack) {
  if (event.type == SDL_FINGERDOWN) {
    *this = {};
    finger_ = event.fingerId;
    place_ = start_ = pixel;
  }
  const bool atRest = glm::distance(place_.value_or(pixel), start_) <= slack;
  const glm::vec2 way = pixel - start_;
  if (atRest && glm::length(way) > slack) upright_ = std::abs(way.y) > std::abs(way.x);
  dragged_ += pixel.y - place_.value_or(pixel).y;
  place_ = pixel;
  if (event.type == SDL_FINGERUP) finger_.reset();
}

void PanelFinger::point() {
  constexpr int framesToLetGo = 2;
  if (!finger_ && ++framesLifted_ > framesToLetGo) place_.reset();
  const glm::vec2 place = place_ && !scrolling_ ? *place_ : glm::vec2(-FLT_MAX);
  imgui_bridge::point({place.x, place.y});
  imgui_bridge::holdLeftButton(finger_.has_value());
}

void PanelFinger::scroll() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (finger_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    scrollable_ = context.HoveredWindow;
    while (scrollable_ != nullptr && !scrollable_->ScrollbarY)
      scrollable_ = scrollable_ == scrollable_->RootWindow ? nullptr : scrollable_->ParentWindow;
  }
  if (scrollable_ == nullptr) return;
  const bool onTheBar = context.ActiveId == ImGui::GetWindowScrollbarID(scrollable_, ImGuiAxis_Y);
  if (upright_ && !onTheBar && !std::exchange(scrolling_, true)) ImGui::ClearActiveID();
  if (!scrolling_) return;

  constexpr float slowing = 4;
  constexpr float slowestGlide = 30;
  const float seconds = context.IO.DeltaTime;
  const float dragged = std::exchange(dragged_, 0);
  glide_ = finger_ ? (glide_ + dragged / seconds) / 2 : glide_ * std::exp(-slowing * seconds);
  if (std::abs(glide_) < slowestGlide) glide_ = 0;
  const float moved = dragged + (finger_ ? 0 : glide_ * seconds);
  if (moved != 0) ImGui::SetScrollY(scrollable_, scrollable_->Scroll.y - moved);
}

}  // namespace scree

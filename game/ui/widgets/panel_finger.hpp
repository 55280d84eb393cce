// A finger on the panels. It is the mouse's left button, until it is dragged to scroll.
#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <optional>

struct ImGuiWindow;

namespace scree {

class PanelFinger {
 public:
  bool isDown() const { return finger_.has_value(); }
  bool is(SDL_FingerID finger) const { return finger_ == finger; }
  /// At most one landing or lifting in a frame. `slack` is as far as a tap may slip.
  void handle(const SDL_TouchFingerEvent& event, glm::vec2 pixel, float slack);
  /// Its lifting will press nothing, as after a scroll.
  void cancel() { scrolling_ = true; }

  /// Before ImGui's frame begins, in place of the mouse.
  void point();
  /// After it has begun.
  void scroll();
  bool wantsFrame() const { return place_ || glide_ != 0; }

 private:
  std::optional<SDL_FingerID> finger_;
  /// It lasts a little longer than the finger, as a button acts only if it is let go in its place.
  std::optional<glm::vec2> place_;
  int framesLifted_ = 0;
  glm::vec2 start_{};
  bool upright_ = false;
  ImGuiWindow* scrollable_ = nullptr;
  bool scrolling_ = false;
  /// How far it has moved since the last frame; and, in pixels a second, how fast the list runs on.
  float dragged_ = 0;
  float glide_ = 0;
};

}  // namespace scree

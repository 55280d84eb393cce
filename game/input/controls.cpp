#include "game/input/controls.hpp"

#include <glm/geometric.hpp>

namespace scree {

void Controls::handleMouse(const SDL_Event& event, glm::dvec2 pixel, bool overPanel) {
  if (panButton_ != 0) {
    desk_.camera.pan(pixel - mouse_);
    panned_ += glm::distance(pixel, mouse_);
    if (panned_ > 4) desk_.following = false;
  }
  mouse_ = pixel;
  mouseOnWorld_ = !overPanel;
  desk_.keyboardCursor = false;
  repoint();
  if (event.type == SDL_MOUSEBUTTONUP) releaseButton(event.button.button);
  if (overPanel) return;
  if (event.type == SDL_MOUSEBUTTONDOWN) pressButton(event.button.button);
  if (event.type != SDL_MOUSEWHEEL || event.wheel.y == 0) return;
  if ((SDL_GetModState() & KMOD_CTRL) != 0) {
    desk_.hand.changeSize(event.wheel.y);
  } else {
    desk_.camera.zoomAt(pixel, std::pow(1.2, event.wheel.y));
  }
}

void Controls::repoint() {
  if (desk_.keyboardCursor) return;
  desk_.aiming = (mouseOnWorld_ && desk_.dialog == Dialog::None) || toolButton_ != 0;
  if (desk_.aiming) desk_.hand.pointTo(desk_.camera.cellAt(mouse_));
}

void Controls::pressButton(Uint8 button) {
  desk_.panelsHaveKeys = false;
  const SDL_Keymod held = SDL_GetModState();
  if (button == SDL_BUTTON_MIDDLE || (button == SDL_BUTTON_LEFT && (held & KMOD_CTRL) != 0)) {
    panButton_ = button;
    panned_ = 0;
  } else if (toolButton_ == 0 && (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT)) {
    toolButton_ = button;
    desk_.hand.press({button == SDL_BUTTON_RIGHT, (held & KMOD_SHIFT) != 0});
  }
}

void Controls::releaseButton(Uint8 button) {
  if (button == panButton_) {
    panButton_ = 0;
    if (button == SDL_BUTTON_MIDDLE && panned_ <= 4) desk_.hand.pick();
  } else if (button == toolButton_) {
    toolButton_ = 0;
    desk_.hand.release();
  }
}

void Controls::handleKey(const SDL_KeyboardEvent& event, bool panelHasKeys) {
  desk_.hand.setShift((event.keysym.mod & KMOD_SHIFT) != 0);
  if (event.type == SDL_KEYUP) {
    if (event.keysym.scancode != toolKey_) return;
    toolKey_ = SDL_SCANCODE_UNKNOWN;
    desk_.hand.release();
    return;
  }
  const Command* const command = commandFor(event.keysym);
  if (command == nullptr || (panelHasKeys && (command->traits & Command::WorksInDialogs) == 0))
    return;
  if (event.repeat != 0 && (command->traits & Command::Repeats) == 0) return;
  if ((command->traits & Command::IsHeld) != 0) toolKey_ = event.keysym.scancode;
  // A held pour must not run on into the history that these put in its place.
  if (command->action == Action::Undo || command->action == Action::Redo ||
      command->action == Action::Restart)
    desk_.hand.letGo();

  // A held arrow gathers speed, up to a thirtieth of the view at a time.
  repeats_ = event.repeat != 0 ? repeats_ + 1 : 0;
  const bool arrow = command->action >= Action::Left && command->action <= Action::Down;
  const double stride =
      std::min(1.0, repeats_ / 30.0) * desk_.camera.canvas().y / desk_.camera.zoom() / 30;
  for (int step = arrow ? std::max(1, static_cast<int>(stride)) : 1; step > 0; --step)
    command->run(desk_);
}

void Controls::leave(bool lostFocus) {
  mouseOnWorld_ = mouseOnWorld_ && lostFocus;
  if (!lostFocus) return;
  toolButton_ = panButton_ = 0;
  desk_.hand.release();
}

}  // namespace scree

#include "game/input/controls.hpp"

#include <glm/geometric.hpp>

namespace scree {

void Controls::handleMouse(const SDL_Event& event, glm::dvec2 pixel, bool overPanel) {
  if (panButton_ != 0) {
    workspace_.camera().pan(pixel - mouse_);
    panned_ += glm::distance(pixel, mouse_);
    if (panned_ > 4) workspace_.game.world().following = false;
  }
  mouse_ = pixel;
  mouseOnWorld_ = !overPanel;
  workspace_.toolbox.keyboardCursor = workspace_.panels.touched = false;
  repoint();
  if (event.type == SDL_MOUSEBUTTONUP) releaseButton(event.button.button);
  if (overPanel) return;
  if (event.type == SDL_MOUSEBUTTONDOWN) pressButton(event.button.button);
  if (event.type != SDL_MOUSEWHEEL || event.wheel.y == 0) return;
  if ((modifiers_ & KMOD_CTRL) != 0) {
    workspace_.toolbox.changeSize(event.wheel.y);
  } else {
    workspace_.camera().zoomAt(pixel, std::pow(1.2, event.wheel.y));
  }
}

void Controls::repoint() {
  if (workspace_.toolbox.keyboardCursor || workspace_.panels.touched) return;
  workspace_.toolbox.aiming =
      (mouseOnWorld_ && workspace_.panels.dialog == Dialog::None) || toolButton_ != 0;
  if (workspace_.toolbox.aiming) workspace_.toolbox.pointTo(workspace_.camera().cellAt(mouse_));
}

void Controls::pressButton(Uint8 button) {
  workspace_.panels.haveKeys = false;
  if (button == SDL_BUTTON_MIDDLE || (button == SDL_BUTTON_LEFT && (modifiers_ & KMOD_CTRL) != 0)) {
    panButton_ = button;
    panned_ = 0;
  } else if (toolButton_ == 0 && (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT)) {
    toolButton_ = button;
    workspace_.toolbox.press({button == SDL_BUTTON_RIGHT, (modifiers_ & KMOD_SHIFT) != 0});
  }
}

void Controls::releaseButton(Uint8 button) {
  if (button == panButton_) {
    panButton_ = 0;
    if (button == SDL_BUTTON_MIDDLE && panned_ <= 4) workspace_.toolbox.pick();
  } else if (button == toolButton_) {
    toolButton_ = 0;
    workspace_.toolbox.release();
  }
}

void Controls::takeAsANewKey(const SDL_Keysym& key) {
  const bool modifier = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
  if (modifier || (key.mod & KMOD_LALT) != 0 || *SDL_GetKeyName(key.sym) == 0) return;
  const auto command =
      std::ranges::find(commands(), std::exchange(workspace_.panels.rebinding, {}), &Command::id);
  if (key.sym == SDLK_ESCAPE) return;
  if (const Command* const loser = rebind(workspace_.settings.keys, *command, key))
    workspace_.notices.tell(std::string("That key was taken from: ") + loser->name);
}

void Controls::handleKey(const SDL_KeyboardEvent& event, bool panelHasKeys) {
  modifiers_ = event.keysym.mod;
  workspace_.toolbox.setShift((event.keysym.mod & KMOD_SHIFT) != 0);
  if (event.type == SDL_KEYUP) {
    if (event.keysym.scancode != toolKey_) return;
    toolKey_ = SDL_SCANCODE_UNKNOWN;
    workspace_.toolbox.release();
    return;
  }
  if (!workspace_.panels.rebinding.empty()) {
    if (event.repeat == 0) takeAsANewKey(event.keysym);
    return;
  }
  const Command* const command = Keymap(workspace_.settings.keys).commandFor(event.keysym);
  const unsigned passesPanels = workspace_.panels.dialog == Dialog::None
                                    ? Command::WorksInDialogs | Command::WorksInPanels
                                    : Command::WorksInDialogs;
  if (command == nullptr || (panelHasKeys && (command->traits & passesPanels) == 0)) return;
  const bool types = (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) == 0 && event.keysym.sym >= ' ' &&
                     (event.keysym.sym & SDLK_SCANCODE_MASK) == 0;
  if (panelHasKeys && types) return;
  // Repeats would pile up behind long work, and run on when the key is up.
  if (event.repeat != 0 &&
      ((command->traits & Command::Repeats) == 0 || workspace_.game.progress()))
    return;
  if ((command->traits & Command::IsHeld) != 0) toolKey_ = event.keysym.scancode;

  // A held arrow gathers speed, up to a thirtieth of the view at a time.
  repeats_ = event.repeat != 0 ? repeats_ + 1 : 0;
  const bool arrow = (command->traits & Command::Accelerates) != 0;
  const double stride = std::min(1.0, repeats_ / 30.0) * workspace_.camera().canvas().y /
                        workspace_.camera().zoom() / 30;
  for (int step = arrow ? std::max(1, static_cast<int>(stride)) : 1; step > 0; --step)
    command->run(workspace_);
}

void Controls::leave(bool lostFocus) {
  mouseOnWorld_ = mouseOnWorld_ && lostFocus;
  if (!lostFocus) return;
  toolButton_ = panButton_ = 0;
  workspace_.toolbox.release();
}

}  // namespace scree

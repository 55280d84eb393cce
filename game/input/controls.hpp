// SDL's mouse and key events, turned into commands and movements of the tool and the camera.
#pragma once

#include "game/input/keymap.hpp"
#include "game/play/workspace/workspace.hpp"

namespace scree {

class Controls {
 public:
  explicit Controls(Workspace& workspace) : workspace_(workspace) {
    checkChoices(workspace.settings.keys, workspace.notices);
  }

  /// `pixel` is where the mouse is on the camera's canvas.
  void handleMouse(const SDL_Event& event, glm::dvec2 pixel, bool overPanel);
  /// While a panel `hasKeys`, only the commands that work in dialogs are heard.
  void handleKey(const SDL_KeyboardEvent& event, bool panelHasKeys);
  /// The mouse has left the window, or the window has lost the keyboard.
  void leave(bool lostFocus);
  /// Points at whatever is under the mouse now, as the camera may have moved.
  void repoint();

 private:
  void takeAsANewKey(const SDL_Keysym& key);
  void pressButton(Uint8 button);
  void releaseButton(Uint8 button);

  Workspace& workspace_;
  glm::dvec2 mouse_{};
  bool mouseOnWorld_ = false;
  Uint8 toolButton_ = 0;
  Uint8 panButton_ = 0;
  double panned_ = 0;
  SDL_Scancode toolKey_ = SDL_SCANCODE_UNKNOWN;
  /// As of the last key handled. SDL's own state may be ahead, by events that are still waiting.
  Uint16 modifiers_ = 0;
  int repeats_ = 0;
};

}  // namespace scree

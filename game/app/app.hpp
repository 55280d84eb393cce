// The running game: events in, one tick, and a frame out.
#pragma once

#include <deque>

#include "game/app/window.hpp"
#include "game/input/controls.hpp"
#include "game/sound/speaker.hpp"
#include "game/ui/debug_marks.hpp"
#include "game/ui/interface.hpp"
#include "game/view/scene.hpp"

namespace scree {

class App : private Host {
 public:
  App(Window& window, const Folders& folders, const std::filesystem::path& file);

  /// Until the player quits. Sleeps while nothing is happening.
  void run();
  /// Handles the events that wait, lets `seconds` pass, and draws if anything may have changed.
  void frame(double seconds);

  Desk& desk() { return desk_; }

 private:
  void quit() override { quitting_ = true; }
  std::string clipboard() override;
  bool setClipboard(const std::string& text) override {
    return SDL_SetClipboardText(text.c_str()) == 0;
  }
  const Canvas& picture() override;
  void keepAlive() override;

  void handleEvents();
  void handle(const SDL_Event& event);
  void passToPanels(SDL_Event event, bool panelHasKeys);
  void trackMouse(const SDL_Event& event);
  void react(double seconds);
  Scene& scene();
  Canvas& paintWorld();
  void beginPanels();
  void present();

  Window& window_;
  Desk desk_;
  Controls controls_;
  Interface interface_;
  Speaker speaker_;
  std::unique_ptr<Scene> scene_;
  Count sceneWorld_ = -1;
  DebugMarks debugMarks_;
  Texture worldTexture_;

  /// Events that came during long work, and wait for it to end.
  std::deque<SDL_Event> postponed_;
  /// Since the long work of this frame began, or was last shown.
  std::optional<Stopwatch> waiting_;
  std::optional<glm::vec2> mouse_;
  /// ImGui needs a few frames to lay out a change.
  int framesOwed_ = 1;
  bool showedWin_ = false;
  Count skipsHeard_ = 0;
  bool quitting_ = false;
};

}  // namespace scree

// The running game: events in, one tick, and a frame out.
#pragma once

#include "engine/platform/page.hpp"
#include "game/app/interface.hpp"
#include "game/app/window.hpp"
#include "game/input/controls.hpp"
#include "game/input/touch.hpp"
#include "game/sound/speaker.hpp"
#include "game/ui/overlays/debug_marks.hpp"
#include "game/ui/widgets/panel_finger.hpp"

namespace scree {

/// What a web page has for the game goes through SDL's queue, so that all input has one order.
void postPageEvent(platform::Page::Event event);

class App : private Host {
 public:
  App(Window& window, const Folders& folders, const std::string& argument, bool scripted = false);

  /// One turn of the main loop, which never waits for long. Returns false once the player quits.
  bool turn();
  /// Between turns, on a platform that may sleep: until the next frame is due, or while idle.
  void rest();
  /// A turn in which `seconds` pass: it handles the events that wait, ticks, and draws if anything
  /// may have changed.
  void frame(double seconds);

  Workspace& workspace() { return workspace_; }
  const Places& places() const { return interface_.places(); }

 private:
  void quit() override { quitting_ = workspace_.mayQuit(); }
  std::string clipboard() override;
  std::function<std::string()> bulkyClipboard() override;
  bool setClipboard(const std::string& text) override {
    return SDL_SetClipboardText(text.c_str()) == 0;
  }
  const Canvas& picture() override { return paintWorld(); }

  void handleEvents();
  void handle(const SDL_Event& event);
  void passToPanels(SDL_Event event, bool panelHasKeys);
  void handleDrop(const SDL_DropEvent& event);
  void handlePageEvent(platform::Page::Event& event);
  void handleFinger(const SDL_TouchFingerEvent& event);
  void react(double seconds);
  Canvas& paintWorld();
  void beginPanels();
  void present();

  Window& window_;
  Workspace workspace_;
  Controls controls_{workspace_};
  Touch touch_{workspace_};
  Interface interface_{workspace_, window_.renderer()};
  PanelFinger panelFinger_;
  Speaker speaker_;
  DebugMarks debugMarks_;
  Texture worldTexture_;

  Stopwatch sinceLastTurn_;
  /// Text that is dropped on the window comes a line at a time.
  std::string droppedText_;
  int noticesSeen_ = 0;
  std::optional<glm::vec2> mouse_;
  /// ImGui needs a few frames to lay out a change.
  int framesLeft_ = 1;
  bool showedWin_ = false;
  Count skipsHeard_ = 0;
  bool quitting_ = false;
};

}  // namespace scree

// The whole game, with its panels, on SDL's driver that shows nothing.
#pragma once

#include "game/app/app.hpp"
#include "tests/game/table.hpp"

namespace scree {

class Screen {
 public:
  static constexpr glm::ivec2 upright{390, 844};
  static constexpr glm::ivec2 onItsSide{844, 390};
  static constexpr glm::ivec2 wide{1280, 720};
  /// Enough for a dialog to open and take the keys.
  static constexpr int framesToReact = 6;

  Screen(const TempFolder& data, const std::filesystem::path& file, glm::ivec2 size) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_Window* const window = SDL_RenderGetWindow(window_.emplace().renderer());
    SDL_SetWindowMinimumSize(window, 1, 1);
    SDL_SetWindowSize(window, size.x, size.y);
    // The dialogs for files start in the working folder.
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(data.path());
    app_.emplace(*window_, Folders{shippedLevels, data.path()}, file);
    std::filesystem::current_path(before);
    frames(4);
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() { workspace().close(); }

  void frames(int count, double seconds = 0.02) {
    for (; count > 0; --count) {
      app_->frame(seconds);
      workspace().game.finish();
    }
  }
  void watch() {
    do {
      frames(3, 0.1);
    } while (workspace().busy());
    // The last command may have ended after the last frame was drawn.
    frames(1);
  }
  void run(Action action) {
    commandFor(action).run(workspace());
    frames(3);
  }
  void finger(Uint32 type, glm::vec2 pixel, SDL_FingerID finger = 0) {
    const glm::vec2 part = pixel / glm::vec2(window_->size());
    send({.tfinger = {.type = type, .fingerId = finger, .x = part.x, .y = part.y}});
  }
  void touch(glm::vec2 pixel) {
    finger(SDL_FINGERDOWN, pixel);
    finger(SDL_FINGERUP, pixel);
    frames(3);
  }
  void click(glm::ivec2 pixel) {
    send({.motion = {.type = SDL_MOUSEMOTION, .x = pixel.x, .y = pixel.y}});
    for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP})
      send({.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = pixel.x, .y = pixel.y}});
  }
  /// The key is down for one frame at most, since a field repeats a held key by the real clock.
  void press(SDL_Scancode place, SDL_Keycode typed, Uint16 held = 0) {
    SDL_Event down{.key = {.type = SDL_KEYDOWN, .keysym = {place, typed, held, 0}}};
    SDL_PushEvent(&down);
    send({.key = {.type = SDL_KEYUP, .keysym = {place, typed, 0, 0}}}, framesToReact);
  }
  /// As an input method does, before it sends the finished text.
  void compose(std::string_view text) {
    SDL_Event event{.edit = {.type = SDL_TEXTEDITING}};
    text.copy(event.edit.text, sizeof event.edit.text - 1);
    send(event, framesToReact);
  }
  void type(std::string_view text) {
    queueText(text);
    frames(framesToReact);
  }
  void send(SDL_Event event, int count = 2) {
    SDL_PushEvent(&event);
    frames(count);
  }
  /// These wait for the next frame, so that several can come in one.
  static void queueText(std::string_view text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    text.copy(event.text.text, sizeof event.text.text - 1);
    SDL_PushEvent(&event);
  }
  static void queueKey(SDL_Keycode key, Uint16 modifiers = KMOD_NONE) {
    const auto queue = [](Uint32 type, SDL_Keycode code, Uint16 held) {
      SDL_Event event{
          .key = {.type = type, .keysym = {SDL_GetScancodeFromKey(code), code, held, 0}}};
      SDL_PushEvent(&event);
    };
    const bool control = (modifiers & KMOD_CTRL) != 0;
    if (control) queue(SDL_KEYDOWN, SDLK_LCTRL, modifiers);
    queue(SDL_KEYDOWN, key, modifiers);
    queue(SDL_KEYUP, key, modifiers);
    if (control) queue(SDL_KEYUP, SDLK_LCTRL, KMOD_NONE);
  }

  const Places& places() const { return app_->places(); }
  glm::vec2 middleOf(const std::string& name) const {
    const Box box = places().at(name);
    return glm::vec2(box.low + box.high) / 2.0F;
  }
  glm::vec2 pixelOf(Point cell) {
    return workspace().camera().toPixel(centreOf(cell)) *
           static_cast<double>(window_->coarseness());
  }
  Workspace& workspace() { return app_->workspace(); }
  const WorldState& state() { return workspace().state(); }
  std::string moves() { return formatMoves(*state().moves, state().size()); }

 private:
  std::optional<Window> window_;
  std::optional<App> app_;
};

}  // namespace scree

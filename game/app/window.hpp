// The window, its renderer and ImGui, for as long as this object lives.
#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <memory>
#include <string>

namespace scree {

class Window {
 public:
  /// Throws std::runtime_error, with advice, if there is no display.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  SDL_Renderer* renderer() const { return renderer_.get(); }
  /// In pixels, which on a HiDPI screen are more than the points that events are given in.
  glm::ivec2 size() const;
  glm::vec2 pixelsInAPoint() const;
  /// The window's pixels to one of the world's picture: more than 1 on a very large screen.
  int coarseness() const;
  bool waitsForTheScreen() const;
  bool minimised() const { return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0; }

  void hide() { SDL_HideWindow(window_.get()); }
  void setTitle(const std::string& title);
  void setFullScreen(bool fullScreen);

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { SDL_Quit(); }
  };

  void create(bool accelerated);
  void createOnAPage(bool accelerated);

  Library library_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_{nullptr, SDL_DestroyRenderer};
  bool fullScreen_ = false;
};

}  // namespace scree

#include "game/app/window.hpp"

#include <SDL_opengl.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "engine/platform/page.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

/// OpenGL without a graphics card is several times slower than SDL's own software renderer.
bool isEmulated(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  if (SDL_GetRendererInfo(renderer, &info) != 0 ||
      !std::string_view(info.name).starts_with("opengl"))
    return false;
  const auto describe =
      reinterpret_cast<const GLubyte* (*)(GLenum)>(SDL_GL_GetProcAddress("glGetString"));
  const GLubyte* const name = describe == nullptr ? nullptr : describe(GL_RENDERER);
  if (name == nullptr) return false;
  const std::string_view text = reinterpret_cast<const char*>(name);
  return text.starts_with("llvmpipe") || text.starts_with("softpipe");
}

bool onWayland() { return std::string_view(SDL_GetCurrentVideoDriver()) == "wayland"; }

}  // namespace

Window::Library::Library() {
#ifdef SDL_HINT_IME_SUPPORT_EXTENDED_TEXT
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
#endif
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  // In a browser, SDL would otherwise use Asyncify to sleep in mid-frame, and the workers need
  // that.
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
#ifdef SDL_HINT_WINDOWS_DPI_SCALING
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
#endif
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  // With no display SDL picks a driver that shows nothing. That is wanted only if it was asked for.
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
  const bool unseen =
      (driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr;
  if (started && !unseen) return;
  SDL_Quit();
  throw std::runtime_error(
      "there is no display to open a window on. Without one, use scree-cli: see 'scree-cli "
      "--help'");
}

void Window::create(bool accelerated) {
  renderer_.reset();
  constexpr int titleBar = 48;
  SDL_Rect screen{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(0, &screen);
  const int width =
      std::min(screen.w, std::max(1280, std::min(screen.w, screen.h * 16 / 9) * 2 / 3));
  // Only the window manager knows how much room its frame takes. But Wayland does not tell of its
  // panels either, and ends a program whose window SDL has made maximised.
  const int height = std::min(screen.h - (onWayland() ? 2 * titleBar : 0), width * 9 / 16);
  const Uint32 fitted = height + titleBar > screen.h ? Uint32{SDL_WINDOW_MAXIMIZED} : 0;
  window_.reset(SDL_CreateWindow(
      "Scree", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
      fitted | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
  const Uint32 flags =
      accelerated ? SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC : SDL_RENDERER_SOFTWARE;
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, flags));
}

/// The page's style sheet sets the window's size, and the browser sets the frame rate.
void Window::createOnAPage(bool accelerated) {
  const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  window_.reset(
      SDL_CreateWindow("Scree", 0, 0, 1, 1, flags | (accelerated ? Uint32{SDL_WINDOW_OPENGL} : 0)));
  if (!window_) return;
  renderer_.reset(SDL_CreateRenderer(
      window_.get(), -1, accelerated ? SDL_RENDERER_ACCELERATED : SDL_RENDERER_SOFTWARE));
}

Window::Window() {
  // Under Wayland, SDL can show the software renderer's pixels only through OpenGL.
  const bool direct = !onWayland();
  if (direct) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  if (platform::Page* const page = platform::page()) {
    createOnAPage(page->hasGraphicsCard());
  } else {
    create(true);
    if (!renderer_ || (direct && isEmulated(renderer_.get()))) create(false);
    if (renderer_) SDL_SetWindowMinimumSize(window_.get(), 640, 400);
  }
  if (!renderer_) throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
  SDL_ShowWindow(window_.get());
  SDL_StopTextInput();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  imgui_bridge::start(window_.get(), renderer_.get());
}

Window::~Window() {
  imgui_bridge::stop();
  ImGui::DestroyContext();
}

glm::ivec2 Window::size() const {
  glm::ivec2 size(1);
  SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
  return {std::max(size.x, 1), std::max(size.y, 1)};
}

glm::vec2 Window::pixelsInAPoint() const {
  glm::ivec2 points(1);
  SDL_GetWindowSize(window_.get(), &points.x, &points.y);
  return glm::vec2(size()) / glm::vec2(std::max(points.x, 1), std::max(points.y, 1));
}

int Window::coarseness() const {
  // The world is drawn by the processor, which cannot fill many more pixels than this in a frame.
  const int mostPixels = platform::page() != nullptr ? 2'400'000 : 5'000'000;
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer_.get(), &info);
  const int longestSide = info.max_texture_width > 0
                              ? std::min(info.max_texture_width, info.max_texture_height)
                              : mostPixels;
  int coarseness = 1;
  for (glm::ivec2 pixels = size();
       pixels.x * pixels.y > mostPixels || std::max(pixels.x, pixels.y) >= longestSide;) {
    pixels = size() / ++coarseness;
  }
  return coarseness;
}

bool Window::waitsForTheScreen() const {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer_.get(), &info);
  return (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
}

void Window::setTitle(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::setFullScreen(bool fullScreen) {
  if (std::exchange(fullScreen_, fullScreen) == fullScreen) return;
  if (platform::Page* const page = platform::page()) return page->setFullScreen(fullScreen);
  SDL_SetWindowFullscreen(window_.get(), fullScreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

}  // namespace scree

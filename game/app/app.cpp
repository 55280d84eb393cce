#include "game/app/app.hpp"

#include <utility>

#include "game/input/editing.hpp"
#include "game/ui/overlays/overlays.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

constexpr int framesAfterAChange = 12;
/// Without vsync, this keeps the frame rate down.
constexpr double shortestFrame = 1.0 / 120;
constexpr double shortestRefresh = 1.0 / 500;
/// The type of those events of a page that SDL has none of its own for.
constexpr Uint32 pageEventType = SDL_USEREVENT;
using PageEvent = platform::Page::Event;
using SdlText = std::unique_ptr<char, void (*)(void*)>;

bool isMouse(const SDL_Event& event) {
  return event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL;
}

bool isText(const SDL_Event& event) {
#if SDL_VERSION_ATLEAST(2, 0, 22)
  if (event.type == SDL_TEXTEDITING_EXT) return true;
#endif
  return event.type == SDL_TEXTINPUT || event.type == SDL_TEXTEDITING;
}

/// Whether the next event may go to ImGui in the same frame as typed text. A click or a key with
/// Ctrl may not, since a field would handle it before the text.
bool textMayShareItsFrame() {
  SDL_Event next;
  return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
         (isText(next) ||
          (next.type == SDL_KEYUP && (next.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) == 0));
}

}  // namespace

void postPageEvent(PageEvent event) {
  SDL_Event posted{};
  if (event.kind == PageEvent::Kind::Typed) {
    posted.type = SDL_TEXTINPUT;
    event.bytes.copy(posted.text.text, sizeof posted.text.text - 1);
    SDL_PushEvent(&posted);
  } else if (event.kind == PageEvent::Kind::Backspace) {
    posted.key.keysym = {SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE, 0, 0};
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
      posted.type = type;
      SDL_PushEvent(&posted);
    }
  } else {
    posted.type = pageEventType;
    posted.user.data1 = new PageEvent(std::move(event));
    if (SDL_PushEvent(&posted) != 1) delete static_cast<PageEvent*>(posted.user.data1);
  }
}

App::App(Window& window, const Folders& folders, const std::string& argument, bool scripted)
    : window_(window),
      workspace_(
          *this, folders, argument, scripted,
          platform::page() != nullptr ? std::optional(platform::page()->recall()) : std::nullopt) {
  workspace_.panels.touched = platform::page() != nullptr && platform::page()->isUsedByTouch();
}

bool App::turn() {
  const double seconds = std::exchange(sinceLastTurn_, {}).seconds();
  // What an event starts must not be fast-forwarded by the time slept before it.
  const bool woken = framesLeft_ == 0 && SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_TRUE;
  frame(woken ? std::min(seconds, shortestFrame) : seconds);
  return !quitting_ && !platform::askedToEnd();
}

void App::rest() {
  // Idle, the autosave and the file watch still tick.
  constexpr int idleMilliseconds = 125;
  if (framesLeft_ == 0) SDL_WaitEventTimeout(nullptr, idleMilliseconds);
  // A hidden window may not be made to wait, whatever the renderer says.
  const double shortest =
      window_.waitsForTheScreen() && !window_.minimised() ? shortestRefresh : shortestFrame;
  if (const double early = shortest - sinceLastTurn_.seconds(); early > 0)
    SDL_Delay(static_cast<Uint32>(early * 1000));
}

void App::frame(double seconds) {
  const Stopwatch frameWatch;
  bool changed = workspace_.busy();
  const Tutorial::Prompt prompt = workspace_.tutorial.prompt();
  handleEvents();
  if (quitting_) return;
  controls_.repoint();
  touch_.tick(std::min(seconds, 0.05));
  const detail::LevelParts level = workspace_.state().level;
  workspace_.tick(seconds);
  const double engineSeconds = frameWatch.seconds();
  react(seconds);

  Notices& notices = workspace_.notices;
  changed |= notices.age(seconds) || level != workspace_.state().level ||
             prompt != workspace_.tutorial.prompt();
  if (std::exchange(noticesSeen_, notices.told()) != notices.told()) {
    changed = true;
    if (platform::page() != nullptr && !notices.list().empty())
      platform::page()->announce(notices.list().back().text);
  }
  if (changed || workspace_.busy() || !workspace_.game.world().scene.effects().idle() ||
      interface_.wantsFrame() || panelFinger_.wantsFrame())
    framesLeft_ = framesAfterAChange;
  if (framesLeft_ == 0) return;
  --framesLeft_;
  if (window_.minimised()) return;

  window_.setFullScreen(workspace_.settings.fullScreen);
  const std::string& title = workspace_.state().text().title;
  window_.setTitle(title.empty() ? "Scree" : title.substr(0, 200) + " - Scree");
  beginPanels();
  interface_.draw();
  // What a field has copied is on SDL's clipboard, which in a browser is not the system's.
  if (platform::page() != nullptr && SDL_HasClipboardText() == SDL_TRUE) {
    platform::page()->copy(clipboard(), "");
    setClipboard("");
  }
  const Stopwatch drawingWatch;
  Canvas& canvas = paintWorld();
  if (workspace_.panels.debugging)
    debugMarks_.paint(canvas, workspace_.game, workspace_.panels, workspace_.studiedCell().column);
  paintAim(canvas, workspace_.game, workspace_.toolbox, workspace_.previews());
  worldTexture_.upload(window_.renderer(), canvas);
  const double drawingSeconds = drawingWatch.seconds();
  present();
  interface_.record({frameWatch.seconds(), engineSeconds, drawingSeconds});
}

void App::handleEvents() {
  // Even while input waits, other programs that ask for the clipboard must be answered.
  SDL_PumpEvents();
  // What the panels asked for in the last frame comes first.
  workspace_.game.catchUp();
  for (SDL_Event event; !quitting_ && !workspace_.game.opensSoon() && SDL_PollEvent(&event) != 0;) {
    framesLeft_ = framesAfterAChange;
    const bool panelHadKeys = interface_.hasKeys();
    const bool fingerWasDown = panelFinger_.isDown();
    handle(event);
    workspace_.game.catchUp();
    // ImGui looks at buttons and keys once a frame, and would miss a press that is over by then.
    const bool key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const bool button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if ((key && (panelHadKeys || interface_.hasKeys())) || fingerWasDown != panelFinger_.isDown() ||
        (button && (panelHadKeys || interface_.covers(mouse_.value_or(glm::vec2())))))
      return;
    if (isText(event) && !textMayShareItsFrame()) return;
  }
}

void App::handleFinger(const SDL_TouchFingerEvent& event) {
  // A laptop's touchpad has fingers too, but they are not on the screen.
  if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
  workspace_.panels.touched = true;
  mouse_.reset();
  const glm::vec2 pixel = glm::vec2(event.x, event.y) * glm::vec2(window_.size());
  const float slack = 8 * window_.pixelsInAPoint().x;
  const bool overPanel = interface_.covers(pixel);
  const bool landsOnAPanel = event.type == SDL_FINGERDOWN && overPanel && !touch_.active();
  if (panelFinger_.is(event.fingerId) || (landsOnAPanel && !panelFinger_.isDown()))
    return panelFinger_.handle(event, pixel, slack);
  if (landsOnAPanel) return;
  // As a click on the world would, this ends the typing in a field.
  if (event.type == SDL_FINGERDOWN) ImGui::SetWindowFocus(nullptr);
  const auto coarseness = static_cast<float>(window_.coarseness());
  touch_.handle(event, pixel / coarseness, overPanel, slack / coarseness);
}

void App::passToPanels(SDL_Event event, bool panelHasKeys) {
  const bool keysAreElsewhere = !panelHasKeys || !workspace_.panels.rebinding.empty();
  if (keysAreElsewhere && (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT)) return;
  if (interface_.typing().take(event)) return;
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    if (imgui_bridge::isEnter(event.key.keysym) && event.key.repeat != 0) return;
    event.key.keysym = asOnQwerty(event.key.keysym);
  }
  imgui_bridge::handle(event);
}

void App::handle(const SDL_Event& event) {
  const bool panelHasKeys = interface_.hasKeys();
  if (event.type == SDL_MOUSEMOTION)
    mouse_ = glm::vec2(event.motion.x, event.motion.y) * window_.pixelsInAPoint();
  if (event.type == SDL_MOUSEBUTTONDOWN)
    mouse_ = glm::vec2(event.button.x, event.button.y) * window_.pixelsInAPoint();
  if (event.type == SDL_MOUSEBUTTONDOWN && mouse_) imgui_bridge::point(im(*mouse_));
  passToPanels(event, panelHasKeys);
  if (isMouse(event) && mouse_) {
    controls_.handleMouse(event, (*mouse_ + 0.5F) / static_cast<float>(window_.coarseness()),
                          interface_.covers(*mouse_));
  } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    controls_.handleKey(event.key, panelHasKeys);
  } else if (event.type >= SDL_FINGERDOWN && event.type <= SDL_FINGERMOTION) {
    handleFinger(event.tfinger);
  } else if (event.type >= SDL_DROPFILE && event.type <= SDL_DROPCOMPLETE) {
    handleDrop(event.drop);
  } else if (event.type == pageEventType) {
    handlePageEvent(*std::unique_ptr<PageEvent>(static_cast<PageEvent*>(event.user.data1)));
  } else if (event.type == SDL_RENDER_DEVICE_RESET) {
    worldTexture_ = {};
    interface_.dropTextures();
  } else if (event.type == SDL_WINDOWEVENT) {
    const bool lostFocus = event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (lostFocus || event.window.event == SDL_WINDOWEVENT_LEAVE) controls_.leave(lostFocus);
    if (event.window.event == SDL_WINDOWEVENT_LEAVE && SDL_GetMouseState(nullptr, nullptr) == 0)
      mouse_.reset();
  } else if (event.type == SDL_QUIT) {
    quit();
  }
}

void App::handleDrop(const SDL_DropEvent& event) {
  const SdlText text(event.file, SDL_free);
  const FollowUp closeDialog = workspace_.panels.closingTheDialog();
  if (event.type == SDL_DROPFILE) workspace_.documents.open(text.get(), closeDialog);
  if (event.type == SDL_DROPTEXT) droppedText_.append(text.get()).push_back('\n');
  if (event.type == SDL_DROPCOMPLETE && !droppedText_.empty())
    workspace_.documents.paste(std::exchange(droppedText_, {}), "The dropped text", closeDialog);
}

void App::handlePageEvent(PageEvent& event) {
  const FollowUp closeDialog = workspace_.panels.closingTheDialog();
  switch (event.kind) {
    case PageEvent::Kind::File:
      return workspace_.documents.open(event.bytes, closeDialog);
    case PageEvent::Kind::Pasted:
      if (!Documents::paintsAnEnding(workspace_.panels.dialog)) closeDialog();
      return editing::takePasted(workspace_, std::move(event.bytes));
    case PageEvent::Kind::Dropped:
      return workspace_.documents.paste(std::move(event.bytes), "The dropped text", closeDialog);
    case PageEvent::Kind::Link:
      return workspace_.documents.paste(std::move(event.bytes), "The link", closeDialog);
    case PageEvent::Kind::News:
      return workspace_.notices.tell(std::move(event.bytes));
    case PageEvent::Kind::Warning:
      return workspace_.notices.tell(std::move(event.bytes), Notice::Kind::Warning);
    case PageEvent::Kind::Problem:
      return workspace_.notices.fail(std::move(event.bytes));
    case PageEvent::Kind::LeftFullScreen:
      workspace_.settings.fullScreen = false;
      return;
    case PageEvent::Kind::TouchCancelled:
      touch_.cancel();
      return panelFinger_.cancel();
    case PageEvent::Kind::Typed:
    case PageEvent::Kind::Backspace:
      // These were posted as SDL's own.
      return;
  }
}

/// Dust and sound for what has just happened.
void App::react(double seconds) {
  const Settings& settings = workspace_.settings;
  const Game& game = workspace_.game;
  Effects& effects = workspace_.game.world().scene.effects();
  const bool won = !std::exchange(showedWin_, workspace_.showsOwnWin()) && showedWin_;
  const bool skipped = std::exchange(skipsHeard_, game.state().skips) != skipsHeard_;
  effects.setCalm(settings.reducedMotion);
  effects.advance(std::min(seconds, 0.1));
  effects.react(game.stage(), workspace_.camera());
  if (won) effects.celebrate(workspace_.camera());
  speaker_.with([&](Synth& synth) {
    synth.setVolume(settings.muted ? 0 : static_cast<float>(settings.volume) / 100);
    synth.hear(game.stage(), seconds);
    if (won) synth.playWin();
    if (skipped) synth.playSkip();
  });
}

Canvas& App::paintWorld() {
  const int coarseness = window_.coarseness();
  const Box clear = interface_.clear().grown(-6);
  const glm::ivec2 size = (window_.size() + (coarseness - 1)) / coarseness;
  if (Camera& camera = workspace_.camera();
      size != camera.canvas() || !(workspace_.holdsTheView() || touch_.active()))
    camera.setCanvas(size, {clear.low / coarseness, clear.high / coarseness});
  Canvas& canvas =
      workspace_.game.world().scene.paint(workspace_.game.stage(), workspace_.camera());
  paintGoals(canvas, workspace_.game);
  return canvas;
}

void App::beginPanels() {
  interface_.prepare(window_.size(), window_.pixelsInAPoint().x,
                     static_cast<float>(window_.coarseness()));
  imgui_bridge::beginFrame();
  // The interface works in pixels, so that its text is sharp on any screen.
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im(window_.size());
  io.DisplayFramebufferScale = {1, 1};
  if (workspace_.panels.touched) {
    panelFinger_.point();
  } else {
    imgui_bridge::point(
        im(mouse_ && !workspace_.toolbox.keyboardCursor ? *mouse_ : glm::vec2(-FLT_MAX)));
  }
  ImGui::NewFrame();
  panelFinger_.scroll();
}

void App::present() {
  ImGui::Render();
  interface_.typing().endFrame(window_.pixelsInAPoint());
  SDL_Renderer* const renderer = window_.renderer();
  const glm::ivec2 size = workspace_.camera().canvas() * window_.coarseness();
  const glm::ivec2 shake =
      workspace_.game.world().scene.effects().shake() * static_cast<float>(size.y);
  const SDL_Rect place{shake.x, shake.y, size.x, size.y};
  SDL_SetRenderDrawColor(renderer, 8, 9, 18, 255);
  if (shake != glm::ivec2() || size != window_.size()) SDL_RenderClear(renderer);
  if (worldTexture_.get() != nullptr) {
    // Each pixel becomes a whole number of the window's, so nothing need be blurred.
    SDL_SetTextureScaleMode(worldTexture_.get(), SDL_ScaleModeNearest);
    SDL_RenderCopy(renderer, worldTexture_.get(), nullptr, &place);
  }
  imgui_bridge::draw(renderer);
  SDL_RenderPresent(renderer);
}

std::function<std::string()> App::bulkyClipboard() {
  // Otherwise the window is not on the display whose clipboard that would read.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const bool readable = driver == "x11" || driver == "windows";
  return [readable] { return readable ? platform::clipboardBytes(maxFileBytes) : std::string(); };
}

std::string App::clipboard() {
  const SdlText text(SDL_GetClipboardText(), SDL_free);
  return text ? text.get() : "";
}

}  // namespace scree

#include "game/app/app.hpp"

#include <utility>

#include "game/ui/aim_marks.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

constexpr int framesAfterAChange = 12;
using SdlText = std::unique_ptr<char, void (*)(void*)>;

bool isMouse(const SDL_Event& event) {
  return event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL;
}

}  // namespace

App::App(Window& window, const Folders& folders, const std::filesystem::path& file)
    : window_(window),
      desk_(*this, folders, file),
      controls_(desk_),
      interface_(desk_, window.renderer()) {}

void App::run() {
  // Without vsync, this keeps the frame rate down. Idle, the autosave and the file watch still
  // tick.
  constexpr double shortestFrame = 1.0 / 120;
  constexpr int idleMilliseconds = 250;
  Stopwatch sinceLastFrame;
  while (!quitting_) {
    const bool idle = framesOwed_ == 0 && postponed_.empty();
    if (idle) SDL_WaitEventTimeout(nullptr, idleMilliseconds);
    if (const double early = shortestFrame - sinceLastFrame.seconds(); early > 0)
      SDL_Delay(static_cast<Uint32>(early * 1000));
    const double seconds = std::exchange(sinceLastFrame, {}).seconds();
    // What an event starts must not be fast-forwarded by the time slept before it.
    frame(idle && SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_TRUE
              ? std::min(seconds, shortestFrame)
              : seconds);
  }
}

void App::frame(double seconds) {
  const Stopwatch frameWatch;
  const std::size_t notices = desk_.notices.list().size();
  const Count revision = desk_.game.session().revision();
  waiting_.reset();
  interface_.runDeferred();
  handleEvents();
  controls_.repoint();
  const bool wasBusy = desk_.busy();
  desk_.tick(seconds);
  const double engineSeconds = frameWatch.seconds();
  react(seconds);

  const bool noticesChanged = desk_.notices.age(seconds) || notices != desk_.notices.list().size();
  if (wasBusy || desk_.busy() || noticesChanged || revision != desk_.game.session().revision() ||
      !scene().effects().idle() || interface_.wantsFrame()) {
    framesOwed_ = framesAfterAChange;
  }
  if (framesOwed_ == 0) return;
  --framesOwed_;
  if (window_.minimised()) return;

  window_.setFullScreen(desk_.settings.fullScreen);
  const std::string& title = desk_.game.session().level().title;
  window_.setTitle(title.empty() ? "Scree" : title.substr(0, 200) + " - Scree");
  beginPanels();
  interface_.draw();
  const Stopwatch drawingWatch;
  Canvas& canvas = paintWorld();
  if (desk_.debugging) debugMarks_.paint(canvas, desk_);
  paintAim(canvas, desk_);
  worldTexture_.upload(window_.renderer(), canvas);
  const double drawingSeconds = drawingWatch.seconds();
  present();
  interface_.record({frameWatch.seconds(), engineSeconds, drawingSeconds});
}

void App::handleEvents() {
  SDL_Event event;
  while (!quitting_) {
    if (!postponed_.empty()) {
      event = postponed_.front();
      postponed_.pop_front();
    } else if (SDL_PollEvent(&event) == 0) {
      return;
    }
    framesOwed_ = framesAfterAChange;
    const bool panelHadKeys = interface_.hasKeys();
    const Count world = desk_.game.session().worldNumber();
    handle(event);
    // ImGui looks at buttons and keys once a frame, and would miss a press that is over by then.
    const bool key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const bool button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if ((key && (panelHadKeys || interface_.hasKeys())) ||
        (button && interface_.covers(mouse_.value_or(glm::vec2()))))
      return;
    // The camera and the hand have yet to be fitted to a new world.
    if (world != desk_.game.session().worldNumber()) return;
  }
}

void App::trackMouse(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION)
    mouse_ = glm::vec2(event.motion.x, event.motion.y) * window_.pixelsInAPoint();
  if (event.type == SDL_MOUSEBUTTONDOWN)
    mouse_ = glm::vec2(event.button.x, event.button.y) * window_.pixelsInAPoint();
}

void App::passToPanels(SDL_Event event, bool panelHasKeys) {
  if (!panelHasKeys && (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT)) return;
  const bool enter =
      (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.keysym.sym == SDLK_RETURN;
  if (enter && event.key.repeat != 0) return;
  imgui_bridge::handle(event);
  if (!enter || (event.type == SDL_KEYDOWN && ImGui::GetIO().WantTextInput)) return;
  // Older ImGui presses a button on Space alone, and players expect Enter to do it too.
  event.key.keysym = {SDL_SCANCODE_SPACE, SDLK_SPACE, event.key.keysym.mod, 0};
  imgui_bridge::handle(event);
}

void App::handle(const SDL_Event& event) {
  const bool panelHasKeys = interface_.hasKeys();
  passToPanels(event, panelHasKeys);
  trackMouse(event);
  if (isMouse(event) && mouse_) {
    controls_.handleMouse(event, (*mouse_ + 0.5F) / static_cast<float>(window_.coarseness()),
                          interface_.covers(*mouse_));
  } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    controls_.handleKey(event.key, panelHasKeys);
  } else if (event.type == SDL_DROPFILE) {
    const SdlText path(event.drop.file, SDL_free);
    if (desk_.documents.open(path.get())) desk_.dialog = Dialog::None;
  } else if (event.type == SDL_DROPTEXT) {
    desk_.documents.paste(SdlText(event.drop.file, SDL_free).get());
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

Scene& App::scene() {
  if (std::exchange(sceneWorld_, desk_.game.session().worldNumber()) != sceneWorld_)
    scene_ = std::make_unique<Scene>();
  return *scene_;
}

/// Dust and sound for what has just happened.
void App::react(double seconds) {
  const Settings& settings = desk_.settings;
  const Game& game = desk_.game;
  Effects& effects = scene().effects();
  const bool won = !std::exchange(showedWin_, desk_.showsWin()) && showedWin_;
  const bool skipped = std::exchange(skipsHeard_, game.skips()) != skipsHeard_;
  effects.setCalm(settings.reducedMotion);
  effects.advance(std::min(seconds, 0.1));
  effects.react(game.stage(), desk_.camera);
  if (won) effects.celebrate(desk_.camera);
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
  desk_.camera.setCanvas((window_.size() + (coarseness - 1)) / coarseness,
                         {clear.low / coarseness, clear.high / coarseness});
  Canvas& canvas = scene().paint(desk_.game.stage(), desk_.camera);
  paintGoals(canvas, desk_);
  return canvas;
}

const Canvas& App::picture() { return paintWorld(); }

void App::beginPanels() {
  interface_.prepare(window_.size(), static_cast<float>(window_.coarseness()));
  imgui_bridge::beginFrame();
  // The interface works in pixels, so that its text is sharp on any screen.
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im(window_.size());
  io.DisplayFramebufferScale = {1, 1};
  io.MousePos =
      im(desk_.keyboardCursor ? glm::vec2(-FLT_MAX) : mouse_.value_or(glm::vec2(-FLT_MAX)));
  ImGui::NewFrame();
}

void App::present() {
  ImGui::Render();
  SDL_Renderer* const renderer = window_.renderer();
  const glm::ivec2 size = desk_.camera.canvas() * window_.coarseness();
  const glm::ivec2 shake =
      scene_ ? scene_->effects().shake() * static_cast<float>(size.y) : glm::vec2();
  const SDL_Rect place{shake.x, shake.y, size.x, size.y};
  SDL_SetRenderDrawColor(renderer, 8, 9, 18, 255);
  if (shake != glm::ivec2() || size != window_.size()) SDL_RenderClear(renderer);
  if (worldTexture_.get() != nullptr)
    SDL_RenderCopy(renderer, worldTexture_.get(), nullptr, &place);
  imgui_bridge::draw(renderer);
  SDL_RenderPresent(renderer);
}

void App::keepAlive() {
  constexpr double betweenFrames = 0.04;
  if (!waiting_) waiting_.emplace();
  if (waiting_->seconds() < betweenFrames) return;
  bool cancelled = false;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const Command* const command =
        event.type == SDL_KEYDOWN ? commandFor(event.key.keysym) : nullptr;
    cancelled |= event.type == SDL_QUIT || (command != nullptr && command->action == Action::Back);
    trackMouse(event);
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      imgui_bridge::handle(event);
    } else {
      postponed_.push_back(event);
    }
  }
  std::erase_if(postponed_, [](const SDL_Event& event) {
    return event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
  });
  beginPanels();
  cancelled |= interface_.drawWaiting();
  present();
  waiting_.emplace();
  framesOwed_ = framesAfterAChange;
  if (cancelled) throw Cancelled();
}

std::string App::clipboard() {
  const SdlText text(SDL_GetClipboardText(), SDL_free);
  return text ? text.get() : "";
}

}  // namespace scree

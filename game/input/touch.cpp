#include "game/input/touch.hpp"

#include <glm/geometric.hpp>

#include "game/play/worker/playthrough.hpp"

namespace scree {

void Touch::handle(const SDL_TouchFingerEvent& event, glm::dvec2 pixel, bool overPanel,
                   double slack) {
  if (event.type == SDL_FINGERDOWN) return land(event.fingerId, pixel, slack);
  if (!fingers_.contains(event.fingerId)) return;
  if (phase_ == Phase::Viewing) {
    pinch(event.fingerId, pixel);
  } else if (phase_ == Phase::Aiming) {
    // The place where it lifts is ignored, so that the move is the one that was previewed.
    if (event.type != SDL_FINGERUP) aim(pixel, overPanel, slack);
  } else {
    if (phase_ == Phase::Waiting && glm::distance(pixel, start_) > slack) press();
    if (phase_ != Phase::Waiting) workspace_.toolbox.pointTo(workspace_.camera().cellAt(pixel));
  }
  fingers_[event.fingerId] = pixel;
  if (event.type == SDL_FINGERUP) lift(event.fingerId);
}

/// A stick or a bomb needs a row, so there is none above or below the world.
void Touch::aim(glm::dvec2 pixel, bool overPanel, double slack) {
  Toolbox& toolbox = workspace_.toolbox;
  const Camera& camera = workspace_.camera();
  const Box world = camera.boxOf(camera.world().bounds());
  const bool inARow = pixel.y >= world.low.y - slack && pixel.y <= world.high.y + slack;
  toolbox.aiming = !overPanel && (inARow || !toolbox.tool().isAimed());
  toolbox.pointTo(camera.cellAt(pixel));
}

void Touch::land(SDL_FingerID finger, glm::dvec2 pixel, double slack) {
  Toolbox& toolbox = workspace_.toolbox;
  fingers_[finger] = pixel;
  toolbox.keyboardCursor = workspace_.panels.haveKeys = false;
  if (fingers_.size() > 1) return cancel();
  const bool counts = toolbox.tool().isAimed() || toolbox.tracing ||
                      (workspace_.state().attempt && !toolbox.holds(ToolKind::Pen));
  phase_ = counts ? Phase::Aiming : Phase::Waiting;
  start_ = pixel;
  secondsDown_ = 0;
  aim(pixel, false, slack);
}

void Touch::cancel() {
  Toolbox& toolbox = workspace_.toolbox;
  // A stroke that turns into a pinch within this time was not meant.
  constexpr double secondsToTakeBack = 0.4;
  if (phase_ == Phase::Using && secondsDown_ < secondsToTakeBack) {
    toolbox.callOff();
    if (toolbox.tool().plays())
      workspace_.game.post([](Playthrough& play) { play.live().takeBack(); });
  }
  toolbox.letGo();
  phase_ = Phase::Viewing;
  toolbox.aiming = false;
}

void Touch::pinch(SDL_FingerID finger, glm::dvec2 pixel) {
  const glm::dvec2 before = std::exchange(fingers_[finger], pixel);
  if (fingers_.size() != 2 || before == pixel) return;
  const glm::dvec2 other =
      (fingers_.begin()->first == finger ? *fingers_.rbegin() : *fingers_.begin()).second;
  const auto span = [&](glm::dvec2 from) { return std::max(1.0, glm::distance(from, other)); };
  workspace_.camera().zoomAt((before + other) / 2.0, span(pixel) / span(before));
  workspace_.camera().pan((pixel - before) / 2.0);
  workspace_.game.world().following = false;
}

void Touch::lift(SDL_FingerID finger) {
  fingers_.erase(finger);
  if (phase_ == Phase::Waiting || (phase_ == Phase::Aiming && workspace_.toolbox.aiming)) press();
  if (phase_ == Phase::Using) workspace_.toolbox.release();
  phase_ = Phase::Viewing;
  workspace_.toolbox.aiming = false;
}

void Touch::press() {
  phase_ = Phase::Using;
  Toolbox& toolbox = workspace_.toolbox;
  if (toolbox.tool().plays()) workspace_.game.post([](Playthrough& play) { play.live().mark(); });
  toolbox.press({.secondary = toolbox.tool().marks() && workspace_.panels.fingerRemoves});
}

void Touch::tick(double seconds) {
  constexpr double secondsForASecondFinger = 0.1;
  secondsDown_ += seconds;
  if (phase_ == Phase::Waiting && secondsDown_ >= secondsForASecondFinger) press();
}

}  // namespace scree

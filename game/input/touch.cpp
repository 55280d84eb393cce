#include "game/input/touch.hpp"

#include <glm/geometric.hpp>

namespace scree {
namespace {

constexpr double secondsForASecondFinger = 0.1;
/// A stroke that turns into a pinch within this time was not meant.
constexpr double secondsToTakeBack = 0.4;

}  // namespace

void Touch::handle(const SDL_TouchFingerEvent& event, glm::dvec2 pixel, bool overPanel,
                   double slack) {
  if (event.type == SDL_FINGERDOWN) return land(event.fingerId, pixel);
  if (!fingers_.contains(event.fingerId)) return;
  if (phase_ == Phase::Viewing) {
    pinch(event.fingerId, pixel);
  } else {
    if (phase_ == Phase::Waiting && glm::distance(pixel, start_) > slack) press();
    fingers_[event.fingerId] = pixel;
    workspace_.toolbox.aiming = phase_ != Phase::Aiming || !overPanel;
    if (phase_ != Phase::Waiting) workspace_.toolbox.pointTo(workspace_.camera().cellAt(pixel));
  }
  if (event.type == SDL_FINGERUP) lift(event.fingerId, overPanel);
}

void Touch::land(SDL_FingerID finger, glm::dvec2 pixel) {
  Toolbox& toolbox = workspace_.toolbox;
  fingers_[finger] = pixel;
  toolbox.keyboardCursor = workspace_.panels.haveKeys = false;
  toolbox.aiming = fingers_.size() == 1;
  if (fingers_.size() > 1) return cancel();
  const bool counts = toolbox.holds(ToolKind::Stick) || workspace_.state().attempt;
  phase_ = counts ? Phase::Aiming : Phase::Waiting;
  start_ = pixel;
  secondsDown_ = 0;
  toolbox.pointTo(workspace_.camera().cellAt(pixel));
}

void Touch::cancel() {
  Toolbox& toolbox = workspace_.toolbox;
  if (phase_ == Phase::Using)
    secondsDown_ < secondsToTakeBack ? toolbox.callOff() : toolbox.letGo();
  phase_ = Phase::Viewing;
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

void Touch::lift(SDL_FingerID finger, bool overPanel) {
  fingers_.erase(finger);
  if (phase_ == Phase::Waiting || (phase_ == Phase::Aiming && !overPanel)) press();
  if (phase_ == Phase::Using) workspace_.toolbox.release();
  phase_ = Phase::Viewing;
  workspace_.toolbox.aiming = false;
}

void Touch::press() {
  phase_ = Phase::Using;
  Toolbox& toolbox = workspace_.toolbox;
  toolbox.press({.secondary = toolbox.tool().marks() && workspace_.panels.fingerRemoves});
}

void Touch::tick(double seconds) {
  secondsDown_ += seconds;
  if (phase_ == Phase::Waiting && secondsDown_ >= secondsForASecondFinger) press();
}

}  // namespace scree

#include "game/playback/playback.hpp"

#include <utility>

namespace scree {

void Playback::add(Footage footage) {
  if (footage.jump) {
    jump_ = std::move(footage.jump);
    stage_.clearAir();
    animations_.clear();
  }
  upToDate_ = upToDate_ && !jump_ && footage.animations.empty() && footage.now == now_;
  std::ranges::move(footage.animations, std::back_inserter(animations_));
  blocked_.insert(blocked_.end(), footage.blocked.begin(), footage.blocked.end());
  now_ = footage.now;
}

void Playback::perform() {
  stage_.cues.clear();
  stage_.rocksLanded = 0;
  stage_.action.reset();
  for (const Point source : std::exchange(blocked_, {}))
    stage_.cue(Cue::Kind::Blocked, centreOf(source));

  constexpr std::size_t tilesInAFrame = 1024;
  if (jump_ && !mirror_.restoreSome(stage_.resting, *jump_, tilesInAFrame)) return;
  jump_.reset();
  if (std::exchange(upToDate_, true)) return;
  stage_.clearAir();
  for (std::unique_ptr<Animation>& animation : animations_) {
    if (animation->perform(now_, stage_)) animation.reset();
  }
  std::erase(animations_, nullptr);
}

void Playback::catchUp(const Pulse& pulse) {
  for (perform(); behind(); perform()) {
    if (pulse) pulse();
  }
}

std::size_t Playback::bytes() const {
  std::size_t total = stage_.resting.bytes();
  for (const std::unique_ptr<Animation>& animation : animations_) total += animation->bytes();
  return total;
}

}  // namespace scree

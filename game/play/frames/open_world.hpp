// All that the frames keep about the open world. Another level replaces it whole.
#pragma once

#include "game/play/frames/hints.hpp"
#include "game/play/frames/live_ending.hpp"
#include "game/play/frames/previewer.hpp"
#include "game/play/frames/rewinder.hpp"
#include "game/play/frames/tracer.hpp"
#include "game/playback/stage/playback.hpp"
#include "game/view/scene.hpp"

namespace scree {

struct OpenWorld {
  explicit OpenWorld(const WorldState& state) : playback(state.size(), state.materials()) {
    camera.frame(state.size());
  }

  const Stage& stage() const { return playback.stage(); }
  /// Keeps what is happening in view, unless the player has taken the camera.
  void followAction(const WorldState& state, double seconds) {
    const bool skipped =
        std::exchange(skipsFollowed_, state.skips).value_or(state.skips) != state.skips;
    if (stage().action || !state.moving) action_ = stage().action;
    if (!following || camera.seesAll()) return;
    if (action_) camera.follow(*action_, 1 - std::exp(-14 * seconds));
    if (skipped && state.skippedTo) camera.follow(centreOf(*state.skippedTo), 1);
  }

  Playback playback;
  Scene scene;
  Camera camera;
  bool following = true;
  Previewer previewer;
  LiveEnding ending;
  Tracer tracer;
  Hints hints;
  Rewinder rewinder;

 private:
  std::optional<glm::vec2> action_;
  std::optional<Count> skipsFollowed_;
};

}  // namespace scree

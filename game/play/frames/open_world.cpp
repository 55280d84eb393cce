#include "game/play/frames/open_world.hpp"

namespace scree {

void OpenWorld::followAction(const WorldState& state, double seconds) {
  const bool skipped =
      std::exchange(skipsFollowed_, state.skips).value_or(state.skips) != state.skips;
  if (stage().action || !state.moving) action_ = stage().action;
  if (!following || camera.seesAll()) return;
  if (action_) camera.follow(*action_, 1 - std::exp(-14 * seconds));
  if (skipped && state.skippedTo) camera.follow(centreOf(*state.skippedTo), 1);
}

}  // namespace scree

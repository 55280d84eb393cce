#include "game/playback/steering/physics.hpp"

namespace scree {

void Physics::enter(Mode mode) {
  if (std::exchange(picture.mode_, mode) == mode) return;
  holdingPieces = false;
  switch (mode) {
    case Mode::Steered:
      // The engine will tell anew what burns, and how far every moving grain has to go.
      fires.replace();
      picture.openings.forgetAll();
      sand.undermined.clear();
      for (std::vector<MovingGrain>& row : picture.rows) {
        for (MovingGrain& grain : row) grain.poured = false;
      }
      return;
    case Mode::Free:
      // What has yet to react or to catch fire is left to the picture's own liquids.
      reactions.forget();
      fires.forgetUnlit();
      liquids.takeFromGrid();
      [[fallthrough]];
    case Mode::Approximate:
      picture.replaceFlux();
      bodies.setFree();
      sand.stopRolling();
      sand.retryHeld();
  }
}

void Physics::dropMotion() {
  picture.replaceGrains();
  picture.replaceFlux();
  picture.fallen = 0;
  enter(Mode::Steered);
  liquids.replace();
  fires.replace();
  reactions.forget();
  bodies.replace();
  waiting.clear();
  sand.held.clear();
  sand.stopRolling();
}

Activity Physics::step(float seconds, Liquids::Damping damping) {
  picture.liquidAt = nullptr;
  if (liquids.outOfGrid()) picture.liquidAt = [this](Point cell) { return liquids.covering(cell); };
  sand.tick(seconds);
  const std::vector<Span> undermined = std::exchange(sand.undermined, {});
  if (!undermined.empty() && !holdingPieces) bodies.findLoose(undermined);
  bodies.tick(seconds);
  const bool admitted = admit(waiting, picture, seconds, sand.rolling());
  fires.tick(seconds);
  const bool reacted = reactions.tick(seconds);
  const bool progress =
      fires.burning() || reacted || bodies.moved() || (sand.moved() && !sand.rolling());
  return {sand.moved() || bodies.moved() || admitted || reacted, progress,
          liquids.tick(seconds, progress, damping)};
}

}  // namespace scree

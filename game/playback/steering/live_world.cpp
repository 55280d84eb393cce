#include "game/playback/steering/live_world.hpp"

#include <algorithm>
#include <cmath>

namespace scree {

std::size_t Keyframe::bytes(const Keyframe* other) const {
  const auto sizeOf = [](const auto& list) { return list.size() * sizeof list.front(); };
  std::size_t total = sizeof *this + sizeOf(resting) + sizeOf(movingGrains) + sizeOf(waiting) +
                      sizeOf(flux) + sizeOf(held) + liquids.bytes() + sizeOf(fire.unlit) +
                      sizeOf(fire.planned) + sizeOf(reactions);
  for (const std::vector<MovingGrain>& row : movingGrains) total += sizeOf(row);
  for (const Body& body : bodies)
    total += sizeof body + sizeOf(body.spans) + sizeOf(body.feet) + sizeOf(body.heads);
  const bool comparable = other != nullptr && other->size == size;
  for (std::size_t tile = 0; tile < resting.size(); ++tile) {
    if (resting[tile] && !(comparable && resting[tile] == other->resting[tile]))
      total += resting[tile]->bytes();
  }
  return total;
}

void LiveWorld::noteChange() {
  keyframe_.reset();
  unshown_ = true;
}

void LiveWorld::restore(const Tiles& resting, const Tiles& engine, Reconciler::Clock clock) {
  dropMotion();
  settling_ = {};
  noteChange();
  picture.happenings = {};
  picture.random = Random(0);
  picture.openings.forgetAll();
  constexpr std::size_t tilesInAPulse = 256;
  while (!mirror_.restoreSome(picture.grid, resting, tilesInAPulse)) {
    if (pulse_) pulse_();
  }
  reconciler.restart(clock, [&](std::size_t tile) { return resting[tile] != engine[tile]; });
}

void LiveWorld::show(const Keyframe& keyframe, const Tiles& engine) {
  restore(keyframe.resting, engine, keyframe.clock);
  // A gesture is no part of a keyframe, so what ran free cannot go on so.
  enter(keyframe.mode == Mode::Steered ? Mode::Steered : Mode::Approximate);
  picture.replaceGrains(keyframe.movingGrains);
  picture.replaceFlux(keyframe.flux);
  picture.random = keyframe.random;
  picture.fallen = keyframe.fallen;
  bodies.replace(keyframe.bodies);
  waiting = keyframe.waiting;
  sand.held = keyframe.held;
  settling_ = keyframe.settling;
  liquids.replace(keyframe.liquids);
  fires.replace(keyframe.fire);
  reactions.pending = keyframe.reactions;
  reactions.surplus = keyframe.surplus;
}

std::shared_ptr<const Keyframe> LiveWorld::keyframe() {
  if (fading()) finish();
  if (keyframe_) return keyframe_;
  return keyframe_ = std::make_shared<Keyframe>(Keyframe{
             picture.grid.size(), picture.grid.pitch(), picture.materials.shared_from_this(),
             picture.mode(), mirror_.capture(picture.grid),
             picture.movingGrains > 0 ? picture.rows : GrainRows(), bodies.all(), waiting,
             picture.flux.due(), sand.held, liquids.state(), fires.state(), reactions.pending,
             reactions.surplus, picture.random, picture.fallen, settling_, reconciler.clock()});
}

void LiveWorld::expect(std::optional<Count> rows, Count cells) {
  liquids.expect(rows.has_value());
  reconciler.expect(rows.has_value(), cells);
  if (rows) {
    const Count changes = std::ssize(fires.state().unlit) + std::ssize(fires.state().planned) +
                          std::ssize(reactions.pending);
    picture.fallen = 0;
    settling_.toFall = *rows + changes * picture.rowsForACell();
    settling_.unpoured = settling_.toFall > 0 || liquids.moving();
  }
  sand.retryHeld();
  settling_.moving = moving() || settling() || picture.movingGrains > 0 || bodies.any() ||
                     !waiting.empty() || liquids.moving() || reacting();
  noteChange();
  if (!moving()) finish();
}

void LiveWorld::tick(float seconds) {
  if (!moving() && !fading() && !free()) return;
  noteChange();
  if (fading()) return reconciler.fade(seconds);
  animationClock_ = std::fmod(animationClock_ + seconds, 4096.0F);
  const Activity activity = step(seconds, reconciler.damping());
  if (!free() && reconciler.tick(seconds, activity)) {
    settling_ = {};
    return;
  }
  const bool flows = liquids.moving() || reacting();
  settling_.unpoured = (settling() || free()) && (sand.settling() || bodies.moved() || flows ||
                                                  (sand.rolling() && activity.solids));
  settling_.moving = moving() || activity.solids || flows;
}

void LiveWorld::finish() {
  settling_ = {};
  noteChange();
  reconciler.jump();
}

void LiveWorld::takeOnCatch() {
  std::vector<float> speeds;
  for (const std::vector<MovingGrain>& row : picture.rows) {
    const auto falling =
        std::ranges::find_if(row, [](const MovingGrain& one) { return one.across == 0; });
    const float below = speeds.empty() ? 0 : speeds.back();
    speeds.push_back(falling != row.end() ? falling->speed : below);
  }
  std::vector<Body> flying = bodies.all();
  settling_ = {};
  noteChange();
  for (const Span span : reconciler.takeOnCatch()) sand.loosenAround(span);
  for (std::size_t height = 0; height < speeds.size(); ++height) {
    for (MovingGrain& grain : picture.rows[height]) grain.speed = speeds[height];
  }
  // The old pieces only lend their speeds, to those that are found in their place.
  bodies.replace(std::move(flying));
}

void LiveWorld::copy(std::span<const Span> spans) {
  for (const Span span : spans) {
    picture.wipe(span);
    picture.grid.copy(picture.result, span, span.begin);
    picture.effort.spend(1 + span.length() / 32);
  }
  picture.openings.forgetAll();
  noteChange();
}

void LiveWorld::mendAtOnce() {
  if (moving() && !free() && reconciler.finishFade()) noteChange();
}

double LiveWorld::progress() const {
  if (!settling()) return 1;
  const Count toFall = settling_.toFall;
  const double solids =
      toFall == 0
          ? 1
          : std::clamp(static_cast<double>(picture.fallen) / static_cast<double>(toFall), 0.0, 1.0);
  if (liquids.state().firstError == 0) return liquids.moving() && toFall == 0 ? 0 : solids;
  const double liquid = std::min(liquids.state().progress, 0.998F);
  return toFall == 0 ? liquid : (solids + liquid) / 2;
}

Count LiveWorld::airborne() const {
  float liquid = 0;
  for (const Drop& drop : liquids.state().drops) liquid += drop.volume;
  return picture.movingGrains + std::ssize(waiting) + std::lround(liquid);
}

StageUpdate LiveWorld::takeUpdate() {
  StageUpdate update;
  update.happenings = std::exchange(picture.happenings, {});
  update.corrections = reconciler.corrections();
  if (!std::exchange(unshown_, false)) return update;
  update.world = mirror_.capture(picture.grid, pulse_);
  picture.show(update.air);
  bodies.show(update.air);
  liquids.state().show(update.air);
  fires.show(update.air);
  update.air.clock = animationClock_;
  return update;
}

}  // namespace scree

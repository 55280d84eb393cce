#include "game/playback/steering/live_world.hpp"

#include <algorithm>
#include <cmath>

namespace scree {

std::size_t Keyframe::bytes(const Keyframe* other) const {
  const auto sizeOf = [](const auto& list) { return list.size() * sizeof list.front(); };
  std::size_t total = sizeof *this + sizeOf(resting) + sizeOf(movingGrains) + sizeOf(waiting) +
                      sizeOf(flux) + sizeOf(held) + liquids.bytes() + sizeOf(fire.planned) +
                      sizeOf(script.steps);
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
  showLiquidsToSolids();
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
  script.replace(keyframe.script);
  noteChange();
}

std::shared_ptr<const Keyframe> LiveWorld::keyframe() {
  if (fading()) finish();
  if (keyframe_) return keyframe_;
  return keyframe_ = std::make_shared<Keyframe>(Keyframe{
             picture.grid.size(), picture.grid.pitch(), picture.materials.shared(),
             mirror_.capture(picture.grid), picture.movingGrains > 0 ? picture.rows : GrainRows(),
             bodies.all(), picture.suspended, waiting, picture.flux.due(), sand.held,
             liquids.state(), fires.state(), script.state(), picture.random, picture.fallen,
             settling_, reconciler.clock()});
}

void LiveWorld::expect(std::optional<Count> rows, Count cells) {
  liquids.expect(rows.has_value());
  reconciler.expect(rows.has_value(), cells);
  if (rows) {
    picture.fallen = 0;
    settling_.toFall = *rows;
    settling_.unpoured = settling_.toFall > 0 || liquids.moving() || settling();
  }
  sand.retryHeld();
  settling_.moving = moving() || settling() || picture.movingGrains > 0 || bodies.any() ||
                     !waiting.empty() || liquids.moving() || reacting();
  noteChange();
  if (!moving() && !free()) finish();
}

void LiveWorld::tick(float seconds) {
  if (!moving() && !fading() && !free()) return;
  noteChange();
  if (fading()) return reconciler.fade(seconds);
  animationClock_ = std::fmod(animationClock_ + seconds, 4096.0F);
  const Activity activity = step(seconds, reconciler.damping());
  if (reconciler.tick(seconds, activity)) {
    settling_ = {};
    return;
  }
  const bool flows = liquids.moving() || reacting();
  settling_.unpoured =
      (settling() || free()) && (sand.settling() || bodies.moved() || flows ||
                                 activity.handedOver || (sand.rolling() && activity.solids));
  settling_.moving = moving() || activity.solids || flows;
}

void LiveWorld::finish() {
  settling_ = {};
  noteChange();
  reconciler.jump();
}

void LiveWorld::takeOnCatch() {
  std::vector<float> speeds(picture.rows.size());
  for (Height height(1); height <= picture.grid.top(); ++height) {
    float& speed = speeds[static_cast<std::size_t>(height.value)];
    speed = speeds[static_cast<std::size_t>(height.value) - 1];
    picture.removeGrains(height, [&](const MovingGrain& grain) {
      const bool goes = picture.freeAt(Point{Column(grain.column), height});
      if (goes && grain.across == 0) speed = grain.speed;
      return goes;
    });
  }
  std::erase_if(waiting, [&](const QueuedGrain& grain) { return picture.freeAt(grain.source); });
  noteChange();
  for (const Span span : reconciler.takeOnCatch()) {
    for (const Span row : {span.widened(), span.widened().shifted(picture.grid.pitch())}) {
      for (Index at = row.begin; at < row.end; ++at) {
        if (picture.freeAt(at))
          sand.loosen(at, speeds[static_cast<std::size_t>(picture.grid.heightOf(at).value)]);
      }
    }
  }
}

void LiveWorld::stopWhatIsFree() {
  for (Height height(1); height <= picture.grid.top(); ++height) {
    picture.removeGrains(height, [&](const MovingGrain& grain) {
      const Index at = picture.grid.indexOf({Column(grain.column), height});
      if (!picture.freeAt(at)) return false;
      picture.grid.put(at, grain.contents);
      script.speeds[at] = grain.speed;
      return true;
    });
  }
  bodies.removeIf([&](const Body& body) {
    for (const Span span : body.free() ? std::span(body.spans) : std::span<const Span>())
      script.speeds[span.begin] = body.speed;
    return body.free();
  });
  std::erase_if(sand.held, [&](Index at) { return picture.freeAt(at); });
}

bool LiveWorld::backedUp(double rate) const {
  return static_cast<double>(std::ssize(waiting) + script.backlog() + script.heldUp()) >
         4 + rate / 4;
}

double LiveWorld::tapPace() const {
  return script.lag() > (liquids.state().towers ? 1.5F : 6) ? 0.5 : 1;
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
  if (!moving() || free()) return;
  const bool faded = reconciler.finishFade();
  // A keyframe has no note of what the liquids have yet to notice.
  if (liquids.followSolids() || faded) noteChange();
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
  return picture.movingGrains + std::ssize(waiting) + script.backlog() + std::lround(liquid);
}

StageUpdate LiveWorld::takeUpdate() {
  StageUpdate update;
  update.happenings = std::exchange(picture.happenings, {});
  update.corrections = reconciler.corrections();
  if (!std::exchange(unshown_, false)) return update;
  update.world = mirror_.capture(picture.grid, pulse_);
  picture.show(update.air);
  bodies.show(update.air);
  bobbing.show(update.air);
  liquids.state().show(update.air);
  fires.show(update.air);
  script.show(update.air);
  update.air.clock = animationClock_;
  return update;
}

}  // namespace scree

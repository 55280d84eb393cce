#include "game/playback/steering/physics.hpp"

namespace scree {

void Physics::showLiquidsToSolids() {
  picture.liquidAt = nullptr;
  if (liquids.outOfGrid()) picture.liquidAt = [this](Point cell) { return liquids.covering(cell); };
}

void Physics::beginGesture() {
  picture.underAGesture = true;
  holdingPieces = false;
  liquids.takeFromGrid();
}

void Physics::release() {
  const std::vector<std::pair<Opening, int>> due = picture.flux.due();
  for (const auto& [opening, net] : due) {
    const Segment segment = picture.openings.segmentNumbered(opening.left, opening.leftSegment);
    // A segment that a piece has yet to open is known by the fixed cell under it.
    const Height height = segment.low <= segment.high
                              ? segment.low
                              : Height(static_cast<int>(opening.leftSegment >> 16) + 1);
    if (picture.freeAt(Point{opening.left, height}))
      picture.flux.add(picture.flux.of(opening), -net);
  }
  liquids.release();
  fires.release();
  bodies.release();
  const std::vector<Span> loose = script.release(waiting);
  for (const Span span : loose) {
    for (Index at = span.begin; at < span.end; ++at) sand.loosen(at);
  }
  if (!loose.empty()) bodies.findLoose(loose);
  sand.retryHeld();
}

void Physics::endGesture() {
  if (!free()) return;
  fires.dropFree();
  for (Height height(1); height <= picture.grid.top(); ++height) {
    for (MovingGrain& grain : picture.row(height))
      grain.poured = grain.poured && !picture.freeAt(Point{Column(grain.column), height});
  }
  picture.underAGesture = holdingPieces = false;
  picture.reached = {};
  picture.suspended.clear();
  picture.openings.forgetAll();
  liquids.release();
  sand.undermined.clear();
}

void Physics::dropMotion() {
  picture.replaceGrains();
  picture.replaceFlux();
  picture.fallen = 0;
  picture.roundDelay = 0;
  liquids.replace();
  endGesture();
  fires.replace();
  script.replace();
  bodies.replace();
  bobbing.clear();
  waiting.clear();
  sand.held.clear();
  sand.stopRolling();
}

/// The columns in which the flux has yet to bring grains or pieces to rest, and those beside them.
std::pair<Column, Column> Physics::columnsOfFlux() {
  std::pair<Column, Column> columns{Column(maxSide), Column(0)};
  const auto add = [&](Point cell) {
    if (!picture.freeAt(cell))
      columns = {std::min(columns.first, cell.column - 1),
                 std::max(columns.second, cell.column + 2)};
  };
  for (Height height(1); picture.movingGrains > 0 && height <= picture.grid.top(); ++height) {
    for (const MovingGrain& grain : picture.row(height)) add({Column(grain.column), height});
  }
  for (const QueuedGrain& grain : waiting) add(grain.source);
  for (const Body& body : bodies.all()) {
    for (const Span foot : body.step == 0 ? std::span(body.feet) : std::span<const Span>()) {
      add(picture.grid.pointOf(foot.begin));
      add(picture.grid.pointOf(foot.end - 1));
    }
  }
  if (picture.flux.met()) return columns;
  for (const auto& [opening, net] : picture.flux.due()) add({opening.left, Height(0)});
  return columns;
}

Activity Physics::step(float seconds, Liquids::Damping damping) {
  showLiquidsToSolids();
  if (!script.idle()) script.lift();
  sand.tick(seconds);
  const std::vector<Span> undermined = std::exchange(sand.undermined, {});
  if (!undermined.empty() && !holdingPieces) bodies.findLoose(undermined);
  bodies.tick(seconds);
  const bool admitted = admit(waiting, picture, seconds, sand.rolling());
  fires.tick(seconds);
  const bool reacted = reactions.tick(seconds);
  const bool progress =
      fires.burning() || reacted || bodies.moved() || (sand.moved() && !sand.rolling());
  const Liquids::Activity flow = liquids.tick(seconds, progress || !script.idle(), damping);
  const bool solids = sand.moved() || bodies.moved() || admitted || reacted;
  const bool stopped = !solids && picture.movingGrains == 0;
  const bool nothingDue = picture.flux.met();
  const bool scripted = !script.idle() && script.tick(seconds, columnsOfFlux());
  const bool handedOver = nothingDue && !picture.flux.met();
  const bool bobs = bobbing.tick(seconds);
  return {solids || scripted, stopped && !bobs && !handedOver, progress || scripted, flow,
          handedOver};
}

}  // namespace scree

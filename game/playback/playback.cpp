#include "game/playback/playback.hpp"

#include <utility>

namespace scree {

Playback::Playback(Size size) : stage_(size) {
  if (liftsPieces(size)) stage_.lifted = stage_.resting;
}

void Playback::add(Footage footage) {
  if (footage.world) {
    next_.world = std::move(footage.world);
    next_.air = std::move(footage.air);
  }
  Happenings& happened = next_.happenings;
  for (const Cue& cue : footage.happenings.cues)
    happened.cue(cue.kind, cue.at, cue.amount, cue.material, cue.dye);
  happened.rocksLanded += footage.happenings.rocksLanded;
  happened.rushing += footage.happenings.rushing;
  if (footage.happenings.action) happened.action = footage.happenings.action;
  next_.taps = std::move(footage.taps);
}

void Playback::perform() {
  static_cast<Happenings&>(stage_) = std::exchange(next_.happenings, {});
  stage_.taps = next_.taps;
  if (!next_.world) return;
  constexpr std::size_t tilesInAFrame = 1024;
  behind_ = !mirror_.restoreSome(stage_.resting, *next_.world, tilesInAFrame);
  if (behind_) return;
  next_.world.reset();
  showAir();
}

void Playback::showAir() {
  const Air before = std::exchange(static_cast<Air&>(stage_), std::move(next_.air));
  if (!stage_.lifted) return;
  for (const Piece& piece : before.pieces) {
    for (const Span span : piece.spans) stage_.lifted->fill(span, Cell::Empty);
  }
  for (const Piece& piece : stage_.pieces) {
    for (const Span span : piece.spans) {
      stage_.lifted->copy(stage_.resting, span, span.begin);
      stage_.resting.fill(span, Cell::Empty);
    }
  }
}

void Playback::catchUp(const Pulse& pulse) {
  for (perform(); behind(); perform()) {
    if (pulse) pulse();
  }
}

std::size_t Playback::bytes() const {
  return stage_.resting.bytes() + stage_.grains.capacity() * sizeof(Grain);
}

}  // namespace scree

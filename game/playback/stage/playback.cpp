#include "game/playback/stage/playback.hpp"

#include <utility>

namespace scree {

Playback::Playback(Size size, const MaterialTable& materials) : stage_(size, materials) {
  if (liftsPieces(size)) stage_.lifted = stage_.resting;
}

void Playback::add(StageUpdate update) {
  if (update.world) {
    next_.world = std::move(update.world);
    next_.air = std::move(update.air);
  }
  Happenings& happened = next_.happenings;
  for (const Cue& cue : update.happenings.cues)
    happened.cue(cue.kind, cue.at, cue.amount, cue.material, cue.dye);
  for (const std::size_t reaction : update.happenings.reactions) happened.noteReaction(reaction);
  happened.rocksLanded += update.happenings.rocksLanded;
  happened.rushing += update.happenings.rushing;
  if (update.happenings.action) happened.action = update.happenings.action;
  next_.taps = std::move(update.taps);
  next_.corrections = update.corrections;
}

void Playback::perform() {
  static_cast<Happenings&>(stage_) = std::exchange(next_.happenings, {});
  stage_.taps = next_.taps;
  stage_.corrections = next_.corrections;
  if (!next_.world) return;
  constexpr std::size_t tilesInAFrame = 1024;
  behind_ = !mirror_.restoreSome(stage_.resting, *next_.world, tilesInAFrame);
  if (behind_) return;
  next_.world.reset();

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
  return stage_.resting.bytes() + stage_.grains.capacity() * sizeof(Grain) +
         stage_.specks.capacity() * sizeof(Speck);
}

}  // namespace scree

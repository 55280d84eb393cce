// A session watched on one thread, with no player: for pictures, tests and benchmarks.
#pragma once

#include "engine/world/drawing.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/playback/stage/playback.hpp"

namespace scree {

class Replay {
 public:
  explicit Replay(Session& session, const Pulse& pulse = {})
      : pulse_(pulse),
        pacer_(session, pulse),
        playback_(session.grid().size(), session.grid().materials()) {
    show();
  }

  void advance(double seconds) {
    pacer_.advance(seconds, Pacer::Haste::Patient);
    show();
  }
  /// Must follow any jump of the session through time.
  void jump() {
    pacer_.jump();
    show();
  }

  Pacer& pacer() { return pacer_; }
  bool finished() const { return pacer_.finished(); }
  const Stage& stage() const { return playback_.stage(); }

 private:
  void show() {
    playback_.add(pacer_.takeUpdate());
    playback_.catchUp(pulse_);
  }

  Pulse pulse_;
  Pacer pacer_;
  Playback playback_;
};

/// `level` at its start, with `moves` queued after its own. A drawing goes in its place among them.
inline Level withMovesQueued(Level level, const std::vector<Move>& moves) {
  level.moves = std::vector(level.opening());
  level.bookmark = {level.moves, {}, {}};
  const Paint* const drawing = moves.size() == 1 ? std::get_if<Paint>(&moves.front()) : nullptr;
  if (drawing != nullptr && level.isPlayedWithInk()) {
    level.moves = withDrawing(std::move(level.moves), *drawing);
  } else {
    level.moves.insert(level.moves.end(), moves.begin(), moves.end());
  }
  return level;
}

}  // namespace scree

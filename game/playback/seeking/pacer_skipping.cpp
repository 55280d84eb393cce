// Skipping ahead by a time: to where watching for that long would have come.
#include <cmath>

#include "game/playback/seeking/pacer.hpp"

namespace scree {

/// Only a settling has to be watched to learn how long it takes. Once that has cost too much, each
/// counts as a second.
void Pacer::skipAhead(double seconds) {
  constexpr double tickSeconds = 1.0 / 60;
  // A leap would play as long again, to put the streams in the air.
  constexpr double shortestLeap = 2;
  constexpr Count mostEffort = 100 * Effort::betweenPulses;
  const Count lastEffort = world().picture.effort.total() + mostEffort;
  while (seconds > tickSeconds / 2 && !finished()) {
    const bool affordable = world().picture.effort.total() < lastEffort;
    const bool flowing = pouring() && (tapsOf(next()) != nullptr || !settling());
    if (affordable && (!flowing || seconds <= shortestLeap)) {
      tick(static_cast<float>(tickSeconds));
      seconds -= tickSeconds;
    } else {
      seconds = leap(seconds, !affordable);
    }
  }
  world().picture.happenings = {};
}

/// Passes over pours and taps, and if `overAll` over other moves too. Returns the seconds left.
double Pacer::leap(double seconds, bool overAll) {
  if (overAll && settling() && !pouring()) --seconds;
  while (seconds > 0 && session_.position() < session_.end() && (overAll || pouring())) {
    const Position at = session_.position();
    if (!pouring()) {
      session_.seek({at.move + 1, 0});
      --seconds;
      continue;
    }
    const double rate = tapsOf(next()) != nullptr ? roundsASecond : rocksASecond();
    const Count partsLeft = partsOf(*next()) - at.part;
    const Count parts = std::max<Count>(1, std::llround(seconds * rate));
    if (parts < partsLeft) {
      arriveAmongStreams({at.move, at.part + parts});
      return 0;
    }
    session_.seek({at.move + 1, 0});
    seconds -= static_cast<double>(partsLeft) / rate;
  }
  jump();
  return seconds;
}

/// Goes on to `target`, which is in the pour or the taps at the playhead.
void Pacer::arriveAmongStreams(Position target) {
  if (tapsOf(next()) != nullptr) return runUpTo(target);
  const auto inASecond = static_cast<Count>(rocksASecond());
  session_.seek(target);
  jump();
  pourUpToHere(std::min(inASecond, target.part));
}

}  // namespace scree

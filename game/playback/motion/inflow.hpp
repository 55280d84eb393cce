// Poured grains, on their way into the picture. A cell holds only one, so a strong source sprays
// them over several columns.
#pragma once

#include <deque>

#include "game/playback/motion/picture_state.hpp"

namespace scree {

/// How grains leave a source.
struct Jet {
  float speed = 0;
  /// The columns to each side that they spread over.
  int spread = 0;
  /// Each leaves up to this many seconds late, or a rain would fall in ruled lines.
  float scatter = 0;

  /// For a source that gives `rate` grains a second over `width` columns.
  static Jet of(double rate, int width, const Gravity& gravity);
  static Jet of(const Tap& tap, const Gravity& gravity);
  /// The most grains a second that such a source can be seen to give.
  static double capacity(int width, const Gravity& gravity);
};

struct QueuedGrain {
  Point source;
  CellContents contents;
  Jet jet;
  /// The number of the source's segment in the engine's world. It is another in the picture while a
  /// piece has yet to fall past the source, and the grain waits for that.
  std::uint32_t segment = 0;
  /// Where the engine's grain first met something.
  Height landing{0};
};

/// Puts into the picture those of `waiting` that there is room for, and returns whether any came or
/// is about to. If `insisting`, one whose source is buried comes out on top.
bool admit(std::deque<QueuedGrain>& waiting, PictureState& picture, float seconds, bool insisting);
/// As admit(), for the last time, where the picture is free. Those that find no room are dropped,
/// as blocked ones are.
void admitAllFree(std::deque<QueuedGrain>& waiting, PictureState& picture);
/// Whether `move` is a pour or a run of taps. It may be null.
inline bool pours(const Move* move) {
  return std::get_if<Pour>(move) != nullptr || tapsOf(move) != nullptr;
}
/// Grains a second.
double rateOf(const Taps& taps);

}  // namespace scree

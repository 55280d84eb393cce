// Sticks in the air. They change nothing until they arrive.
#pragma once

#include <vector>

#include "engine/session/session.hpp"
#include "game/playback/motion/picture_state.hpp"

namespace scree {

struct Throw {
  /// Whose it is: a player's, who aims at the picture or takes a turn; the queue's; or no one's,
  /// for one that has struck already.
  enum class By : std::uint8_t { Player, Turn, Queue, Nobody };

  Stick stick;
  By by = By::Player;
  Gesture gesture = Gesture::New;
  /// From its own side of the world.
  float flown = 0;
  /// How far one of no one's goes.
  float range = 0;
};

/// The first cell in a stick's way that holds anything, at rest or not: the outside, if none does.
Point stopOf(const Stick& stick, const PictureState& picture);
/// Whether a stick may change anything, if this is what stops it.
bool matters(const Stick& stick, Cell struck);
void cueHit(Happenings& happenings, const Stick& stick, Point stop, CellContents struck);

class Throws {
 public:
  Throws(PictureState& picture, const Grid& engine) : picture_(picture), engine_(engine) {}

  void launch(Throw thrown);
  /// Shows the flight of a stick that has just struck at `stop`.
  void streak(const Stick& stick, Point stop);
  /// Returns one that has arrived. Any others wait for the next call.
  std::optional<Throw> fly(float seconds);
  /// Returns the first that a player threw, as if it had arrived.
  std::optional<Throw> takeAPlayers();

  bool empty() const { return flying_.empty(); }
  bool any(Throw::By by) const;
  void clear() { flying_.clear(); }
  void show(Air& air) const;

 private:
  float rangeOf(const Throw& thrown) const;

  PictureState& picture_;
  const Grid& engine_;
  std::vector<Throw> flying_;
};

}  // namespace scree

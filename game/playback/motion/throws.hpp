// Sticks in the air. They change nothing until they arrive.
#pragma once

#include <vector>

#include "engine/session/session.hpp"
#include "game/playback/motion/picture_state.hpp"

namespace scree {

struct Throw {
  /// `Player` strikes the picture as it is shown. `Turn` is a player's too, but in a puzzle, and
  /// strikes the engine's world. `Queue` is the session's next move. `Nobody` has struck already,
  /// and only its flight is left to show.
  enum class By : std::uint8_t { Player, Turn, Queue, Nobody };

  Stick stick;
  By by = By::Player;
  Gesture gesture = Gesture::New;
  /// In cells, from its own side of the world.
  float flown = 0;
  /// How far it flies, if it is `Nobody`'s.
  float range = 0;
};

/// The first cell in a stick's way that holds anything, at rest or not: the outside, if none does.
Point stopOf(const Stick& stick, const PictureState& picture);
/// What `stop` holds, at rest or not.
CellContents struckAt(Point stop, const PictureState& picture);
/// Whether a stick that stops at `stop` may change anything. Fuel is taken to be dry.
bool matters(const Stick& stick, Point stop, const PictureState& picture);
/// Tells the frames of the dust and the sound of a stick that `struck` stops.
void cueHit(PictureState& picture, const Stick& stick, Point stop, CellContents struck);

class Throws {
 public:
  explicit Throws(PictureState& picture) : picture_(picture), engine_(picture.result) {}

  void launch(Throw thrown);
  /// Shows the flight of a stick that has just struck at `stop`.
  void streak(const Stick& stick, Point stop);
  /// Returns one that has arrived. Any others wait for the next call.
  std::optional<Throw> fly(float seconds);
  /// Returns the first that a player threw, as if it had arrived.
  std::optional<Throw> takeAPlayers();

  bool empty() const { return flying_.empty(); }
  bool any(Throw::By by) const { return std::ranges::count(flying_, by, &Throw::by) > 0; }
  void clear() { flying_.clear(); }
  void show(Air& air) const;

 private:
  float rangeOf(const Throw& thrown) const;

  PictureState& picture_;
  const Grid& engine_;
  std::vector<Throw> flying_;
};

}  // namespace scree

// What a front end passes to a Session along with a change.
#pragma once

#include <optional>
#include <utility>

#include "engine/world/level.hpp"

namespace scree {

/// One undo takes back a gesture: a first change, and those that continue it.
enum class Gesture : bool { New, Continued };

namespace detail {

/// What a front end wants undo to bring back with the level. The session only keeps it.
struct SessionNotes {
  bool editing = false;
  /// An act in a sandbox of older rules brings in the newest. This is the one note that the session
  /// reads.
  bool takesNewRules = false;
  /// The player has built something that a restart would not yet keep.
  bool unkept = false;
  /// Tells apart the things that the player has worked on, so that each has its own autosave.
  Count work = 0;
  /// Where a restart goes on from.
  Position start{};
  /// The front end's key to what was on screen, if the playhead alone does not give that; or 0.
  Count scene = 0;
  /// The world was made in the game and no file holds it, so it needs saving even with no moves.
  bool made = false;
  /// The moves up to the last one that the player made in this sitting.
  Count ownMoves = 0;
  /// Where the last selection to be moved came from, and where it went.
  std::optional<std::pair<Rect, Rect>> moved{};
};

/// What the running taps and pour did during a player's gesture, while the engine waited.
struct Sources {
  /// The taps that go on.
  Taps taps;
  /// Rocks of the pour at the playhead, or rounds of its taps, that have been given already.
  Count poured = 0;
  /// The playhead when the gesture began, if it has gone on since. An undo returns there.
  std::optional<Position> began{};
};

}  // namespace detail

}  // namespace scree

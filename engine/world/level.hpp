// A world with its moves: all that a file can hold.
#pragma once

#include <string>

#include "engine/world/puzzle.hpp"

namespace scree {

/// A moment in a list of moves.
struct Position {
  /// How many moves are done; -1 until the level has first settled.
  Count move = -1;
  /// How much of the next move is done: rocks of a pour, rounds of taps, or shapes of an edit.
  Count part = 0;
  constexpr auto operator<=>(const Position&) const = default;
};

/// The state of the screen that the position among the moves does not give. It changes no result.
struct SavedView {
  static constexpr Count wholeSettling = 1'000'000;

  bool paused = false;
  bool editing = false;
  /// How far the last settling had been shown, from 1 to `wholeSettling`; or 0 if it had ended.
  Count moment = 0;
  /// How many of the last grains or drops to be poured were still in the air.
  Count airborne = 0;
  bool operator==(const SavedView&) const = default;
};

/// Where a player stood among the moves of a saved level.
struct Bookmark {
  /// The level's own moves, which a restart brings back.
  std::vector<Move> opening;
  Position position;
  /// The furthest point played. Moves before it were undone; moves after it are still queued.
  Position reached;
  SavedView view{};
  bool operator==(const Bookmark&) const = default;
};

/// The characters in which a grid is printed.
enum class Alphabet : std::uint8_t { Level, Contest };

struct Level {
  std::string title;
  std::string description;
  Grid grid;
  std::vector<Move> moves;
  std::optional<Puzzle> puzzle;
  std::optional<Bookmark> bookmark;
  Alphabet alphabet = Alphabet::Level;
  /// For whatever plays it: see Simulation::setPatience(). No file holds this.
  int patience = 1;

  /// The level's own table, which every copy of its grid shares.
  const MaterialTable& materials() const { return grid.materials(); }
  /// The level format whose rules it plays by. Its file may be of an older one.
  int rulesFormat() const { return materials().format(); }
  /// A level with no goals is no puzzle, though as a draft it may have a budget.
  bool hasGoals() const { return puzzle && !puzzle->goals.empty(); }
  bool isPlayedWithInk() const { return puzzle && hasGoals() && puzzle->budget.ink > 0; }
  bool operator==(const Level&) const = default;
  /// The moves that play by themselves, without those that a player added.
  const std::vector<Move>& opening() const { return bookmark ? bookmark->opening : moves; }
};

}  // namespace scree

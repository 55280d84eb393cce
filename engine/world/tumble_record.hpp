// A tumble as the rules played it, frame by frame, for a front end to show.
#pragma once

#include <vector>

#include "engine/world/cell.hpp"
#include "engine/world/vec.hpp"

namespace scree {

/// A cell of a piece, or of its load, where it was before the piece moved.
struct PieceCell {
  Point at;
  CellContents contents;
};

struct TumbleRecord {
  static constexpr int framesASecond = 60;
  /// In cells a second, each second.
  static constexpr double gravity = 200;

  /// A piece that is out of the grid, from frame `first` until `last`. One that breaks or spills
  /// its load ends there, and others begin.
  struct Track {
    struct Key {
      int frame = 0;
      Vec place;
      Vec turn;
    };
    std::vector<PieceCell> cells;
    Vec centre;
    int first = 0;
    int last = 0;
    /// In order. It lies still where they are more than a frame apart.
    std::vector<Key> keys{};
  };

  /// A thrown grain or drop, on one parabola.
  struct Flight {
    CellContents contents;
    Vec place;
    Vec velocity;
    int first = 0;
    int last = 0;
  };

  /// A solid or a thrown drop that leaves the grid, or enters it. Liquid that is only pushed aside
  /// is not listed.
  struct Write {
    int frame = 0;
    Index at = 0;
    Cell was = Cell::Empty;
    CellContents becomes;
  };

  struct Incident {
    enum class Kind : std::uint8_t { Topples, Strikes, Breaks, Splashes };
    Kind kind = Kind::Topples;
    int frame = 0;
    Vec at;
    /// The cells of the piece, less for a soft blow.
    double amount = 0;
    CellContents contents;
  };

  /// Liquid that a piece pushed aside as it landed.
  struct Displaced {
    Index from = 0;
    Index to = 0;
    Cell liquid = Cell::Empty;
  };

  int frames = 0;
  /// These four are in the order of their first frames.
  std::vector<Track> tracks;
  std::vector<Flight> flights;
  std::vector<Write> writes;
  std::vector<Incident> incidents;
  std::vector<Displaced> displaced;
};

}  // namespace scree

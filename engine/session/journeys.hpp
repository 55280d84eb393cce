// Where each grain and each cell of a piece comes from, and where it ends.
//
// Dyes travel with their cells and change no result. So the moves are played with a number for a
// dye on every cell that can move, sixteen bits of it in each pass.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/world/effort.hpp"
#include "engine/world/level.hpp"

namespace scree {

struct Journey {
  /// A cell, or the mouth of a tap.
  Rect from;
  /// None if it is broken, burnt, eaten or drained on the way.
  std::optional<Point> to;
};

class Journeys {
 public:
  /// The dye for what ends at a place, or none to leave it as it is.
  using Picture = std::function<Dye(Point)>;

  /// Plays all of `level`, and notes where things are at each of `stops`, which must be in order.
  /// Throws NoEndInSight as a Simulation does.
  explicit Journeys(Level level, std::span<const Position> stops = {}, const Pulse& pulse = {});

  const Level& level() const { return level_; }
  /// The final state, with numbers in place of its dyes.
  const Grid& ending() const { return ending_; }
  /// Whether what ends at `cell` has been followed. Walls, liquids and hardened lava are not; nor
  /// is what a source gives once it has given four times what the world holds.
  bool follows(Point cell) const { return numberAt(cell, stops_.size()) != 0; }
  /// Of what is at `cell` at stop number `stop`. The stop after the last is the end.
  std::optional<Journey> of(Point cell, std::size_t stop) const;
  /// The level, in which everything has from the start the dye of the place where it ends.
  Level painted(const Picture& picture, const Pulse& pulse = {}) const;

 private:
  /// From 1, in the order in which cells are made.
  using Number = std::uint32_t;
  /// The starting grid, a pour, a tap or a shape.
  struct Source {
    Number first = 0;
    Number count = 0;
    /// Which move it is in, or -1; and which of that move's taps or shapes it is.
    Position place;
    /// Where its cells begin, unless it pours.
    std::vector<Index> cells{};
  };
  class Pass;

  Number numberAt(Point cell, std::size_t stop) const {
    return numbers_[stop][static_cast<std::size_t>(ending_.indexOf(cell))];
  }
  Number firstSelfOf(Number number) const;
  Rect originOf(Number number) const;

  Level level_;
  std::vector<Position> stops_;
  Grid ending_;
  std::vector<Source> sources_;
  /// For each stop, and then the end: the number of each cell, by its index.
  std::vector<std::vector<Number>> numbers_;
  /// A catch puts down new cells in place of those that were moving: which each stands for.
  std::unordered_map<Number, Number> earlierSelves_;
};

/// Why the ending of `level` must keep its colours, if it must.
std::optional<std::string> objectionToPainting(const Level& level);

}  // namespace scree

// What has happened that may start a tumble. It is kept until the world next settles.
#pragma once

#include <optional>
#include <span>

#include "engine/world/shape.hpp"
#include "engine/world/stick.hpp"

namespace scree::detail {

/// Only a heavy stick has one. It may lie outside the world.
std::optional<Blow> blowOf(const Stick& stick, Point struck);

struct Disturbance {
  /// Cells that a catch has put down in mid-air.
  struct Launch {
    std::vector<Span> cells;
    Block::Speed speed;
  };

  /// A charge of fewer cells is a squib, and throws nothing.
  static constexpr Count leastCharge = 4;

  /// Rigid cells that a stick or a fire has taken, and those in which a piece in flight has landed.
  std::vector<Span> broken{};
  /// Solids that the edit under way has rubbed out. They count only if it has `built` nothing
  /// rigid, since what an author draws is to stand.
  std::vector<Span> erased{};
  bool built = false;
  std::vector<Blast> blasts{};
  std::vector<Launch> launches{};
  /// The other grains of such a catch, which may have been running.
  std::vector<Span> running{};
  std::optional<Blow> blow{};

  bool any() const {
    return !broken.empty() || (!erased.empty() && !built) || !blasts.empty() || !launches.empty() ||
           blow;
  }
  /// The broken cells, and the erased ones if they count; sorted.
  std::vector<Span> taken() const;
  /// Must come before `stick` takes its `bite` at `struck`.
  void noteBite(const Stick& stick, Point struck, std::span<const Span> bite);
  /// Must come before `shape` covers `spans` of `grid`.
  void notePaint(const Grid& grid, const Shape& shape, std::span<const Span> spans);
  void noteCatch(const Grid& grid, const Block& block);
};

/// What is left to one settling. The numbers are rules, as those of engine/weight/limits.hpp are.
struct Allowance {
  /// After the first collapse of a move, a shorter fall upsets nothing.
  static constexpr int leastLaterFall = 3;

  /// The shortest fall that can upset a piece in the next collapse.
  int leastFall = leastLaterFall;
  int tumbles = 16;
  Count work = 30'000'000;

  static Allowance ofAMove() { return {1}; }
};

}  // namespace scree::detail

// How the picture is steered to the engine's result.
//
// Solids part a column into *storeys*. Neither grains nor solids pass each other within a column,
// so a storey keeps its number, the solids under it, while things fall. A *gate* is where a storey
// adjoins one of the next column. The engine tells how many more grains went one way through each
// than the other, and the picture lets just those through, in any order. Each storey then ends with
// the grains that the engine gave it.
#pragma once

#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/world/grid.hpp"

namespace scree {

struct Segment {
  int number = 0;
  Height low{1};
  Height high{0};
};

struct Opening {
  /// The column on its left.
  Column left;
  int leftSegment = 0;
  int rightSegment = 0;

  bool operator==(const Opening&) const = default;
};

/// The grains that have yet to pass each gate, rightwards.
class NetFlux {
 public:
  struct Hash {
    std::size_t operator()(const Opening& opening) const;
  };

  void add(int& net, int grains) {
    pending_ += std::abs(net + grains) - std::abs(net);
    net += grains;
  }
  int& of(const Opening& opening) { return flux_[opening]; }
  /// Those that are not 0, in a fixed order.
  std::vector<std::pair<Opening, int>> due() const;
  bool met() const { return pending_ == 0; }
  std::size_t openingCount() const { return flux_.size(); }

 private:
  std::unordered_map<Opening, int, Hash> flux_;
  Count pending_ = 0;
};

/// Finds the storeys and the gates of one grid, as they are asked for.
class Openings {
 public:
  /// `gone(Index)` tells of rigid cells that are to count as if they had burnt already.
  Openings(const Grid& grid, NetFlux& flux, std::function<bool(Index)> gone = {});

  /// The quota between `left` and the next column, at a height where neither is solid.
  int& fluxAt(Column left, Height height) {
    const Seen& seen = seen_[static_cast<std::size_t>(left.value)];
    return height >= seen.low && height <= seen.high ? *seen.net : lookUp(left, height);
  }
  /// The lowest height of the gate that quotaAt() last gave for `left`.
  Height sillAt(Column left) const { return seen_[static_cast<std::size_t>(left.value)].low; }
  /// That of a cell which is not solid.
  Segment segmentAt(Point cell);
  /// An empty one if the column has none of that number.
  Segment segmentNumbered(Column column, int number);

  /// The work done since this was last asked.
  Count takeEffort() { return std::exchange(effort_, 0); }

  /// Must follow any change to the solids of these columns.
  void forget(Column first, Column last);
  /// Must follow when the quotas are replaced.
  void forgetFlux();

 private:
  /// The gate that was last asked for at a column's right side.
  struct Seen {
    Height low{1};
    Height high{0};
    int* net = nullptr;
  };

  int& lookUp(Column left, Height height);
  const std::vector<Segment>& segmentsOf(Column column);

  const Grid& grid_;
  NetFlux& flux_;
  std::function<bool(Index)> gone_;
  Count effort_ = 0;
  /// Empty until known. The last of a column is above the world.
  std::vector<std::vector<Segment>> segments_;
  std::vector<Seen> seen_;
};

}  // namespace scree

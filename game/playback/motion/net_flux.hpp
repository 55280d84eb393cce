// What steers the picture's grains to the engine's result. docs/picture.md has a worked grid.
//
// Fixed and rigid cells cut a column into segments. Nothing passes anything else within a column,
// so a segment can be known, even while pieces fall, by the fixed cell under it and the number of
// rigid cells between. An opening is where a segment touches one of the next column. Its net flux
// is how many more grains the engine sent through it rightwards than leftwards. The picture lets
// just those through, in any order, and so each segment ends with as many grains as the engine gave
// it.
#pragma once

#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/world/grid.hpp"

namespace scree {

struct Segment {
  /// The height of the nearest fixed cell under it, times 2^16, plus the rigid cells between.
  std::uint32_t number = 0;
  Height low{1};
  Height high{0};
};

struct Opening {
  /// The column on its left.
  Column left;
  std::uint32_t leftSegment = 0;
  std::uint32_t rightSegment = 0;

  auto operator<=>(const Opening&) const = default;
};

/// The grains that have yet to pass each opening. Rightwards is positive.
class NetFlux {
 public:
  struct Hash {
    std::size_t operator()(const Opening& opening) const;
  };

  /// `net` is what of() gave for an opening.
  void add(int& net, int grains) {
    pending_ += std::abs(net + grains) - std::abs(net);
    net += grains;
  }
  int& of(const Opening& opening) { return flux_[opening]; }
  /// Adds all that is due in `other`.
  void add(const NetFlux& other) {
    for (const auto& [opening, net] : other.flux_) add(of(opening), net);
  }
  /// Those that are not 0, in a fixed order.
  std::vector<std::pair<Opening, int>> due() const;
  /// Whether no grain is due anywhere.
  bool met() const { return pending_ == 0; }
  std::size_t openingCount() const { return flux_.size(); }

 private:
  std::unordered_map<Opening, int, Hash> flux_;
  Count pending_ = 0;
};

/// Finds the segments and the openings of one grid, as they are asked for.
class Openings {
 public:
  /// `gone(Index)` tells of rigid cells that are to count as if they had burnt already.
  Openings(const Grid& grid, NetFlux& flux, std::function<bool(Index)> gone = {});

  /// The flux between `left` and the next column, at a height where both have a segment.
  int& fluxAt(Column left, Height height) {
    const Seen& seen = seen_[static_cast<std::size_t>(left.value)];
    return height >= seen.low && height <= seen.high ? *seen.net : lookUp(left, height);
  }
  /// The lowest height of the opening that fluxAt() last gave for `left`.
  Height sillAt(Column left) const { return seen_[static_cast<std::size_t>(left.value)].low; }
  /// `cell` must not be fixed or rigid.
  Segment segmentAt(Point cell);
  /// An empty one if the column has none of that number.
  Segment segmentNumbered(Column column, std::uint32_t number);

  /// The work done since this was last asked.
  Count takeEffort() { return std::exchange(effort_, 0); }

  /// Must follow any change to the fixed or rigid cells of these columns.
  void forget(Column first, Column last);
  void forgetAll() { forget(Column(1), Column(grid_.width())); }
  /// Must follow when the `NetFlux` is replaced.
  void forgetFlux() { std::ranges::fill(seen_, Seen{}); }

 private:
  /// The opening that was last asked for at a column's right side.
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
  /// By column; empty until asked for. The last of a column is above the world.
  std::vector<std::vector<Segment>> segments_;
  std::vector<Seen> seen_;
};

}  // namespace scree

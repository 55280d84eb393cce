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

struct Storey {
  int number = 0;
  Height low{1};
  Height high{0};
};

struct Gate {
  /// The column on its left.
  Column left;
  int leftStorey = 0;
  int rightStorey = 0;

  bool operator==(const Gate&) const = default;
};

/// The grains that have yet to pass each gate, rightwards.
class Quotas {
 public:
  struct Hash {
    std::size_t operator()(const Gate& gate) const;
  };

  void add(int& quota, int grains) {
    pending_ += std::abs(quota + grains) - std::abs(quota);
    quota += grains;
  }
  int& of(const Gate& gate) { return quotas_[gate]; }
  /// Those that are not 0, in a fixed order.
  std::vector<std::pair<Gate, int>> due() const;
  bool met() const { return pending_ == 0; }
  std::size_t gateCount() const { return quotas_.size(); }

 private:
  std::unordered_map<Gate, int, Hash> quotas_;
  Count pending_ = 0;
};

/// Finds the storeys and the gates of one grid, as they are asked for.
class Gates {
 public:
  /// `gone(Index)` tells of rigid cells that are to count as if they had burnt already.
  Gates(const Grid& grid, Quotas& quotas, std::function<bool(Index)> gone = {});

  /// The quota between `left` and the next column, at a height where neither is solid.
  int& quotaAt(Column left, Height height) {
    const Seen& seen = seen_[static_cast<std::size_t>(left.value)];
    return height >= seen.low && height <= seen.high ? *seen.quota : lookUp(left, height);
  }
  /// The lowest height of the gate that quotaAt() last gave for `left`.
  Height sillAt(Column left) const { return seen_[static_cast<std::size_t>(left.value)].low; }
  /// That of a cell which is not solid.
  Storey storeyAt(Point cell);
  /// An empty one if the column has none of that number.
  Storey storeyNumbered(Column column, int number);

  /// The work done since this was last asked.
  Count takeEffort() { return std::exchange(effort_, 0); }

  /// Must follow any change to the solids of these columns.
  void forget(Column first, Column last);
  /// Must follow when the quotas are replaced.
  void forgetQuotas();

 private:
  /// The gate that was last asked for at a column's right side.
  struct Seen {
    Height low{1};
    Height high{0};
    int* quota = nullptr;
  };

  int& lookUp(Column left, Height height);
  const std::vector<Storey>& storeysOf(Column column);

  const Grid& grid_;
  Quotas& quotas_;
  std::function<bool(Index)> gone_;
  Count effort_ = 0;
  /// Empty until known. The last of a column is above the world.
  std::vector<std::vector<Storey>> storeys_;
  std::vector<Seen> seen_;
};

}  // namespace scree

// Which hollows lie in which, and which of them have room. It knows nothing of their cells.
//
// A *hollow* is a set of open cells that are joined without going above its top row. One row
// higher it is part of a larger one, its *parent*, unless it is roofed in. So the hollows form
// trees. *Room* is a free cell or a drain, and a hollow has all the room of its children.
//
// A new bubble would give room to a hollow in each row up to the surface, and take it back as it
// fills. So a long line of parents is made a *trunk*, which only lists the rows where room joins
// it.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/flow/runs.hpp"

namespace scree::detail {

struct HollowId {
  /// The height of its top row.
  int row = 0;
  Runs::Label label = 0;
  bool operator==(const HollowId&) const = default;
};

/// The counts are of its top row alone.
struct Hollow {
  static constexpr Runs::Label none = 0xFFFF;
  static_assert(maxSide < none);

  Runs::Label parent = none;
  /// Its top row lies in the columns from `left` up to, but without, `right`.
  std::uint16_t left = none;
  std::uint16_t right = 0;
  std::uint16_t free = 0;
  std::uint16_t wet = 0;
  /// Cells on a drain, and children with room; but not the child in its own trunk.
  std::uint16_t outlets = 0;
  /// The number of its trunk from 1, or 0.
  std::uint8_t trunk = 0;
  /// Whether it is on the list of those whose drops may be able to get lower.
  bool suspect = false;

  int cells() const { return free + wet; }
  int width() const { return right - left; }
  bool ownsRoom() const { return (free | outlets) != 0; }
};

class HollowTree {
 public:
  /// Full hollows, one above another, that all have room further down.
  struct Stem {
    HollowId lowest;
    HollowId highest;
  };

  explicit HollowTree(int rows) : rows_(static_cast<std::size_t>(rows) + 2) {}

  const Hollow& operator[](HollowId id) const { return rowOf(id.row).hollows[id.label]; }
  /// Only its `left` and `right` may be changed through this.
  Hollow& at(HollowId id) { return rows_[static_cast<std::size_t>(id.row)].hollows[id.label]; }
  HollowId parentOf(HollowId id) const { return {id.row + 1, (*this)[id].parent}; }
  Runs::Label countIn(int row) const { return static_cast<Runs::Label>(rowOf(row).hollows.size()); }

  bool hasRoom(HollowId id) const {
    const Hollow& hollow = (*this)[id];
    return hollow.ownsRoom() || lowestRoomInTrunk(hollow) < id.row;
  }
  /// Whether a drop in its top row can get lower.
  bool hasRoomBelow(HollowId id) const {
    const Hollow& hollow = (*this)[id];
    return hollow.outlets != 0 || lowestRoomInTrunk(hollow) < id.row;
  }
  /// `id`'s row, or a lower one down to which no room joins the hollow.
  int lowestFullRow(HollowId id) const;

  /// Whether `lower` lies in `upper`, and one free cell of it is all the room that `upper` has.
  bool isOnlyRoomOf(HollowId lower, HollowId upper) const;
  /// The nearest hollow above `id` that has a free cell in its top row, or else the root.
  HollowId climb(HollowId id);

  /// Adds a hollow with no cells, parent or children.
  HollowId make(int row);
  /// Takes away one that has no cells or children.
  void remove(HollowId id);
  /// `parent` may be `Hollow::none`.
  void setParent(HollowId id, Runs::Label parent);
  void add(HollowId id, Census cells) { add(id, cells.free, cells.wet, cells.onDrain); }
  /// Takes away all the hollows from row `lowest` up to `highest`, the top one.
  void removeRows(int lowest, int highest);
  /// Must follow a batch of changes, before the next question.
  void growTrunk() {
    if (longestLine_.row != 0) growTrunkFrom(std::exchange(longestLine_, {}));
  }
  /// The highest row that has gained room since this was last asked; or 0.
  int takeHighestGain() { return std::exchange(highestGain_, 0); }

  /// Lists the hollows with drops in their top row that can get lower.
  void findLoose(std::vector<HollowId>& single, std::vector<Stem>& stems);

  std::size_t bytes() const;

 private:
  static constexpr int noRow = maxSide + 1;

  struct Row {
    std::vector<Hollow> hollows;
    /// The first hollow that is not in use. Each has the next as its `parent`.
    Runs::Label spare = Hollow::none;
  };
  struct Trunk {
    /// It has one hollow in each row from `low` to `high`, or none if `high` is less.
    int low = 1;
    int high = 0;
    /// By row.
    std::vector<Runs::Label> labels;
    /// The rows whose hollow owns room, from the lowest, and then `noRow`.
    std::vector<int> roomy{noRow};

    HollowId in(int row) const { return {row, labels[static_cast<std::size_t>(row)]}; }
    int length() const { return high - low + 1; }
    bool hasRoom() const { return roomy.front() != noRow; }
    void setRoom(int row, bool owned);
  };

  const Row& rowOf(int row) const { return rows_[static_cast<std::size_t>(row)]; }
  int lowestRoomInTrunk(const Hollow& hollow) const { return trunks_[hollow.trunk].roomy.front(); }
  void suspect(HollowId id) {
    Hollow& hollow = at(id);
    if (hollow.suspect || hollow.wet == 0 || hollow.outlets == 0) return;
    hollow.suspect = true;
    suspects_.push_back(id);
  }
  void add(HollowId id, int free, int wet, int outlets) {
    Hollow& hollow = at(id);
    const bool owned = hollow.ownsRoom();
    hollow.free = static_cast<std::uint16_t>(hollow.free + free);
    hollow.wet = static_cast<std::uint16_t>(hollow.wet + wet);
    hollow.outlets = static_cast<std::uint16_t>(hollow.outlets + outlets);
    suspect(id);
    if (hollow.ownsRoom() != owned) passOn(id, !owned);
  }
  void addOutlets(HollowId id, int outlets) { add(id, 0, 0, outlets); }
  void passOn(HollowId id, bool gained);
  void growTrunkFrom(HollowId id);
  void pushTop(std::uint8_t number);
  void popTop(Trunk& trunk);
  void popBottom(Trunk& trunk);

  std::vector<Row> rows_;
  std::size_t bytesOfRows_ = 0;
  /// The first stays empty. There are only a few, so a new one may replace the shortest.
  std::vector<Trunk> trunks_{1};
  /// Where room was last passed up a line of parents that should be in a trunk.
  HollowId longestLine_;
  int highestGain_ = 0;
  /// Every loose hollow outside the trunks is here, among some that no longer are loose or exist.
  std::vector<HollowId> suspects_;
};

}  // namespace scree::detail

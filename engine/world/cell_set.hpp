// Sets of materials. A CellSet tests one cell or sixteen at a time.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "engine/world/byte_vector.hpp"
#include "engine/world/cell.hpp"

namespace scree::detail {

/// The materials that a world may hold, by their numbers.
using MaterialSet = std::bitset<256>;

class CellSet {
 public:
  void add(Cell cell) {
    if (has(cell)) return;
    const ByteVector everywhere = everyByte(static_cast<int>(cell));
    if (empty_) {
      first_ = everywhere;
    } else {
      others_.push_back({everywhere});
    }
    empty_ = false;
    members_[static_cast<std::size_t>(cell)] = true;
  }

  bool empty() const { return empty_; }
  bool has(Cell cell) const { return members_[static_cast<std::size_t>(cell)]; }
  /// All ones for each of the cells that is a member.
  ByteVector among(ByteVector cells) const {
    ByteVector found = cells == first_;
    for (const Member& member : others_) found |= cells == member.everywhere;
    return found;
  }
  /// Calls `scan` with a function that does what among() does. For a small set it has no loop.
  template <class Scan>
  auto withTest(Scan scan) const {
    if (others_.empty()) return scan([this](ByteVector cells) { return cells == first_; });
    if (others_.size() > 2) return scan([this](ByteVector cells) { return among(cells); });
    return scan([this](ByteVector cells) {
      return (cells == first_) | (cells == others_.front().everywhere) |
             (cells == others_.back().everywhere);
    });
  }

 private:
  /// A wrapper, since ByteVector loses its vector attribute as a template argument.
  struct Member {
    ByteVector everywhere;
  };

  /// Most sets have one member, which needs no loop. The default, 255, matches no cell.
  ByteVector first_ = everyByte(-1);
  std::vector<Member> others_;
  bool empty_ = true;
  std::array<bool, 256> members_{};
};

}  // namespace scree::detail

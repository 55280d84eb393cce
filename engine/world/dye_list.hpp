// A colour for each of the cells that a pour, a tap or a shape makes.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/world/cell.hpp"
#include "engine/world/coordinates.hpp"
#include "engine/world/shared.hpp"

namespace scree {

/// Copies share the colours, so a tap that is carried on from move to move costs nothing.
class DyeList {
 public:
  DyeList() = default;
  explicit DyeList(std::vector<Dye> dyes) {
    while (!dyes.empty() && dyes.back() == Dye::None) dyes.pop_back();
    if (!dyes.empty()) all_ = Shared(std::move(dyes));
  }

  bool empty() const { return !all_; }
  Count size() const { return std::ssize(dyes()); }
  std::span<const Dye> dyes() const {
    return all_ ? std::span(*all_).subspan(first_) : std::span<const Dye>();
  }
  /// The dye of cell number `cell`, from 0; or `otherwise`, if the list gives it none.
  Dye at(Count cell, Dye otherwise) const {
    const Dye listed = cell < size() ? dyes()[static_cast<std::size_t>(cell)] : Dye::None;
    return listed == Dye::None ? otherwise : listed;
  }
  void dropFirst(Count cells) {
    if (empty()) [[likely]]
      return;
    if (cells >= size()) {
      *this = {};
    } else {
      first_ += static_cast<std::size_t>(cells);
    }
  }

  bool operator==(const DyeList& other) const {
    return size() == other.size() &&
           (dyes().data() == other.dyes().data() || std::ranges::equal(dyes(), other.dyes()));
  }

 private:
  Shared<std::vector<Dye>> all_;
  std::size_t first_ = 0;
};

}  // namespace scree

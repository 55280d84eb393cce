// A number for each of a few cells of a world that may be very large.
#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "engine/world/cell.hpp"

namespace scree::weight {

class IndexMap {
 public:
  IndexMap() = default;
  explicit IndexMap(std::size_t expected) { resize(std::bit_ceil(2 * expected)); }

  /// Gives a cell of the world `number`, unless it has one. Returns that, and whether it is new.
  std::pair<int, bool> add(Index at, int number = 0) {
    if (2 * ++count_ > slots_.size()) [[unlikely]]
      resize(std::max<std::size_t>(64, 4 * slots_.size()));
    Slot& slot = slots_[placeOf(at)];
    if (slot.at == at) {
      --count_;
      return {slot.number, false};
    }
    slot = {at, number};
    return {number, true};
  }
  void set(Index at, int number) {
    add(at);
    slots_[placeOf(at)].number = number;
  }
  /// -1 if it has none.
  int find(Index at) const { return slots_.empty() ? -1 : slots_[placeOf(at)].number; }

 private:
  struct Slot {
    Index at = 0;
    int number = -1;
  };

  std::size_t placeOf(Index at) const {
    std::size_t place = static_cast<std::uint32_t>(at) * 0x9E3779B1U >> shift_;
    while (slots_[place].at != at && slots_[place].at != 0)
      place = (place + 1) & (slots_.size() - 1);
    return place;
  }
  [[gnu::noinline]] void resize(std::size_t size) {
    shift_ = 32 - std::countr_zero(size);
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.at != 0) slots_[placeOf(slot.at)] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
  int shift_ = 0;
};

}  // namespace scree::weight

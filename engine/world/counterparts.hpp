// Which materials of one table another has already.
#pragma once

#include <algorithm>
#include <array>

#include "engine/world/material.hpp"

namespace scree {

/// By a material's number in one table, its number in another; or the outside, if that lacks it.
class Counterparts {
 public:
  Counterparts() { numbers_.fill(Cell::Outside); }
  /// For a table that was made by adding rows to `table`.
  static Counterparts within(const MaterialTable& table);

  Cell& operator[](Cell cell) { return numbers_.at(static_cast<std::size_t>(cell)); }
  Cell operator[](Cell cell) const { return numbers_.at(static_cast<std::size_t>(cell)); }
  bool has(Cell cell) const { return (*this)[cell] != Cell::Outside; }
  bool includes(Cell there) const { return std::ranges::count(numbers_, there) > 0; }

 private:
  std::array<Cell, 256> numbers_{};
};

/// How alike the things that two materials turn into must be, for those two to count as the same.
enum class Products : std::uint8_t {
  /// So that cells behave in one table just as they did in the other.
  TheSame,
  /// So that a change to one material does not set apart all that lead to it.
  Namesakes
};

/// A counterpart has the same row, but for its letter and any number at the end of its name, and
/// reacts in the same way with all that both tables have.
Counterparts counterpartsIn(const MaterialTable& into, const MaterialTable& from,
                            Products products = Products::TheSame);

}  // namespace scree

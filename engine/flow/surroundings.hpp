// How high a change to one cell can matter to a liquid, by a short search around it.
#pragma once

#include <optional>
#include <vector>

#include "engine/flow/sight.hpp"

namespace scree::detail {

/// Each search gives up, with nothing, when it has come to `most` cells.
class Surroundings {
 public:
  Surroundings(const Grid& grid, Cell liquid, Effort& effort)
      : grid_(grid), sight_(grid, liquid), effort_(effort) {}

  /// Whether the other free cells are known to the records that the answer is for.
  enum class OtherRoom : std::uint8_t { Known, MayBeNew };

  /// A row, not under a cell's own, above which the liquid that touches it either ends or has room
  /// elsewhere.
  std::optional<Height> topOfLiquidBeside(Index at, std::size_t most, OtherRoom room);
  /// For a cell that has closed, a row up to which its open neighbours are joined again, but for
  /// those in pockets that end under it.
  std::optional<Height> topOfWaysRound(Index at, std::size_t most);

  std::size_t bytes() const { return roomFor(reached_) + sides_.size(); }

 private:
  void startAt(Index at);
  void reach(Index at, std::uint8_t side) {
    sides_[at] = side;
    reached_.push_back(at);
  }
  Height top() const { return grid_.heightOf(std::ranges::max(reached_)); }

  const Grid& grid_;
  Sight sight_;
  Effort& effort_;
  std::vector<Index> reached_;
  /// From which neighbour each cell was reached, counted from one.
  ZeroedBuffer<std::uint8_t> sides_;
};

}  // namespace scree::detail
